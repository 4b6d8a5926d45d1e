// Chooses practice puzzles near the player's rating, and knows which themes trouble them.
import { type Bank, loadDay, loadPractice } from "../../platform/puzzles/bank";
import { today } from "../../platform/puzzles/dates";
import {
  type BankIndex,
  isOneMoveTheme,
  type PracticeFile,
  type Puzzle,
  THEMES,
  type Theme,
  TIERS,
  type Tier,
} from "../../platform/puzzles/types";
import { seededRandom } from "../../platform/seed";
import type { Progress } from "./progress.section";
import { getTargetRating, scoreAttempt } from "./rating";

/** Puzzles this near in rating count as equally fitting. */
const RATING_SPREAD = 75;
/** Fewer tries than this say nothing about a theme. */
export const TRIES_TO_JUDGE = 5;
const WEAK_BELOW = 0.6;
/** The share of training puzzles drawn from weak themes, when there are any. */
const WEAK_SHARE = 0.4;
/** A puzzle is chosen among this many files, since one theme may have none near the target. */
const FILES_PER_CHOICE = 3;

function isDone({ attempts }: Progress, name: string): boolean {
  return (attempts[name]?.state ?? "open") !== "open";
}

export function countDone({ theme, tier, count }: PracticeFile, progress: Progress): number {
  const names = Array.from({ length: count }, (_, index) => `${theme}-${tier}-${index + 1}`);
  return names.filter((name) => isDone(progress, name)).length;
}

export function countSolved({ attempts }: Progress, theme: Theme): number {
  const own = Object.entries(attempts).filter(([name]) => name.startsWith(`${theme}-`));
  return own.filter(([, { state }]) => state === "solved").length;
}

export interface ThemeRecord {
  theme: Theme;
  tries: number;
  /** Solved with no mistake and no hint. */
  clean: number;
}

/** Weakest first. A practice puzzle from before results were kept has its theme in its name. */
export function listWeakThemes({ attempts, results = {} }: Progress): ThemeRecord[] {
  const done = Object.entries(attempts).filter(([, { state }]) => state !== "open");
  return THEMES.map((theme) => {
    const own = done.filter(([name]) => results[name]?.theme === theme || name.startsWith(theme));
    const clean = own.filter(([, attempt]) => scoreAttempt(attempt) === 1).length;
    return { theme, tries: own.length, clean };
  })
    .filter(({ tries, clean }) => tries >= TRIES_TO_JUDGE && clean / tries < WEAK_BELOW)
    .sort((one, other) => one.clean / one.tries - other.clean / other.tries);
}

export function inOrderOf<T>(items: readonly T[], cost: (item: T) => number): T[] {
  const costed = items.map((item) => ({ item, cost: cost(item) }));
  return costed.sort((first, second) => first.cost - second.cost).map(({ item }) => item);
}

export interface PuzzleRequest {
  /** Only this theme. */
  theme?: Theme | undefined;
  /** These come first, if they have new puzzles of the right tier. */
  favored?: readonly Theme[];
  /** The name of a puzzle not to give again at once. */
  last?: string | undefined;
  /** By default, the player's target rating. */
  target?: number;
  random?: () => number;
}

/** The files to draw from, best first: those with new puzzles, in the tier nearest the rating. */
export function rankFiles(
  index: BankIndex,
  progress: Progress,
  request: PuzzleRequest,
): PracticeFile[] {
  const { theme, favored, random = Math.random } = request;
  const target = request.target ?? getTargetRating(progress);
  // One-move puzzles form a band of their own, below the easy tier.
  const band = TIERS.filter((each) => index.ratings[each] <= target + RATING_SPREAD / 2).length - 1;
  const files = index.practice.filter((file) => !theme || file.theme === theme);
  return inOrderOf(files, (file) => {
    const usedUp = countDone(file, progress) === file.count ? TIERS.length + 1 : 0;
    const chance = (random() + (favored?.includes(file.theme) ? 0 : 1)) / 2;
    const fileBand = isOneMoveTheme(file.theme) ? -1 : TIERS.indexOf(file.tier);
    return usedUp + Math.abs(fileBand - band) + chance;
  });
}

/** A new puzzle near the rating. When none is new, old ones come round again. */
export function pickPuzzle(
  puzzles: readonly Puzzle[],
  progress: Progress,
  { last, random = Math.random, target = getTargetRating(progress) }: PuzzleRequest,
): Puzzle | undefined {
  const others = puzzles.filter(({ name }) => name !== last);
  const fresh = others.filter(({ name }) => !isDone(progress, name));
  if (fresh.length === 0) return inOrderOf(others, random)[0];
  return inOrderOf(fresh, ({ rating }) => Math.abs(rating - target) + RATING_SPREAD * random())[0];
}

/** Offline, it makes do with whichever files are available, and throws if there is none. */
export async function choosePuzzle(
  bank: Bank,
  progress: Progress,
  request: PuzzleRequest,
): Promise<Puzzle | undefined> {
  const files = rankFiles(bank, progress, request);
  const fileCount = request.favored?.length ? 1 : FILES_PER_CHOICE;
  const loaded: Puzzle[][] = [];
  for (let index = 0; index < files.length && loaded.length < fileCount; index += fileCount) {
    const batch = files.slice(index, index + fileCount);
    const results = await Promise.all(
      batch.map((file) => loadPractice(bank, file).catch(() => [])),
    );
    loaded.push(...results.filter((puzzles) => puzzles.length > 0));
  }
  if (files.length > 0 && loaded.length === 0) throw new Error("no practice file could be loaded");
  return pickPuzzle(loaded.flat(), progress, request) ?? loaded[0]?.[0];
}

/** The day's puzzle of the tier `daily` if it is open, or else practice. A `seed` repeats its choice. */
export async function chooseTrainingPuzzle(
  bank: Bank,
  progress: Progress,
  seed: string,
  daily?: Tier,
): Promise<Puzzle> {
  const day = daily ? await loadDay(bank, today()).catch(() => []) : [];
  const random = seededRandom(seed);
  const favored = random() < WEAK_SHARE ? listWeakThemes(progress).map(({ theme }) => theme) : [];
  const puzzle =
    day.find(({ tier, name }) => tier === daily && !isDone(progress, name)) ??
    (await choosePuzzle(bank, progress, { favored, random }));
  if (!puzzle) throw new Error("the bank has no practice puzzles");
  return puzzle;
}
