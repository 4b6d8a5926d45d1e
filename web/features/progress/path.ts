// The path of a rule set: lessons, puzzle sets and opponents in one order. Nothing is locked.
import type { Messages } from "#locales/course";
import type { Rules } from "../../platform/core/types";
import type { Theme } from "../../platform/puzzles/types";
import { COURSES } from "../lessons/chapters";
import { isFinished } from "../lessons/lessons.section";
import type { LessonId } from "../lessons/types";
import { countSolved } from "../puzzles/practice";
import { getProgress } from "../puzzles/progress.section";
import { getLevelRecord, getPlacedLevel } from "./ladder";

/** The puzzles to solve in a theme before its stop counts as done. */
export const PUZZLE_SET_SIZE = 5;

const LEVELS_PER_STAGE = 2;

/** The puzzle sets of each chapter. */
const STAGE_THEMES: readonly Theme[][] = [
  ["take-piece", "double-jump"],
  ["crown", "escape"],
  ["trap", "free-move"],
  ["two-for-one", "triple-jump", "three-for-two"],
  ["breeches", "no-safe-move"],
  ["new-king", "quiet-move"],
];

export type Stop = { done: boolean } & (
  | { kind: "lesson"; id: LessonId }
  | { kind: "puzzles"; theme: Theme; solvedCount: number }
  | { kind: "opponent"; level: number }
);

export interface Stage {
  chapter: keyof Messages["chapters"];
  stops: Stop[];
}

export function buildPath(rules: Rules): Stage[] {
  const progress = getProgress(rules);
  return COURSES[rules].map(({ id: chapter, lessons }, index) => {
    const lessonStops = lessons.map(
      ({ id }): Stop => ({ kind: "lesson", id, done: isFinished(rules, id) }),
    );
    const puzzleStops = (STAGE_THEMES[index] ?? []).map((theme): Stop => {
      const solvedCount = Math.min(countSolved(progress, theme), PUZZLE_SET_SIZE);
      return { kind: "puzzles", theme, solvedCount, done: solvedCount === PUZZLE_SET_SIZE };
    });
    const makeOpponent = (offset: number): Stop => {
      const level = LEVELS_PER_STAGE * index + offset;
      return { kind: "opponent", level, done: getLevelRecord(rules, level).wins > 0 };
    };
    return { chapter, stops: [...lessonStops, makeOpponent(1), ...puzzleStops, makeOpponent(2)] };
  });
}

/** The first stop that is not done, from the stage where the player was placed. */
export function findNextStop(
  rules: Rules,
  path: readonly Stage[],
  isEligible: (stop: Stop) => boolean = () => true,
): Stop | undefined {
  const first = Math.floor((getPlacedLevel(rules) - 1) / LEVELS_PER_STAGE);
  const stops = [...path.slice(first), ...path.slice(0, first)].flatMap((stage) => stage.stops);
  return stops.find((stop) => !stop.done && isEligible(stop));
}
