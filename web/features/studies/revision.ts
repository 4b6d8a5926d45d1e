// Versions a game that is edited on several devices, with a version vector.
import * as v from "valibot";
import { canonicalJson, minBy, randomId, TIME } from "../../platform/storage/section";
import { GAME_RECORD, type GameRecord } from "./record";

export interface Revision {
  id: string;
  game: GameRecord;
  /** Of the last change, in milliseconds since 1970. It increases with every change. */
  time: number;
  /** The version vector: the number of edits that each page load has made. */
  edits: Record<string, number>;
}

export const REVISION_FIELDS = {
  id: v.string(),
  game: GAME_RECORD,
  time: TIME,
  edits: v.record(v.string(), v.number()),
};

let editorId: string | undefined;

/** The current time, or `previous + 1` if the clock is not past it. */
export function getNextTime(previous = 0): number {
  return Math.max(Date.now(), previous + 1);
}

/** The `time` and `edits` of the revision that follows `previous`. */
export function advanceRevision(previous: Revision | undefined): Pick<Revision, "time" | "edits"> {
  editorId ??= randomId(4);
  const edits = { ...previous?.edits, [editorId]: (previous?.edits[editorId] ?? 0) + 1 };
  return { time: getNextTime(previous?.time), edits };
}

function includesEdits(one: Revision, other: Revision): boolean {
  return Object.entries(other.edits).every(([editor, count]) => (one.edits[editor] ?? 0) >= count);
}

/** Keeps the copy that includes the other's edits. After concurrent edits it keeps both. */
export function mergeRevisions<T extends Revision>(mine: T, theirs: T): T | T[] {
  if (includesEdits(mine, theirs) !== includesEdits(theirs, mine)) {
    return includesEdits(mine, theirs) ? mine : theirs;
  }
  const newer = minBy<T>(({ time }) => [-time])(mine, theirs);
  const older = newer === mine ? theirs : mine;
  const edits = { ...newer.edits };
  for (const [editor, count] of Object.entries(older.edits)) {
    edits[editor] = Math.max(count, edits[editor] ?? 0);
  }
  const merged = { ...newer, edits };
  if (canonicalJson(newer.game) === canonicalJson(older.game)) return merged;
  // `merged` has both version vectors, so merging `older` again changes nothing.
  return [merged, { ...older, id: `${older.id}-${older.time}` }];
}
