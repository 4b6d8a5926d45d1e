// Judges a second attempt at a blamed move: see src/teaching/review/retry.h.
import { engine, FULL_ENGINE_DATA } from "../../platform/core/engine";
import type { GameText } from "../../platform/core/types";
import type { Why } from "../coach/why";

export interface RetryVerdict {
  outcome: "best" | "good" | "same-move" | "wrong";
  solved: boolean;
  /** Null unless it supports `outcome`. */
  why: Why | null;
  /** The mover's expected result after the attempt, in thousandths of a win. */
  after: number;
}

declare module "../../platform/core/calls" {
  interface CoreCalls {
    review_retry(game: GameText, played: string, best: string): RetryVerdict;
  }
}

/** `before` ends in the position where the review blamed `played` and preferred `best`. */
export function judgeRetry(
  before: GameText,
  { played, best }: { played: string; best: string },
  attempt: string,
  signal?: AbortSignal,
): Promise<RetryVerdict> {
  const game = { rules: before.rules, start: before.start, moves: [...before.moves, attempt] };
  return engine.call({
    name: "review_retry",
    args: [game, played, best],
    rules: game.rules,
    needs: FULL_ENGINE_DATA,
    endings: { game, firstPly: before.moves.length },
    signal,
  });
}
