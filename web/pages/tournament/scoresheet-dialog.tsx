// Types a paper scoresheet in as a game. The PDN reader takes either numbering and short captures.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import pdnMessages from "#locales/pdn";
import terms from "#locales/terms";
import messages from "#locales/tournament";
import type { Progress } from "../../platform/core/calls";
import { engine } from "../../platform/core/engine";
import { displayMoves, getNumbering } from "../../platform/core/numbering";
import { fenAt, replay } from "../../platform/core/rules";
import type { Rules } from "../../platform/core/types";
import { messageAsSentence } from "../../platform/i18n/errors";
import { Diagram } from "../../ui/board/diagram";
import { Button } from "../../ui/controls/button";
import { Dialog } from "../../ui/controls/dialog";
import { useSubmission } from "../../ui/controls/submission";
import { Select } from "./fields";
import type { BoardProps } from "./parts";
import { describeRejection } from "./use-event";

type Listing = Progress<"pdn_list">["games"][number];

const READ_DELAY_MS = 200;
const MAX_CHARACTERS = 4000;

async function readScoresheet(rules: Rules, text: string): Promise<Listing | undefined> {
  const games: Listing[] = [];
  await engine.call({
    name: "pdn_list",
    args: [rules, new TextEncoder().encode(text), "", getNumbering(rules)],
    rules,
    needs: [],
    onProgress: (batch) => games.push(...batch.games),
  });
  return games[0];
}

/** Returns the moves before any variation, each with PDN's numbers. */
function getMoves(listing: Listing | undefined): string[] {
  let depth = 0;
  return (listing?.items ?? []).flatMap((item) => {
    if ("bracket" in item) depth += item.bracket === "(" ? 1 : -1;
    return "moves" in item && depth === 0 ? item.moves.split(" ") : [];
  });
}

export function ScoresheetDialog(
  props: BoardProps & { seq: number; onClose: () => void },
): JSX.Element {
  const { live, number: round, pairing, seq, onClose } = props;
  const { rules } = live.event;
  const t = messages();
  const gameCount = pairing.results.length + (pairing.over ? 0 : 1);
  const games = Array.from({ length: gameCount }, (_, index) => index + 1);
  const [game, setGame] = useState(games.find((each) => !pairing.scoresheets?.includes(each)) ?? 1);
  const [chosenResult, setChosenResult] = useState("");
  const [text, setText] = useState("");
  const [read, setRead] = useState<{ text: string; listing: Listing | undefined }>();
  useEffect(() => {
    let isCurrent = true;
    const update = (listing?: Listing) => isCurrent && setRead({ text, listing });
    const timer = setTimeout(
      () => text.trim() && readScoresheet(rules, text).then(update, () => update()),
      READ_DELAY_MS,
    );
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [text]);

  const listing = text.trim() ? read?.listing : undefined;
  const moves = listing?.rules === rules ? getMoves(listing) : [];
  const state =
    listing && moves.length ? replay({ rules, start: listing.start, moves }) : undefined;
  const seats = game % 2 ? [pairing.black, pairing.red] : [pairing.red, pairing.black];
  const [black = "", red = ""] = seats.map((id) => id ?? "");
  const result = pairing.results[game - 1] ?? chosenResult;
  const save = useSubmission(async () => {
    const board = { round, board: pairing.board };
    if (game > pairing.results.length)
      await live.act({ type: "result", ...board, results: [...pairing.results, result] }, seq);
    await live.act({ type: "scoresheet", ...board, game, moves: moves.join(" ") });
    onClose();
  }, describeRejection);
  const getName = (id: string) => live.player(id).label;
  const isReady = read?.text === text && state && !listing?.error && result;
  return (
    <Dialog title={t.scoresheet.type} onClose={onClose}>
      {gameCount > 1 && (
        <Select
          label={t.scoresheet.game}
          options={games.map((number) => [number, t.board.game({ number })])}
          value={game}
          onChange={setGame}
        />
      )}
      <label class="labelled">
        <span class="muted">{t.scoresheet.moves({ name: getName(black) })}</span>
        <textarea
          class="field"
          rows={4}
          maxLength={MAX_CHARACTERS}
          spellcheck={false}
          placeholder={displayMoves(rules, rules === "thai" ? "25-22 8-11" : "11-15 22-18")}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <p role="status" class={listing?.error ? "notice bad" : "muted"}>
        {t.scoresheet.read({ count: moves.length })}{" "}
        {listing?.error && messageAsSentence(listing.error.message, { pdn: pdnMessages() })}
      </p>
      {state && (
        <div class="position-preview">
          <Diagram
            rules={rules}
            fen={fenAt(state, moves.length)}
            lastMove={moves[moves.length - 1]}
          />
        </div>
      )}
      {game > pairing.results.length && (
        <Select
          label={t.board.result}
          options={[
            ["", "…"],
            ...[black, red].map((id): [string, string] => [
              id,
              t.board.wins({ name: getName(id) }),
            ]),
            ["draw", terms().result.draw],
          ]}
          value={chosenResult}
          onChange={setChosenResult}
        />
      )}
      {save.errorAlert}
      <Button kind="primary" disabled={!isReady} onClick={save.onSubmit}>
        {t.save}
      </Button>
    </Dialog>
  );
}
