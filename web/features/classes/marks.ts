// A mark says how far a pupil got with one item: see src/domain/class/progress.h.
import type { Mark } from "./types";

export const MARK_NAMES = { "-": "open", w: "wrong", c: "clean", h: "helped", s: "shown" } as const;

export function listMarks(marks: string): Mark[] {
  return [...marks] as Mark[];
}

export function isFinishedMark(mark: string | undefined): boolean {
  return mark === "c" || mark === "h" || mark === "s";
}

export function countFinished(marks: string): number {
  return listMarks(marks).filter(isFinishedMark).length;
}

export function isStarted(marks: string): boolean {
  return /[^-]/.test(marks);
}
