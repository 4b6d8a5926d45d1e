// The days that count for the streak: those with a solved exercise, a lesson or a whole game.
import { dateOfDay, localDay, type Moment, momentAt, now } from "../puzzles/dates";
import { pastGames, type SavedGame } from "../storage/games.section";
import { storedDays } from "./days.section";
import { computeStreak, type WorkDays } from "./streak";
import { listAllEntries } from "./training.section";

/** A shorter game is a resignation at the start, or the end of a position that was set up. */
const MIN_FULL_GAME_PLIES = 10;

export function isFullGame({ result, moves }: SavedGame): boolean {
  return result !== null && moves.length >= MIN_FULL_GAME_PLIES;
}

let cached: { sources: readonly unknown[]; days: WorkDays } | undefined;

export function getWorkDays(): WorkDays {
  const sources = [storedDays.get(), listAllEntries(), pastGames()] as const;
  if (cached?.sources.every((source, index) => source === sources[index])) return cached.days;
  const days: Record<string, Moment> = {};
  const add = (moment: Moment, date = dateOfDay(localDay(moment))) => {
    if (moment.time < (days[date]?.time ?? Infinity)) days[date] = moment;
  };
  for (const { id, ...moment } of sources[0]) add(moment, id);
  for (const { score, time, date } of sources[1]) if (score > 0) add(momentAt(time), date);
  for (const game of sources[2]) if (isFullGame(game)) add(momentAt(game.time));
  cached = { sources, days };
  return days;
}

export function getStreak(): number {
  return computeStreak(getWorkDays(), now());
}

/** Stores the time zone too, so that a later journey cannot break the streak. */
export function recordWorkDay(): void {
  const moment = now();
  storedDays.merge({ id: dateOfDay(localDay(moment)), ...moment });
}
