// The log of exercises, lessons and puzzle rushes. Schedules, goals and bests are computed from it,
// so two devices' logs merge without counting anything twice.
import * as v from "valibot";
import { RULES, type Rules } from "../core/types";
import { isDate, today } from "../puzzles/dates";
import { defineCollection } from "../storage/collection";
import { minBy, readWith, TIME } from "../storage/section";

const KINDS = ["mistake", "puzzle", "ending", "rush", "lesson", "hint"] as const;

export interface Entry {
  /** Built from the date, rules, kind and item, so that one exercise counts once a day. */
  id: string;
  rules: Rules;
  /** A "hint" entry records that a hint was shown for the mistake or ending in `item`. */
  kind: (typeof KINDS)[number];
  /** A mistake's position, a puzzle's name, an ending's goal and FEN, or a lesson's or rush's id. */
  item: string;
  /** The local date on which it was answered. */
  date: string;
  time: number;
  /** 1 for an exercise done unaided, 0.5 with a hint, and 0 failed. In a rush, the puzzles solved. */
  score: number;
}

const log = defineCollection<Entry>({
  name: "training",
  version: 1,
  read: readWith<Entry[]>(
    v.array(
      v.object({
        id: v.string(),
        rules: v.picklist(RULES),
        kind: v.picklist(KINDS),
        item: v.string(),
        date: v.custom<string>(isDate),
        time: TIME,
        score: v.number(),
      }),
    ),
  ),
  // The first answer stands, except that a rush's score grows.
  merge: minBy(({ kind, time, score }) => [kind === "rush" ? -score : time]),
  compare: (one, other) => one.time - other.time,
  shared: true,
});

/** Oldest first, in both rule sets: the same array until it changes. */
export function listAllEntries(): readonly Entry[] {
  return log.get();
}

/** Oldest first. */
export function listEntries(rules: Rules): Entry[] {
  return log.get().filter((entry) => entry.rules === rules);
}

export function logTraining(entry: Omit<Entry, "id" | "time" | "date">): void {
  const date = today();
  const id = [date, entry.rules, entry.kind, entry.item].join(" ");
  // The clock may have been set back since the first answer.
  if (entry.kind === "rush" || !log.find(id)) log.merge({ ...entry, id, date, time: Date.now() });
}

/** Whether a hint for `item` was shown since it was last answered, in any tab or on any day. */
export function wasHinted(rules: Rules, item: string): boolean {
  const entries = listEntries(rules).filter((entry) => entry.item === item);
  return entries.at(-1)?.kind === "hint";
}

export function getBestRush(rules: Rules): number {
  const rushes = listEntries(rules).filter(({ kind }) => kind === "rush");
  return Math.max(0, ...rushes.map(({ score }) => score));
}
