// The days on which a puzzle was solved, each with its time zone. work-days.ts adds the other work.
import * as v from "valibot";
import { isDate, type Moment } from "../puzzles/dates";
import { defineCollection } from "../storage/collection";
import { minBy, readWith } from "../storage/section";

export interface StoredDay extends Moment {
  /** The local date. */
  id: string;
}

const DATE = v.custom<string>(isDate);
const MOMENT_FIELDS = { time: v.number(), zone: v.number() };

function readPuzzleDays(data: unknown, version: number): StoredDay[] {
  if (version > 1) return [];
  const schema = v.record(v.string(), v.object({ kept: v.record(DATE, v.object(MOMENT_FIELDS)) }));
  return Object.values(v.parse(schema, data)).flatMap(({ kept }) =>
    Object.entries(kept).map(([id, moment]) => ({ id, ...moment })),
  );
}

export const storedDays = defineCollection<StoredDay>({
  name: "days",
  version: 1,
  read: readWith<StoredDay[]>(v.array(v.object({ id: DATE, ...MOMENT_FIELDS }))),
  formerly: { name: "puzzles", read: readPuzzleDays },
  merge: minBy(({ time }) => [time]),
  shared: true,
});
