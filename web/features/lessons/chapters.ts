// Every lesson, in the order of teaching.

import american from "#data/american/lessons.json";
import thai from "#data/thai/lessons.json";
import messages from "#locales/course";
import { RULES, type Rules } from "../../platform/core/types";
import type { Chapter, Lesson, LessonId } from "./types";

/** tests/lessons verifies the shape and the claims of these files. */
export const COURSES = { american, thai } as unknown as Record<Rules, Chapter[]>;

export function lessonsFor(rules: Rules): Lesson[] {
  return COURSES[rules].flatMap((chapter) => chapter.lessons);
}

export function lessonTitle(id: LessonId): string {
  return messages().lessons[id].title;
}

export function findLesson(id: string | null): { rules: Rules; lesson: Lesson } | undefined {
  const all = RULES.flatMap((rules) => lessonsFor(rules).map((lesson) => ({ rules, lesson })));
  return all.find(({ lesson }) => lesson.id === id);
}
