// The streak is computed from the days worked and never stored, so a wrong clock destroys nothing.
import { DAY_MS, dayNumber, localDay, MINUTE_MS, type Moment } from "../puzzles/dates";

/** The first work of each local date. */
export type WorkDays = Readonly<Record<string, Moment>>;

interface Visit extends Moment {
  day: number;
}

interface Run {
  last: Visit;
  length: number;
  /** The latest missed day that was forgiven. */
  restDay: number;
}

const MAX_SUMMER_TIME_MINUTES = 60;
const DAYS_BETWEEN_RESTS = 7;
/** Work this soon after midnight also bridges the day before, so midnight never ends a streak. */
const GRACE_MS = 3 * 60 * MINUTE_MS;

/** The days missed between two visits, less those lost to a change of zone or within the grace. */
function countMissedDays(earlier: Visit, later: Visit): number {
  const eastward = later.zone - earlier.zone;
  const skipped =
    eastward > MAX_SUMMER_TIME_MINUTES ? Math.ceil((eastward * MINUTE_MS) / DAY_MS) : 0;
  const inGrace = localDay({ ...later, time: later.time - GRACE_MS }) < later.day;
  const gaps = [later.day - earlier.day - skipped - Number(inGrace)];
  for (const zone of eastward === 0 ? [] : [earlier.zone, later.zone]) {
    gaps.push(localDay({ time: later.time, zone }) - localDay({ time: earlier.time, zone }));
  }
  return Math.min(...gaps) - 1;
}

/** The run with `visit` added, or undefined if it ended before. */
function extendRun(run: Run, visit: Visit): Run | undefined {
  const missedCount = countMissedDays(run.last, visit);
  const restDay = missedCount > 0 ? run.last.day + 1 : run.restDay;
  const forgiven = missedCount === 1 && restDay - run.restDay >= DAYS_BETWEEN_RESTS;
  return missedCount <= 0 || forgiven
    ? { last: visit, length: run.length + 1, restDay }
    : undefined;
}

/** The run as it stood after each visit, oldest first. */
function listRuns(days: WorkDays): Run[] {
  const visits = Object.entries(days).map(([date, at]) => ({ ...at, day: dayNumber(date) }));
  const runs: Run[] = [];
  for (const visit of visits.sort((one, other) => one.day - other.day)) {
    const previous = runs.at(-1);
    runs.push(
      (previous && extendRun(previous, visit)) ?? { last: visit, length: 1, restDay: -Infinity },
    );
  }
  return runs;
}

/** The days worked in the longest run that work at `at` would still continue. */
export function computeStreak(days: WorkDays, at: Moment): number {
  const present = { ...at, day: localDay(at) };
  const open = listRuns(days).filter((run) => extendRun(run, present));
  return Math.max(0, ...open.map(({ length }) => length));
}

export function computeLongestStreak(days: WorkDays): number {
  return Math.max(0, ...listRuns(days).map(({ length }) => length));
}
