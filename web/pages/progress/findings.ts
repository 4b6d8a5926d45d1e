// What can fairly be said of a person's results. Each claim has a minimum amount of evidence.
import type { Mistake } from "../../features/progress/mistakes.section";

/** A chart of fewer points shows noise. */
export const POINTS_TO_CHART = 5;
export const GAMES_TO_BLAME = 3;
const MIN_IN_A_HALF = 5;
const MAX_IN_A_HALF = 20;
/** Standard errors. Chance alone gets this far in about one case in twenty. */
const CLEAR = 2.3;

export interface Trend {
  direction: "up" | "down" | "level";
  /** The means of the earlier half and the later one. */
  before: number;
  after: number;
  /** In each half. */
  count: number;
}

function getMean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function getVarianceOfMean(values: readonly number[]): number {
  const middle = getMean(values);
  return getMean(values.map((value) => (value - middle) ** 2)) / (values.length - 1);
}

/** The latest results against those before them, oldest first. Undefined when there are too few. */
export function findTrend(values: readonly number[]): Trend | undefined {
  const count = Math.min(MAX_IN_A_HALF, Math.floor(values.length / 2));
  if (count < MIN_IN_A_HALF) return undefined;
  const [earlier, later] = [values.slice(-2 * count, -count), values.slice(-count)];
  const [before, after] = [getMean(earlier), getMean(later)];
  const error = Math.sqrt(getVarianceOfMean(earlier) + getVarianceOfMean(later));
  const clear = Math.abs(after - before) > CLEAR * error;
  return { direction: clear ? (after > before ? "up" : "down") : "level", before, after, count };
}

/** The coach's reasons, gathered by what would cure them. */
const MISTAKE_KINDS = {
  pieces: ["loses-pieces", "unsupported", "taken-back", "loses-game"],
  chances: ["misses-pieces", "misses-win"],
  kings: ["opens-back-row", "allows-king", "misses-king"],
  trades: ["trades-behind", "misses-trade", "gives-king", "spares-king"],
  center: ["leaves-center"],
  endings: ["loses-ending", "draws-ending"],
};

export type MistakeKind = keyof typeof MISTAKE_KINDS;

export interface Habit {
  kind: MistakeKind;
  mistakes: Mistake[];
  games: number;
}

/** Commonest first. One bad game makes no habit: it must have happened in several. */
export function findHabits(all: readonly Mistake[]): Habit[] {
  return (Object.keys(MISTAKE_KINDS) as MistakeKind[])
    .map((kind) => {
      const mistakes = all.filter(({ why }) => MISTAKE_KINDS[kind].includes(why ?? ""));
      return { kind, mistakes, games: new Set(mistakes.map(({ game }) => game)).size };
    })
    .filter(({ games }) => games >= GAMES_TO_BLAME)
    .sort((one, other) => other.mistakes.length - one.mistakes.length);
}
