// Reviews one game on several workers. The core plans the searches and judges their results, so the
// verdicts are those of a review on one worker: see `find_search` in src/teaching/review/review.h.
import { Engine, FULL_ENGINE_DATA } from "../../platform/core/engine";
import type { GameText, Result } from "../../platform/core/types";
import { getPoolSize, withEngine } from "./engine-pool";
import type { Effort, GameReview, Judgment, ReviewRequest, ReviewSummary } from "./judgment";

/** `scale` multiplies the effort's node limit. */
type Search = [ply: number, scale: number];

interface Plan {
  /** The most urgent first. */
  searches: Search[];
  /** Null while any search is missing. */
  summary: ReviewSummary | null;
}

declare module "../../platform/core/calls" {
  interface CoreCalls {
    review_plan(game: GameText, effort: Effort, result: Result | "", searchResults: string): Plan;
    review_search(game: GameText, effort: Effort, ply: number, scale: number): string;
  }
  interface CoreProgress {
    review_plan: Judgment;
  }
}

/** How often verdicts are updated while searches are still queued. */
const REPLAN_INTERVAL_MS = 250;

// A worker of its own, so that planning never waits for a search.
const planner = new Engine();

export async function reviewInParallel(request: ReviewRequest): Promise<GameReview> {
  const { game, result, effort = "quick", signal, onJudgment } = request;
  const common = { rules: game.rules, needs: FULL_ENGINE_DATA, signal };
  const judgments: Judgment[] = [];
  const startedKeys = new Set<string>();
  const running = new Set<Promise<void>>();
  let searchResults = "";
  let failure: { error: unknown } | undefined;

  const onProgress = (judgment: Judgment) => {
    if (!judgments[judgment.ply - 1]) onJudgment?.(judgment);
    judgments[judgment.ply - 1] = judgment;
  };
  const startSearch = ([ply, scale]: Search) => {
    startedKeys.add(`${ply} ${scale}`);
    const endings = { game: { ...game, moves: game.moves.slice(0, ply) }, firstPly: ply };
    const args: [GameText, Effort, number, number] = [game, effort, ply, scale];
    const task = withEngine((engine) =>
      engine.call({ ...common, name: "review_search", args, endings }),
    )
      .then(
        (line) => {
          searchResults += line;
        },
        (error) => {
          failure ??= { error };
        },
      )
      .finally(() => running.delete(task));
    running.add(task);
  };

  for (;;) {
    const plannedResults = searchResults;
    const { searches, summary } = await planner.call({
      ...common,
      name: "review_plan",
      args: [game, effort, result ?? "", plannedResults],
      endings: startedKeys.size ? undefined : { game, firstPly: 0 },
      onProgress,
    });
    if (summary) return { ...summary, effort, judgments };
    const queue = searches.filter((search) => !startedKeys.has(search.join(" ")));
    const replanTime = performance.now() + REPLAN_INTERVAL_MS;
    do {
      while (running.size < getPoolSize() && queue.length) startSearch(queue.shift() as Search);
      const mustWait = queue.length > 0 || searchResults === plannedResults;
      if (mustWait && !failure) await Promise.race(running);
      if (failure) throw failure.error;
    } while (queue.length && performance.now() < replanTime);
  }
}
