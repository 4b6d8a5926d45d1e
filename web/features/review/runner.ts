// Runs the review of a game in the background: see src/apps/wasm/review.c.
import { FULL_ENGINE_DATA } from "../../platform/core/engine";
import type { GameText, Result } from "../../platform/core/types";
import { getPoolSize, withEngine } from "./engine-pool";
import type { Effort, GameReview, Judgment, ReviewRequest, ReviewSummary } from "./judgment";
import { reviewInParallel } from "./parallel-review";
import { loadReview, storeReview } from "./review-cache";

export type { GameReview, ReviewRequest };

declare module "../../platform/core/calls" {
  interface CoreCalls {
    review_game(game: GameText, effort: Effort, result: Result | ""): ReviewSummary;
  }
  interface CoreProgress {
    review_game: Judgment;
  }
}

async function computeReview(request: ReviewRequest): Promise<GameReview> {
  const { game, result, effort = "quick", signal, onJudgment } = request;
  const judgments: Judgment[] = [];
  const summary = await withEngine((engine) =>
    engine.call({
      name: "review_game",
      args: [game, effort, result ?? ""],
      rules: game.rules,
      needs: FULL_ENGINE_DATA,
      endings: { game, firstPly: 0 },
      signal,
      onProgress(judgment) {
        judgments[judgment.ply - 1] = judgment;
        onJudgment?.(judgment);
      },
    }),
  );
  return { ...summary, effort, judgments };
}

/** A cached review of at least that effort is returned as it is, without calls to `onJudgment`. */
export async function reviewGame(request: ReviewRequest): Promise<GameReview> {
  const { game, result, effort = "quick", signal } = request;
  const cached = await loadReview(game, result);
  if (signal?.aborted) throw new DOMException("cancelled", "AbortError");
  if (cached && (cached.effort === effort || cached.effort === "deep")) return cached;
  const review = await (request.usesAllCores && getPoolSize() > 1
    ? reviewInParallel
    : computeReview)(request);
  await storeReview(game, result, review);
  return review;
}

/** Reviews as many games at once as there are workers. `onReview` is called in no fixed order. */
export async function reviewGames<T extends Pick<ReviewRequest, "game" | "result">>(
  requests: readonly T[],
  onReview: (request: T, review: GameReview) => void,
  signal: AbortSignal,
): Promise<void> {
  const queue = requests.values();
  const drainQueue = async () => {
    for (const request of queue) {
      const { game, result } = request;
      onReview(request, await reviewGame({ game, result, signal }));
    }
  };
  await Promise.all(Array.from({ length: getPoolSize() }, drainQueue));
}
