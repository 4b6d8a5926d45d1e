// Everything about one board besides the one-tap result.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import terms from "#locales/terms";
import messages from "#locales/tournament";
import { Button } from "../../ui/controls/button";
import { Confirm, Dialog } from "../../ui/controls/dialog";
import { Select } from "./fields";
import type { BoardProps } from "./parts";
import { ScoresheetDialog } from "./scoresheet-dialog";
import { type Action, type Live, notifyOnError } from "./use-event";

function SwapFields(props: {
  live: Live;
  players: string[];
  send: (action: Action) => void;
}): JSX.Element {
  const { live, players, send } = props;
  const t = messages().board;
  const [swap, setSwap] = useState({ from: players[0] ?? "", to: "" });
  const toOption = (id: string): [string, string] => [id, live.player(id).label];
  const others = live.event.players.filter(
    ({ id, withdrawn, division }) =>
      id !== swap.from && !withdrawn && division === live.player(swap.from).division,
  );
  return (
    <div class="stack divided">
      <div class="field-pair">
        <Select
          label={t.swap}
          options={players.map(toOption)}
          value={swap.from}
          onChange={(from) => setSwap({ from, to: "" })}
        />
        <Select
          label={t.swapWith}
          options={[["", "…"], ...others.map(({ id }) => toOption(id))]}
          value={swap.to}
          onChange={(to) => setSwap({ ...swap, to })}
        />
      </div>
      <Button
        icon="flip"
        disabled={!swap.to}
        onClick={() => send({ type: "swap", players: [swap.from, swap.to] })}
      >
        {t.swapThem}
      </Button>
    </div>
  );
}

function ResultFields(
  props: BoardProps & { players: string[]; send: (action: Action) => void },
): JSX.Element {
  const { live, round, pairing, players, send } = props;
  const t = messages().board;
  const { board } = pairing;
  const [results, setResults] = useState(pairing.results);
  const getName = (id: string) => live.player(id).label;
  const gameCount = Math.min(results.length + 1, Math.max(round.games, pairing.results.length));
  const canAdvance =
    round.knockout && results.length >= round.games && pairing.score[0] === pairing.score[1];
  const setResult = (game: number, result: string) =>
    setResults([
      ...results.slice(0, game),
      ...(result ? [result, ...results.slice(game + 1)] : []),
    ]);
  return (
    <>
      {Array.from({ length: gameCount }, (_, game) => (
        <Select
          key={game}
          label={gameCount > 1 ? t.game({ number: game + 1 }) : t.result}
          options={[
            ["", t.notPlayed],
            ...players.map((id): [string, string] => [id, t.wins({ name: getName(id) })]),
            ["draw", terms().result.draw],
            ["none", t.neither],
          ]}
          value={results[game] ?? ""}
          onChange={(result) => setResult(game, result)}
        />
      ))}
      <Button kind="primary" onClick={() => send({ type: "result", board, results })}>
        {messages().save}
      </Button>
      <div class="row even divided">
        {players.map((player) => (
          <Button
            key={player}
            onClick={() =>
              send(
                canAdvance
                  ? { type: "advance", board, player }
                  : { type: "forfeit", board, absent: [player] },
              )
            }
          >
            {(canAdvance ? t.advance : t.absent)({ name: getName(player) })}
          </Button>
        ))}
      </div>
    </>
  );
}

export function BoardDialog(props: BoardProps & { onClose: () => void }): JSX.Element {
  const { live, number, onClose } = props;
  const { event } = live;
  const t = messages().board;
  // It shows the board as it was when opened, so a concurrent change is rejected, not overwritten.
  const [{ pairing, seq }] = useState({ pairing: props.pairing, seq: event.seq });
  const [unconfirmed, setUnconfirmed] = useState<Action>();
  const [isTyping, setTyping] = useState(false);
  const { black, red, board, online, over } = pairing;
  const players = red ? [black, red] : [black];
  const submit = (action: Action) => {
    onClose();
    notifyOnError(live.act({ round: number, ...action }, seq));
  };
  const endsLiveGame = (action: Action) => {
    const swapped = (action.players ?? [black]) as string[];
    const boards = props.round.pairings.filter((each) =>
      swapped.some((id) => id === each.black || id === each.red),
    );
    return event.status === "playing" && boards.some((each) => each.online && !each.over);
  };
  const send = (action: Action) => (endsLiveGame(action) ? setUnconfirmed(action) : submit(action));
  const canMove = event.you.role === "organiser" && number === event.rounds.length;
  if (isTyping) return <ScoresheetDialog {...props} pairing={pairing} seq={seq} />;
  return (
    <Dialog title={t.title({ round: number, board })} onClose={onClose}>
      {red && <ResultFields {...props} {...{ pairing, players, send }} />}
      {red && !online && (
        <Button icon="edit" onClick={() => setTyping(true)}>
          {messages().scoresheet.type}
        </Button>
      )}
      {canMove && red && !over && (
        <Button onClick={() => send({ type: "venue", board, venue: online ? "board" : "online" })}>
          {online ? t.toBoard : t.toOnline}
        </Button>
      )}
      {canMove && pairing.results.length === 0 && !event.teamBoards && (
        <SwapFields {...{ live, players, send }} />
      )}
      {unconfirmed && (
        <Confirm
          title={t.endGame}
          action={t.endGame}
          onClose={() => setUnconfirmed(undefined)}
          onConfirm={() => submit(unconfirmed)}
        >
          {t.endGameWarning}
        </Confirm>
      )}
    </Dialog>
  );
}
