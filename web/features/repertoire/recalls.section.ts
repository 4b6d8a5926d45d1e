// Each day's first answer to each repertoire position. The schedule is computed from these.
import * as v from "valibot";
import { isDate } from "../../platform/puzzles/dates";
import { defineCollection } from "../../platform/storage/collection";
import { minBy, readWith, TIME } from "../../platform/storage/section";

export interface Recall {
  /** The date and the position, so that a position counts once a day. */
  id: string;
  /** A `RepertoirePosition.key`. */
  position: string;
  /** By the player's own clock. */
  date: string;
  time: number;
  /** 1 for an unaided right answer, otherwise 0. */
  score: number;
}

const recalls = defineCollection<Recall>({
  name: "recalls",
  version: 1,
  read: readWith<Recall[]>(
    v.array(
      v.object({
        id: v.string(),
        position: v.string(),
        date: v.custom<string>(isDate),
        time: TIME,
        score: v.number(),
      }),
    ),
  ),
  merge: minBy(({ time }) => [time]),
  shared: true,
});

/** Oldest date first. */
export function listRecalls(): readonly Recall[] {
  return recalls.get();
}

/** A later answer on the same date changes nothing. */
export function recordRecall(position: string, date: string, isRecalled: boolean): void {
  const id = `${date} ${position}`;
  if (!recalls.find(id))
    recalls.put({ id, position, date, time: Date.now(), score: Number(isRecalled) });
}
