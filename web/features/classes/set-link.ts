// A practice set is stored only in its link, so it needs no server and no account.

import { isRules, type Rules } from "../../platform/core/types";
import { findLesson } from "../lessons/chapters";

export const MAX_TITLE = 60;
/** Keeps the link's QR code readable from a classroom's screen. */
export const MAX_PUZZLES = 40;
const MAX_NAMES = 200;

export interface PracticeSet {
  rules: Rules;
  title: string;
  lessons: string[];
  /** Practice puzzles' names. */
  puzzles: string[];
}

/** Returns undefined if the URL holds no set. */
export function readSetFromUrl(): PracticeSet | undefined {
  const query = new URLSearchParams(location.search);
  if (!query.has("lessons") && !query.has("puzzles")) return undefined;
  const readList = (name: string) =>
    [...new Set(query.get(name)?.match(/[^,\s]+/g))].slice(0, MAX_NAMES);
  const lessons = readList("lessons");
  const rules = query.get("rules");
  return {
    rules: isRules(rules) ? rules : (findLesson(lessons[0] ?? null)?.rules ?? "american"),
    title: [...(query.get("title") ?? "")].slice(0, MAX_TITLE).join(""),
    lessons,
    puzzles: readList("puzzles"),
  };
}

export function getSetQuery({
  rules,
  title,
  lessons,
  puzzles,
}: PracticeSet): Record<string, string> {
  return { rules, title, lessons: lessons.join(), puzzles: puzzles.join() };
}
