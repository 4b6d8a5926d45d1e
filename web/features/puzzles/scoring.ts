// Turns what happens at the board into progress. A puzzle solved or shown keeps that result.

import { logTraining } from "../../platform/activity/training.section";
import { recordWorkDay } from "../../platform/activity/work-days";
import type { Puzzle } from "../../platform/puzzles/types";
import type { IconName } from "../../ui/controls/icon";
import { type Attempt, attemptAt, saveAttempt } from "./progress.section";
import { scoreAttempt } from "./rating";

export const HINT_STEPS = 3;

function updateAttempt(puzzle: Puzzle, change: (attempt: Attempt) => Partial<Attempt>): void {
  const before = attemptAt(puzzle);
  if (before.state !== "open") return;
  const after = { ...before, ...change(before) };
  if (after.state === "open") {
    saveAttempt(puzzle, after);
    return;
  }
  const { rules, name, rating, themes } = puzzle;
  const score = scoreAttempt(after);
  saveAttempt(puzzle, after, { time: Date.now(), rating, theme: themes[0], score });
  // Wherever a puzzle is played, it counts toward the day's exercises.
  logTraining({ rules, kind: "puzzle", item: name, score });
}

export function scoreMistake(puzzle: Puzzle): void {
  updateAttempt(puzzle, ({ mistakes }) => ({ mistakes: mistakes + 1 }));
}

export function scoreHint(puzzle: Puzzle): void {
  updateAttempt(puzzle, ({ hints }) => ({ hints: hints + 1 }));
}

export function scoreShown(puzzle: Puzzle): void {
  updateAttempt(puzzle, ({ hints }) => ({ state: "shown", hints: Math.max(hints, HINT_STEPS) }));
}

export function scoreSolved(puzzle: Puzzle): void {
  if (attemptAt(puzzle).state === "open") recordWorkDay();
  updateAttempt(puzzle, () => ({ state: "solved" }));
}

export type Grade = "clean" | "helped" | "shown" | "open";

export const GRADE_ICONS: Partial<Record<Grade, IconName>> = {
  clean: "star",
  helped: "check",
  shown: "eye",
};

export function gradeOf({ state, mistakes, hints }: Attempt): Grade {
  if (state !== "solved") return state;
  return mistakes + hints === 0 ? "clean" : "helped";
}
