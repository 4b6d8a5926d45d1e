// Badges are computed from the player's records. Each earns a board, a piece set or a picture.
import type { Messages } from "#locales/badges";
import { computeLongestStreak } from "../../platform/activity/streak";
import { listAllEntries } from "../../platform/activity/training.section";
import { getWorkDays } from "../../platform/activity/work-days";
import { routeOf } from "../../platform/core/position";
import { RULES } from "../../platform/core/types";
import { outcomeOf, pastGames } from "../../platform/storage/games.section";
import type { Settings } from "../../platform/storage/settings.section";
import type { IconName } from "../../ui/controls/icon";
import { COURSES } from "../lessons/chapters";
import { isFinished } from "../lessons/lessons.section";
import { getProgress } from "../puzzles/progress.section";
import { countsOnLadder, getHighestBeaten } from "./ladder";

export interface Badge {
  id: keyof Messages["badge"];
  icon: IconName;
  /** The badge is earned once `count` reaches `goal`. */
  count: number;
  goal: number;
  reward: Partial<Pick<Settings, "board" | "pieces" | "picture">>;
}

function getMax(getCount: (rules: (typeof RULES)[number]) => number): number {
  return Math.max(...RULES.map(getCount));
}

/** The share of the chapter at `index` that is finished, in the rule set where it is larger. */
function getChapterProgress(index: number): Pick<Badge, "count" | "goal"> {
  const [best] = RULES.map((rules) => {
    const lessons = COURSES[rules].at(index)?.lessons ?? [];
    return {
      count: lessons.filter(({ id }) => isFinished(rules, id)).length,
      goal: lessons.length,
    };
  }).sort((one, other) => other.count / other.goal - one.count / one.goal);
  return best ?? { count: 0, goal: 1 };
}

/** In the order in which a player usually earns them. */
export function listBadges(): Badge[] {
  const games = pastGames().filter(countsOnLadder);
  const level = getMax(getHighestBeaten);
  const cleanCount = RULES.flatMap((rules) => Object.values(getProgress(rules).results)).filter(
    ({ score }) => score === 1,
  ).length;
  const hasTripleJump = games.some(({ moves, side }) =>
    moves.some((move, ply) => (ply % 2 === 0) === (side === "black") && routeOf(move).length > 3),
  );
  const unaidedCount = games.filter(
    (game) => game.result && outcomeOf(game) === "win" && !game.assisted,
  ).length;
  const fixed = listAllEntries().filter(({ kind, score }) => kind === "mistake" && score === 1);
  const fixedCount = new Set(fixed.map(({ item }) => item)).size;
  const streak = computeLongestStreak(getWorkDays());
  // biome-ignore format: a table
  return [
    { id: "sharp-eye", icon: "eye", count: cleanCount, goal: 5, reward: { board: "jade" } },
    { id: "first-win", icon: "trophy", count: level, goal: 1, reward: { picture: "trophy" } },
    { id: "rules", icon: "learn", ...getChapterProgress(0), reward: { board: "sky" } },
    { id: "triple-jump", icon: "arrow", count: Number(hasTripleJump), goal: 1, reward: { picture: "arrow" } },
    { id: "fixer", icon: "again", count: fixedCount, goal: 3, reward: { board: "rose" } },
    { id: "week", icon: "flame", count: streak, goal: 7, reward: { picture: "flame" } },
    { id: "level-three", icon: "play", count: level, goal: 3, reward: { pieces: "marbles" } },
    { id: "unaided", icon: "star", count: unaidedCount, goal: 5, reward: { picture: "star" } },
    { id: "hundred", icon: "puzzle", count: cleanCount, goal: 100, reward: { picture: "puzzle" } },
    { id: "level-six", icon: "friend", count: level, goal: 6, reward: { board: "stone" } },
    { id: "endings", icon: "resign", ...getChapterProgress(-1), reward: { board: "violet" } },
    { id: "level-nine", icon: "crown", count: level, goal: 9, reward: { picture: "crown" } },
  ];
}

export function isEarned({ count, goal }: Badge): boolean {
  return count >= goal;
}
