// A pupil's classes as last read from the server, and the attempts that it has yet to receive.
import * as v from "valibot";
import { RULES } from "../../platform/core/types";
import { defineCollection } from "../../platform/storage/collection";
import { INTEGER, readWith, TIME } from "../../platform/storage/section";
import type { Outcome, PupilClass } from "./types";

export interface PendingAttempt {
  id: string;
  classId: string;
  time: number;
  /** What the page saw. It is shown until the server has judged the moves, and is never sent. */
  outcome: Outcome;
  assignment: string;
  version: number;
  item: number;
  hints: number;
  moves?: readonly string[] | undefined;
  lines?: readonly (readonly string[])[] | undefined;
  seeds?: readonly number[] | undefined;
}

const ENROLLMENTS = v.array(
  v.object({
    id: v.string(),
    title: v.string(),
    rules: v.picklist(RULES),
    you: v.object({ id: v.string(), name: v.string() }),
    games: v.array(v.object({ date: v.string() })),
    assignments: v.array(
      v.object({
        id: v.string(),
        due: v.string(),
        marks: v.string(),
        items: v.array(v.object({})),
      }),
    ),
  }),
);

/** A cache that holds real names, so it is neither exported nor synced. */
export const enrollments = defineCollection<PupilClass>({
  name: "~enrollments",
  version: 1,
  read: (data) => (v.is(ENROLLMENTS, data) ? (data as PupilClass[]) : undefined),
  merge: (mine) => mine,
  redact: () => undefined,
});

const MOVES = v.array(v.string());

export const pendingAttempts = defineCollection<PendingAttempt>({
  name: "pending-attempts",
  version: 1,
  read: readWith<PendingAttempt[]>(
    v.array(
      v.object({
        id: v.string(),
        classId: v.string(),
        time: TIME,
        outcome: v.picklist(["wrong", "solved", "shown"]),
        assignment: v.string(),
        version: INTEGER,
        item: INTEGER,
        hints: INTEGER,
        moves: v.optional(MOVES),
        lines: v.optional(v.array(MOVES)),
        seeds: v.optional(v.array(INTEGER)),
      }),
    ),
  ),
  merge: (mine) => mine,
  compare: (one, other) => one.time - other.time,
});
