// What today's exercises are. They follow from the log alone, so they survive a reload and continue
// on another device.
import { type Entry, listEntries } from "../../platform/activity/training.section";
import type { Rules } from "../../platform/core/types";
import { dateOfDay, localDay, momentAt } from "../../platform/puzzles/dates";
import type { Tier } from "../../platform/puzzles/types";
import { getProgress } from "../puzzles/progress.section";
import { getTargetRating } from "../puzzles/rating";
import { listMistakes, type Mistake } from "./mistakes.section";
import { scheduleNextReview } from "./schedule";

export const DAILY_EXERCISE_COUNT = 6;

/** Target ratings from which the harder kinds of exercise are within the player's reach. */
const MIN_RATING = { secondMistake: 1350, ending: 1250 };
const DAILY_TIER_FROM: [Tier, number][] = [
  ["hard", 1400],
  ["medium", 1100],
  ["easy", 850],
];

export type Goal = "win" | "hold";

export type Task =
  | { kind: "mistake"; mistake: Mistake }
  /** With `daily`, that tier's puzzle of the day. */
  | { kind: "puzzle"; daily?: Tier }
  | { kind: "ending"; goal: Goal; stage: number };

/**
 * When a position comes back, or undefined if it is due now. `occurrences` are the player's mistakes
 * in that position. Only an unaided answer counts as recalled, and a new occurrence is a lapse.
 */
export function getDueDate(
  occurrences: readonly Mistake[],
  log: readonly Entry[],
): string | undefined {
  const position = occurrences[0]?.position;
  const tries = log.filter(({ kind, item }) => kind === "mistake" && item === position);
  const firstTry = Math.min(...tries.map(({ time }) => time));
  const lapses = occurrences
    .filter(({ time }) => time > firstTry)
    .map(({ time }) => ({ time, date: dateOfDay(localDay(momentAt(time))), score: 0 }));
  const events = [...tries, ...lapses].sort(
    (one, other) => one.date.localeCompare(other.date) || one.time - other.time,
  );
  const last = events.at(-1);
  if (!last || lapses.includes(last)) return undefined;
  return scheduleNextReview(events);
}

/** The latest occurrence of each due position. Those made since they were last tried come first. */
function listDueMistakes(all: readonly Mistake[], log: readonly Entry[], date: string): Mistake[] {
  const tries = log.filter(({ kind }) => kind === "mistake");
  const triedToday = new Set(tries.filter((entry) => entry.date === date).map(({ item }) => item));
  const byPosition = new Map<string, Mistake[]>();
  for (const mistake of all) {
    byPosition.set(mistake.position, [...(byPosition.get(mistake.position) ?? []), mistake]);
  }
  const newestTime = all[0]?.time;
  return [...byPosition]
    .filter(([position]) => !triedToday.has(position))
    .map(([, occurrences]) => {
      // The newest game's mistakes go before the overdue ones, and other untried ones after them.
      const untried = occurrences[0]?.time === newestTime ? "" : date;
      return { occurrences, due: getDueDate(occurrences, tries) ?? untried };
    })
    .filter(({ due }) => due <= date)
    .sort((one, other) => one.due.localeCompare(other.due))
    .flatMap(({ occurrences }) => occurrences.slice(0, 1));
}

export function listExercisesDone(log: readonly Entry[], date: string): Entry[] {
  return log.filter((entry) => entry.date === date && /mistake|puzzle|ending/.test(entry.kind));
}

/** Wins and holds alternate. Each unaided win makes the next one longer. */
function planEnding(log: readonly Entry[]): Task {
  const endings = log.filter(({ kind }) => kind === "ending");
  const wins = endings.filter(({ item }) => item.startsWith("win"));
  const stage = wins.reduce((stage, { score }) => Math.max(0, stage + 2 * score - 1), 0);
  return { kind: "ending", goal: endings.length % 2 ? "hold" : "win", stage };
}

interface PlanInput {
  /** Newest game first. */
  mistakes: readonly Mistake[];
  log: readonly Entry[];
  date: string;
  targetRating: number;
}

/** What is left on `date`: own mistakes, practice, the daily puzzle and an ending, in that order. */
export function planTasks({ mistakes, log, date, targetRating }: PlanInput): Task[] {
  const done = listExercisesDone(log, date);
  const count = (kind: Task["kind"]) => done.filter((entry) => entry.kind === kind).length;
  const maxMistakes = targetRating >= MIN_RATING.secondMistake ? 2 : 1;
  const first = listDueMistakes(mistakes, log, date)
    .slice(0, Math.max(0, maxMistakes - count("mistake")))
    .map((mistake): Task => ({ kind: "mistake", mistake }));
  const [daily] = DAILY_TIER_FROM.find(([, rating]) => targetRating >= rating) ?? [];
  const last: Task[] = [];
  if (daily && !done.some(({ item }) => item.startsWith(date)))
    last.push({ kind: "puzzle", daily });
  if (targetRating >= MIN_RATING.ending && count("ending") === 0) last.push(planEnding(log));
  const leftCount = Math.max(0, DAILY_EXERCISE_COUNT - done.length);
  const length = Math.max(0, leftCount - first.length - last.length);
  const practice = Array.from({ length }, (): Task => ({ kind: "puzzle" }));
  return [...first, ...practice, ...last].slice(0, leftCount);
}

export function listTasksLeft(rules: Rules, date: string): Task[] {
  const targetRating = getTargetRating(getProgress(rules));
  return planTasks({ mistakes: listMistakes(rules), log: listEntries(rules), date, targetRating });
}
