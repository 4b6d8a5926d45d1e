// Connects the lessons page to homework: a finished lesson is reported, and leads back.
import { HistoryValue } from "../../platform/storage/history";
import { findLesson } from "../lessons/chapters";
import { listHomework, listOpenHomework, recordAttempt } from "./homework";
import { enrollments } from "./homework.section";
import { isFinishedMark } from "./marks";

/** The moves of the exercises solved so far. They survive a reload. */
const solvedLines = new HistoryValue<{ lesson: string; lines: (readonly string[] | null)[] }>(
  "solvedLines",
);

/** Call it when an exercise is solved. The last one reports the lesson to each assignment of it. */
export function recordLessonExercise(
  lesson: string,
  index: number,
  moves: readonly string[],
): void {
  const stored = solvedLines.get();
  const known = stored?.lesson === lesson ? [...stored.lines] : [];
  known[index] = moves;
  solvedLines.set({ lesson, lines: known });
  const lines = known.filter((line) => line !== null);
  if (lines.length !== findLesson(lesson)?.lesson.exercises.length) return;
  for (const homework of listOpenHomework()) {
    for (const [itemIndex, item] of homework.items.entries()) {
      if (
        item.kind === "lesson" &&
        item.lesson === lesson &&
        !isFinishedMark(homework.marks[itemIndex])
      ) {
        recordAttempt(homework, itemIndex, { outcome: "solved", lines });
      }
    }
  }
}

/** The assignment that this page was opened from, if any. */
export function getHomeworkReturnLink(): string | undefined {
  const id = new URLSearchParams(location.search).get("assignment");
  if (!id) return undefined;
  return enrollments
    .get()
    .flatMap(listHomework)
    .find((homework) => homework.id === id)?.href;
}
