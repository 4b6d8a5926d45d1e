// The row of buttons under the board during a game.
import type { JSX } from "preact";
import messages from "#locales/play";
import terms from "#locales/terms";
import { opponent } from "../../platform/core/types";
import { Button } from "../../ui/controls/button";
import { Confirm } from "../../ui/controls/dialog";
import { ended, getUndoPly } from "./game";
import type { LiveGame } from "./use-game";
import { useMomentState } from "./use-moment";

const ICONS = {
  undo: "undo",
  hint: "hint",
  offerDraw: "draw",
  resign: "resign",
  newGame: "plus",
} as const;

type Tool = keyof typeof ICONS;

/** A tool with no action is disabled. */
export function ToolRow(actions: { [Name in Tool]?: (() => void) | undefined }): JSX.Element {
  return (
    <div class="tools">
      {(Object.keys(ICONS) as Tool[]).map((tool) => (
        <Button
          key={tool}
          kind="tool"
          icon={ICONS[tool]}
          disabled={!actions[tool]}
          repeats={tool === "undo"}
          onClick={actions[tool]}
        >
          {messages()[tool]}
        </Button>
      ))}
    </div>
  );
}

interface ToolsProps {
  live: LiveGame;
  onTakeBack: (plies: number) => void;
  onHint: (() => void) | undefined;
  onNewGame: () => void;
  onOfferDraw: (() => void) | undefined;
}

export function Tools({
  live,
  onTakeBack,
  onHint,
  onNewGame,
  onOfferDraw,
}: ToolsProps): JSX.Element {
  const t = messages();
  const { game, state, change } = live;
  const [asking, ask] = useMomentState<"draw" | "resign">(game.id);
  const undoTo = getUndoPly(game, state);
  const winner = opponent(game.side ?? state.turn);
  const ownTurn = winner !== state.turn;

  const offer = game.side ? t.offer : t.agree;

  return (
    <>
      <ToolRow
        undo={undoTo === undefined ? undefined : () => onTakeBack(undoTo)}
        hint={onHint}
        offerDraw={ownTurn && onOfferDraw ? () => ask("draw") : undefined}
        resign={() => ask("resign")}
        newGame={onNewGame}
      />
      {asking === "draw" && onOfferDraw && (
        <Confirm
          title={offer.title}
          action={offer.confirm}
          onConfirm={onOfferDraw}
          onClose={() => ask()}
        >
          {offer.question}
        </Confirm>
      )}
      {asking === "resign" && (
        <Confirm
          title={t.resignTitle}
          action={t.resign}
          onConfirm={() => change((now) => ended(now, winner, "resignation"))}
          onClose={() => ask()}
        >
          {t.resignQuestion({ winner: terms().side[winner] })}
        </Confirm>
      )}
    </>
  );
}
