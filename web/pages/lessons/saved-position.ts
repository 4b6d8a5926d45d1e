// The learner's position in a lesson. It is stored in the history entry, so a reload or Back returns
// to it, and opening the lesson anew starts from the top.
import type { Exercise, Lesson } from "../../features/lessons/types";
import { HistoryValue } from "../../platform/storage/history";

/** `exercise` is its JSON, which no longer matches if a release changes it. */
const saved = new HistoryValue<{ exercise: string; moves: readonly string[] }>("lesson");

export function saveMoves(exercise: Exercise, moves: readonly string[]): void {
  saved.set({ exercise: JSON.stringify(exercise), moves });
}

export function loadMoves(exercise: Exercise): readonly string[] | undefined {
  const position = saved.get();
  return position?.exercise === JSON.stringify(exercise) ? position.moves : undefined;
}

export function loadExerciseIndex({ exercises }: Lesson): number {
  return Math.max(0, exercises.findIndex(loadMoves));
}
