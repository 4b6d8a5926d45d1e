// Sums up a player's reviewed games, in the core: see src/teaching/review/player_summary.h.

import { withEngine } from "../../../features/review/engine-pool";
import type { GameReview } from "../../../features/review/judgment";
import { callCore } from "../../../platform/core/core";
import type { GameText, Result, Rules, Side } from "../../../platform/core/types";

export interface Tally {
  games: number;
  wins: number;
  draws: number;
  losses: number;
}

export const TOPICS = ["opening", "mistakeKind", "repeatedMistake", "bookExit"] as const;

export interface SummaryEntry extends Tally {
  topic: (typeof TOPICS)[number];
  side: Side;
  /** An opening's name or first moves, a reason's code, or the move played. */
  name: string;
  better: string | null;
  /** The number of the first such game, and the moves played in it before that point. */
  game: number;
  ply: number;
  moveNumber: number;
}

export interface PlayerSummary extends Tally {
  accuracy?: number;
  entries: SummaryEntry[];
}

export interface PlayerGame {
  number: number;
  game: GameText;
  result: Result | null;
  side: Side;
  review: GameReview;
}

declare module "../../../platform/core/calls" {
  interface CoreCalls {
    player_summary(rules: Rules, lines: string): PlayerSummary;
    match_player_names(query: string, lines: string): number[];
  }
}

function toLine({ number, game, result, side, review }: PlayerGame): string {
  const mistakes = review.judgments
    .filter(({ verdict }) => verdict === "mistake" || verdict === "blunder")
    .map(({ ply, best, why }) => `${ply - 1} ${best} ${why?.code ?? ""}`);
  const fields = [number, side, result, review.accuracy[side], game.start, game.moves.join(" ")];
  return [...fields, mistakes.join()].join("\t");
}

/** The games must all be under `rules`. */
export function summarizePlayer(
  rules: Rules,
  games: readonly PlayerGame[],
): Promise<PlayerSummary> {
  const lines = games.map(toLine).join("\n");
  return withEngine((engine) =>
    engine.call({ name: "player_summary", args: [rules, lines], rules, needs: ["book"] }),
  );
}

/** Thai marks stay, since they tell words apart. */
export function removeLatinAccents(text: string): string {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
}

/** The names that `query` may mean: "Marion Tinsley" matches "Tinsley, M". */
export function matchPlayerNames(query: string, names: readonly string[]): Set<string | undefined> {
  const lines = removeLatinAccents(names.join("\n"));
  return new Set(
    callCore("match_player_names", removeLatinAccents(query), lines).map((index) => names[index]),
  );
}
