import { Engine, engine, FULL_ENGINE_DATA } from "../../../platform/core/engine";
import type { BookMove } from "../../../platform/core/openings";
import type { GameText, Rules } from "../../../platform/core/types";

// A worker of its own, so that the book need not wait for an analysis.
const reader = new Engine();

/** Best first, and none outside the book. */
export function fetchBookMoves(rules: Rules, fen: string): Promise<BookMove[]> {
  return reader.call({
    name: "opening_book",
    args: [rules, fen],
    rules,
    needs: ["book"],
  });
}

/** See src/teaching/review/explore.h. */
export interface ExploredMove {
  move: string;
  prospect: "loses" | "risky" | "holds" | "wins";
  isProved: boolean;
  isOnly: boolean;
}

declare module "../../../platform/core/calls" {
  interface CoreCalls {
    explore_moves(game: GameText): ExploredMove[];
  }
}

let lastSearch: Promise<unknown> = Promise.resolve();

/**
 * Waits for the previous search, and starts only if `isCurrent` is still true. Cancelling a search
 * would cost its worker, so a stale one is skipped instead.
 */
export function exploreMoves(
  rules: Rules,
  fen: string,
  isCurrent: () => boolean,
): Promise<ExploredMove[]> {
  const game = { rules, start: fen, moves: [] };
  const needs = [...FULL_ENGINE_DATA, "book"] as const;
  const endings = { game, firstPly: 0 };
  const search = lastSearch.then(() =>
    isCurrent() ? engine.call({ name: "explore_moves", args: [game], rules, needs, endings }) : [],
  );
  lastSearch = search.catch(() => undefined);
  return search;
}
