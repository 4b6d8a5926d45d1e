// A hint in steps: the piece, then the move, then why.
import { useState } from "preact/hooks";
import type { GameText } from "../../platform/core/types";
import { askHint } from "./calls";
import type { Why } from "./why";

export const WHY_STEP = 3;

export interface Hint {
  step: number;
  /** Undefined while the coach looks. */
  why?: Why | undefined;
  failed?: boolean;
}

/** Gives the hint for this moment of the game, and a function that asks for its next step. */
export function useHint(game: GameText, moment: string): [Hint | undefined, () => void] {
  const [held, setHeld] = useState<Hint & { moment: string }>();
  const hint = held?.moment === moment ? held : undefined;
  if (held && !hint) setHeld(undefined);

  const answer = (change: Partial<Hint>) =>
    setHeld((now) => (now?.moment === moment ? { ...now, ...change } : now));
  const next = () => {
    if (hint && !hint.failed) return answer({ step: Math.min(hint.step + 1, WHY_STEP) });
    setHeld({ moment, step: 1 });
    askHint(game).then(
      (why) => answer({ why: why ?? undefined }),
      () => answer({ failed: true }),
    );
  };
  return [hint, next];
}
