// The solver's rating is replayed from their results, so two devices that merge agree on it.
import { PUZZLE_RATING_BASE, PUZZLE_RATING_STEP } from "#api/limits";
import type { Attempt, Progress, PuzzleResult } from "./progress.section";

/** Early results move it further, so that a strong player is soon challenged. */
const FIRST_STEP = 120;
const LAST_STEP = 32;
export const SETTLING_RESULTS = 10;
const FLOOR = 400;

export function scoreAttempt({ state, mistakes, hints }: Attempt): number {
  return state === "solved" ? Math.max(0, 1 - (mistakes + hints) / 2) : 0;
}

/** Oldest first. */
export function listResults({ results = {} }: Progress): PuzzleResult[] {
  return Object.entries(results)
    .sort(([name, one], [otherName, other]) => one.time - other.time || (name < otherName ? -1 : 1))
    .map(([, result]) => result);
}

/** The rating at the start, and after each result. */
export function ratingHistory(progress: Progress): number[] {
  // Released progress holds only a skill from 1 to 12, which is a difficulty on the same scale.
  let rating = PUZZLE_RATING_BASE + PUZZLE_RATING_STEP * progress.skill;
  const history = [rating];
  for (const [index, result] of listResults(progress).entries()) {
    const settled = Math.min(1, (progress.rated + index) / SETTLING_RESULTS);
    const expected = 1 / (1 + 10 ** ((result.rating - rating) / 400));
    const step = FIRST_STEP + (LAST_STEP - FIRST_STEP) * settled;
    rating = Math.max(FLOOR, rating + step * (result.score - expected));
    history.push(rating);
  }
  return history.map(Math.round);
}

export function ratingOf(progress: Progress): number {
  return ratingHistory(progress).at(-1) ?? FLOOR;
}

export function isProvisional(progress: Progress): boolean {
  return progress.rated + listResults(progress).length < SETTLING_RESULTS;
}

// The target rating is a weighted up-down staircase. It settles where the player solves
// STEP_DOWN / (STEP_UP + STEP_DOWN) of the puzzles at the first try.
const BEGINNER_TARGET = 450;
const [MIN_TARGET, MAX_TARGET] = [400, 1900];
const [STEP_UP, STEP_DOWN] = [14, 90];
/** Until the first miss, so that a strong player soon leaves the one-move puzzles. */
const FIRST_STEP_UP = 50;
/** A puzzle further than this from the target says nothing if it ends as expected. */
const INFORMATIVE_RANGE = 200;
/** The Elo difference at which the stronger side scores 80%. */
const ELO_FOR_FOUR_IN_FIVE = 240;

/** The rating of the practice puzzles to give next. */
export function getTargetRating(progress: Progress): number {
  const { placement, skill } = progress;
  const migrated = PUZZLE_RATING_BASE + PUZZLE_RATING_STEP * skill - ELO_FOR_FOUR_IN_FIVE;
  let target = placement?.rating ?? (skill > 1 ? migrated : BEGINNER_TARGET);
  let stepUp = placement ? STEP_UP : FIRST_STEP_UP;
  for (const { time, rating, score } of listResults(progress)) {
    if (placement && time <= placement.time) continue;
    if (score === 1 && rating > target - INFORMATIVE_RANGE) {
      target = Math.min(MAX_TARGET, target + stepUp);
    } else if (score < 1 && rating < target + INFORMATIVE_RANGE) {
      target = Math.max(MIN_TARGET, target - STEP_DOWN);
      stepUp = STEP_UP;
    }
  }
  return target;
}

const PLACEMENT_START = 800;
/** After each puzzle in turn. A miss weighs more, since a beginner can guess right. */
const PLACEMENT_STEPS: [up: number, down: number][] = [
  [200, 225],
  [150, 200],
  [125, 150],
  [100, 125],
  [50, 100],
];
export const PLACEMENT_PUZZLE_COUNT = PLACEMENT_STEPS.length;

/** `answers` says of each placement puzzle so far whether it was solved at the first try. */
export function getPlacementRating(answers: readonly boolean[]): number {
  return answers.reduce((rating, solved, index) => {
    const [up, down] = PLACEMENT_STEPS[index] ?? [0, 0];
    return Math.max(MIN_TARGET, rating + (solved ? up : -down));
  }, PLACEMENT_START);
}
