// A game's moves in two columns, with buttons and arrow keys to step through them.

import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import messages from "#locales/controls";
import { displayMoves } from "../../platform/core/numbering";
import type { Move, Rules } from "../../platform/core/types";
import { IconButton } from "./button";
import { useCurrentMoveInView } from "./current-move";

interface StepperProps {
  /** How many plies the board shows, of how many. */
  shown: number;
  count: number;
  onShow: (plies: number) => void;
  onFlip?: (() => void) | undefined;
}

function useArrowKeys({ shown, count, onShow }: StepperProps): void {
  useEffect(() => {
    const step = (event: KeyboardEvent) => {
      const busy = (event.target as Element).closest?.("input, textarea, select, dialog");
      if (busy || event.defaultPrevented || event.altKey || event.metaKey) return;
      if (event.key === "ArrowLeft" && shown > 0) onShow(shown - 1);
      if (event.key === "ArrowRight" && shown < count) onShow(shown + 1);
    };
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  });
}

export function Stepper(props: StepperProps): JSX.Element {
  const { shown, count, onShow, onFlip } = props;
  const t = messages();
  useArrowKeys(props);
  const targets = { first: 0, previous: shown - 1, next: shown + 1, last: count };
  return (
    <div class="stepper" data-repeats>
      {(["first", "previous", "next", "last"] as const).map((name) => (
        <IconButton
          key={name}
          icon={name}
          label={t[name]}
          disabled={targets[name] === shown || targets[name] < 0 || targets[name] > count}
          onClick={() => onShow(targets[name])}
        />
      ))}
      {onFlip && <IconButton icon="flip" label={t.flip} onClick={onFlip} />}
    </div>
  );
}

interface MoveListProps extends Omit<StepperProps, "count"> {
  rules: Rules;
  moves: readonly Pick<Move, "move" | "side">[];
  /** Something to put after a move, such as a verdict. Plies count from 1. */
  after?: ((ply: number) => ComponentChildren) | undefined;
}

export function MoveList({ rules, moves, after, ...stepper }: MoveListProps): JSX.Element {
  const { shown, onShow } = stepper;
  const list = useCurrentMoveInView(shown);

  const offset = moves[0]?.side === "red" ? 1 : 0;
  const cell = (ply: number) =>
    moves[ply - 1] ? (
      <button type="button" aria-current={ply === shown} onClick={() => onShow(ply)}>
        {displayMoves(rules, moves[ply - 1]?.move ?? "")}
        {after?.(ply)}
      </button>
    ) : (
      <span />
    );
  const firstPlies = Array.from(
    { length: Math.ceil((moves.length + offset) / 2) },
    (_, row) => row * 2 + 1 - offset,
  );
  return (
    <section class="move-list card" aria-label={messages().moves}>
      {/* First, so that a phone shows the arrows and the whole board together. */}
      <Stepper {...stepper} count={moves.length} />
      <div ref={list} class="move-rows">
        {moves.length === 0 && <p class="muted">{messages().noMoves}</p>}
        <ol>
          {firstPlies.map((ply) => (
            <li key={ply}>
              {cell(ply)}
              {cell(ply + 1)}
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}
