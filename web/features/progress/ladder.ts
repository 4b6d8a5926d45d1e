// The record at each level, computed from the past games so that it cannot disagree with them.
import { ruleSet } from "../../platform/core/facts";
import { LEVELS } from "../../platform/core/levels";
import type { Rules } from "../../platform/core/types";
import { outcomeOf, pastGames, type SavedGame } from "../../platform/storage/games.section";
import { getPlacement } from "../puzzles/progress.section";

export interface LevelRecord {
  wins: number;
  draws: number;
  losses: number;
  /** For a win with no hint and no takeback. */
  star: boolean;
}

const LOSSES_BEFORE_EASING = 3;

/** For levels 2 and up, the lowest placement rating that starts there. */
const PLACEMENT_RATINGS = [650, 800, 950, 1100, 1250, 1400];

/** Games from a set-up position, with odds or from a ballot do not count. */
export function countsOnLadder(game: SavedGame): boolean {
  return game.mode === "computer" && !game.ballot && game.start === ruleSet(game.rules).start;
}

/** Newest first. */
function listLadderGames(rules: Rules): SavedGame[] {
  return pastGames().filter((game) => game.rules === rules && game.result && countsOnLadder(game));
}

export function getLevelRecord(rules: Rules, level: number): LevelRecord {
  const games = listLadderGames(rules).filter((game) => game.level === level);
  const wins = games.filter((game) => game.result === game.side);
  const draws = games.filter((game) => game.result === "draw").length;
  const losses = games.length - wins.length - draws;
  return { wins: wins.length, draws, losses, star: wins.some((game) => !game.assisted) };
}

/** 0 if no level is beaten. */
export function getHighestBeaten(rules: Rules): number {
  return listLadderGames(rules).reduce(
    (highest, { result, side, level = 0 }) =>
      result === side ? Math.max(highest, level) : highest,
    0,
  );
}

export function getPlacedLevel(rules: Rules): number {
  const rating = getPlacement(rules)?.rating ?? 0;
  return 1 + PLACEMENT_RATINGS.filter((min) => rating >= min).length;
}

/** The level above the highest beaten, or the placed one; after a run of losses, the one below. */
export function getLevelToPlay(rules: Rules): number {
  const next = Math.max(getHighestBeaten(rules) + 1, getPlacedLevel(rules));
  const level = Math.min(next, LEVELS.length);
  const latest = listLadderGames(rules).slice(0, LOSSES_BEFORE_EASING);
  const lost = latest.filter((game) => game.level === level && outcomeOf(game) === "loss");
  return lost.length === LOSSES_BEFORE_EASING ? Math.max(1, level - 1) : level;
}
