// The player's attempts at puzzles, one record for each, and where their rating starts.
import * as v from "valibot";
import type { Rules } from "../../platform/core/types";
import type { Tier } from "../../platform/puzzles/types";
import { defineCollection } from "../../platform/storage/collection";
import { INTEGER, minBy, readWith, TIME } from "../../platform/storage/section";

const STATES = ["open", "shown", "solved"] as const;

export interface Attempt {
  mistakes: number;
  hints: number;
  /** Once it is "shown" or "solved", it stays so. */
  state: (typeof STATES)[number];
}

/** How a puzzle first ended, which is what moves the rating. */
export interface PuzzleResult {
  time: number;
  /** The puzzle's. */
  rating: number;
  theme: string;
  /** From 0 to 1. */
  score: number;
}

interface PuzzleRecord {
  /** The rules and the puzzle's name. */
  id: string;
  attempt: Attempt;
  result?: PuzzleResult | undefined;
}

/** The outcome of "I know how to play". */
export interface Placement {
  time: number;
  /** Of the puzzles that the player solves four times in five. */
  rating: number;
}

interface StartingPoint {
  /** The rules. */
  id: string;
  /** A difficulty from 1 to 12, from a release without ratings, and how many puzzles led to it. */
  skill: number;
  rated: number;
  placement?: Placement | undefined;
}

export interface Progress extends Omit<StartingPoint, "id"> {
  /** Both by the puzzle's name. */
  attempts: Readonly<Record<string, Attempt>>;
  results: Readonly<Record<string, PuzzleResult>>;
}

const UNTRIED: Attempt = { mistakes: 0, hints: 0, state: "open" };

const COUNT = v.pipe(INTEGER, v.minValue(0));
const ATTEMPT = v.object({ mistakes: COUNT, hints: COUNT, state: v.picklist(STATES) });
const RESULT = v.object({ time: TIME, rating: v.number(), theme: v.string(), score: v.number() });
const SKILL_FIELDS = { skill: v.number(), rated: COUNT };

/** Version 1 held one object for each rule set. Its days are read by days.section.ts. */
function readVersion1(data: unknown): [rules: string, Progress][] {
  const progress = v.object({
    ...SKILL_FIELDS,
    attempts: v.record(v.string(), ATTEMPT),
    results: v.optional(v.record(v.string(), RESULT), {}),
  });
  return Object.entries(v.parse(v.record(v.string(), progress), data));
}

const readVersion2 = readWith<PuzzleRecord[]>(
  v.array(v.object({ id: v.string(), attempt: ATTEMPT, result: v.optional(RESULT) })),
);

/** The one that got further; of two solves, the cleaner; otherwise the one with more effort. */
const pickAttempt = minBy<Attempt>(({ state, mistakes, hints }) => [
  -STATES.indexOf(state),
  state === "solved" ? mistakes + hints : -mistakes - hints,
]);
const pickResult = minBy<PuzzleResult>(({ time }) => [time]);
const pickPlacement = minBy<Placement>(({ time }) => [-time]);
const pickSkill = minBy<[skill: number, rated: number]>(([skill, rated]) => [-rated, -skill]);

const puzzles = defineCollection<PuzzleRecord>({
  name: "puzzles",
  version: 2,
  read: (data, version) =>
    version > 1
      ? readVersion2(data)
      : readVersion1(data).flatMap(([rules, { attempts, results }]) =>
          Object.entries(attempts).map(([name, attempt]) => ({
            id: `${rules} ${name}`,
            attempt,
            result: results[name],
          })),
        ),
  merge: ({ id, attempt, result }, theirs) => ({
    id,
    attempt: pickAttempt(attempt, theirs.attempt),
    result: result && theirs.result ? pickResult(result, theirs.result) : (result ?? theirs.result),
  }),
  shared: true,
});

const startingPoints = defineCollection<StartingPoint>({
  name: "puzzle-start",
  version: 1,
  read: readWith<StartingPoint[]>(
    v.array(
      v.object({
        id: v.string(),
        ...SKILL_FIELDS,
        placement: v.optional(v.object({ time: TIME, rating: v.number() })),
      }),
    ),
  ),
  formerly: {
    name: "puzzles",
    read: (data, version) =>
      version > 1 ? [] : readVersion1(data).map(([id, { skill, rated }]) => ({ id, skill, rated })),
  },
  merge(mine, theirs) {
    const [skill, rated] = pickSkill([mine.skill, mine.rated], [theirs.skill, theirs.rated]);
    const [one, other] = [mine.placement, theirs.placement];
    const placement = one && other ? pickPlacement(one, other) : (one ?? other);
    return { id: mine.id, skill, rated, placement };
  },
  shared: true,
});

function getStartingPoint(rules: Rules): StartingPoint {
  return startingPoints.find(rules) ?? { id: rules, skill: 1, rated: 0 };
}

export function getProgress(rules: Rules): Progress {
  const attempts: Record<string, Attempt> = {};
  const results: Record<string, PuzzleResult> = {};
  for (const { id, attempt, result } of puzzles.get()) {
    if (!id.startsWith(`${rules} `)) continue;
    const name = id.slice(rules.length + 1);
    attempts[name] = attempt;
    if (result) results[name] = result;
  }
  return { ...getStartingPoint(rules), attempts, results };
}

export function getPlacement(rules: Rules): Placement | undefined {
  return getStartingPoint(rules).placement;
}

export function savePlacement(rules: Rules, rating: number): void {
  startingPoints.put({ ...getStartingPoint(rules), placement: { time: Date.now(), rating } });
}

export function saveAttempt(
  { rules, name }: { rules: Rules; name: string },
  attempt: Attempt,
  result?: PuzzleResult,
): void {
  puzzles.put({ id: `${rules} ${name}`, attempt, result });
}

export function getDailyAttempt(rules: Rules, date: string, tier: Tier): Attempt {
  return attemptAt({ rules, name: `${date}-${tier}` });
}

export function attemptAt({ rules, name }: { rules: Rules; name: string }): Attempt {
  return puzzles.find(`${rules} ${name}`)?.attempt ?? UNTRIED;
}
