// The line under the board. It says the one thing that matters most now.
import type { ComponentChildren, JSX } from "preact";
import messages from "#locales/play";
import terms from "#locales/terms";
import { useOpening } from "../../features/openings/opening-name";
import { isCaptureDue } from "../../platform/core/rules";
import type { Side } from "../../platform/core/types";
import { characterName } from "../../platform/i18n/levels";
import { describeCountdown } from "../../platform/i18n/outcome";
import { outcomeOf } from "../../platform/storage/games.section";
import { Status } from "../../ui/controls/board-layout";
import { Button } from "../../ui/controls/button";
import { Outcome } from "./game-end";
import { isComputersTurn } from "./use-computer";
import type { LiveGame } from "./use-game";

interface TurnProps {
  turn: Side;
  text: string;
  detail: string | undefined;
}

export function Turn({ turn, text, detail }: TurnProps): JSX.Element {
  return (
    <>
      <span class={`piece ${turn}-man`} />
      <p class="turn">
        <b>{text}</b> {detail && <span class="muted">{detail}</span>}
      </p>
    </>
  );
}

/** The opening's name fills the second line when nothing else does: a phone shows no more. */
function describeTurn(live: LiveGame, opening: string | undefined): TurnProps {
  const t = messages();
  const { game, state } = live;
  const { turn } = state;
  const countdown = describeCountdown(game.rules, state.quietPlies);
  const text = game.side === turn ? terms().yourTurn : terms().turnOf({ side: terms().side[turn] });
  if (isComputersTurn(live))
    return {
      turn,
      text,
      detail: countdown ?? t.thinking({ name: characterName(game.level ?? 1) }),
    };
  const mustCapture = isCaptureDue(game.rules, state.fen) ? terms().mustCapture : undefined;
  const firstMove = game.moves.length < (game.side ? 2 : 1) ? terms().firstMove : undefined;
  return { turn, text, detail: mustCapture ?? countdown ?? firstMove ?? opening };
}

export interface Note {
  text: ComponentChildren;
  tone?: "bad";
  action?: { label: string; run: () => void };
}

export function GameStatus({
  live,
  note,
}: {
  live: LiveGame;
  note: Note | undefined;
}): JSX.Element {
  const { game } = live;
  const opening = useOpening(game).name;
  if (note) {
    return (
      <Status tone={note.tone ?? "note"}>
        <p>{note.text}</p>
        {note.action && <Button onClick={note.action.run}>{note.action.label}</Button>}
      </Status>
    );
  }
  if (game.result) {
    return (
      <Status tone={({ win: "good", loss: "bad", draw: "note" } as const)[outcomeOf(game)]}>
        <Outcome game={game} />
      </Status>
    );
  }
  return (
    <Status>
      <Turn {...describeTurn(live, opening ? messages().opening({ name: opening }) : undefined)} />
    </Status>
  );
}
