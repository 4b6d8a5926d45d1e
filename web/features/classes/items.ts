// Reads and describes the items of an assignment.
import messages from "#locales/homework";
import themeMessages from "#locales/themes";
import type { Rules } from "../../platform/core/types";
import { formatDate } from "../../platform/i18n/language";
import { loadDay, loadNamed, openBank } from "../../platform/puzzles/bank";
import type { Puzzle } from "../../platform/puzzles/types";
import { findLesson, lessonTitle } from "../lessons/chapters";
import type { Item, PuzzleItem, Task } from "./types";

export function getTask(item: Item | undefined, band: number): Task | undefined {
  return item?.kind === "adaptive" ? item.variants[band] : item;
}

export function getLessonTitle(id: string): string {
  const found = findLesson(id);
  return found ? lessonTitle(found.lesson.id) : id;
}

/** With `hidesTheme`, a puzzle's description does not give its idea away. */
export function describeItem(item: Item, hidesTheme = false): string {
  const t = messages().item;
  switch (item.kind) {
    case "puzzle":
      return hidesTheme ? t.puzzle : t.themed({ theme: themeMessages().theme[item.theme].name });
    case "adaptive":
      return t.adaptive;
    case "problem":
      return item.title || t.problem;
    case "lesson":
      return t.lesson({ title: getLessonTitle(item.lesson) });
    case "ending":
      return t.ending[item.ending];
    case "level":
      return t.level({ level: item.level });
  }
}

/** Formats a YYYY-MM-DD date, whatever the device's time zone. */
export function formatDay(date: string, options: Intl.DateTimeFormatOptions = {}): string {
  return formatDate(Date.parse(date), {
    day: "numeric",
    month: "short",
    ...options,
    timeZone: "UTC",
  });
}

/** The bank's copy of the puzzle, with its explanations. Undefined if the bank's has changed. */
export async function loadBankPuzzle(rules: Rules, item: PuzzleItem): Promise<Puzzle | undefined> {
  const bank = await openBank(rules);
  const date = /\d{4}-\d\d-\d\d/.exec(item.puzzle)?.[0];
  const candidates = date ? await loadDay(bank, date) : [await loadNamed(bank, item.puzzle)];
  return candidates.find(
    (puzzle) =>
      puzzle?.fen === item.fen &&
      `${puzzle.solution} ${puzzle.alternatives}` === `${item.solution} ${item.alternatives}`,
  );
}
