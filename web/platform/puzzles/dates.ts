// Calendar dates as YYYY-MM-DD. They are counted in UTC, where every day is equally long.

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;

export function dayNumber(date: string): number {
  return Date.parse(date) / DAY_MS;
}

export function dateOfDay(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

export function addDays(date: string, days: number): string {
  return dateOfDay(dayNumber(date) + days);
}

export function isDate(text: unknown): text is string {
  if (typeof text !== "string" || !/^(?!0000)\d{4}-\d\d-\d\d$/.test(text)) return false;
  const day = dayNumber(text);
  return Number.isFinite(day) && dateOfDay(day) === text;
}

/** The first day of the month that is this many months from the date's. */
export function getMonthStart(date: string, months = 0): string {
  const start = new Date(`${date.slice(0, 7)}-01`);
  start.setUTCMonth(start.getUTCMonth() + months);
  return dateOfDay(start.getTime() / DAY_MS);
}

/** An instant, with the time zone that the player was in. */
export interface Moment {
  /** Milliseconds since 1970. */
  time: number;
  /** Minutes ahead of UTC. */
  zone: number;
}

/** In the device's present time zone. */
export function momentAt(time: number): Moment {
  return { time, zone: 0 - new Date(time).getTimezoneOffset() };
}

export function now(): Moment {
  return momentAt(Date.now());
}

export function localDay({ time, zone }: Moment): number {
  return Math.floor((time + zone * MINUTE_MS) / DAY_MS);
}

export function today(): string {
  return dateOfDay(localDay(now()));
}

export function msUntilMidnight(): number {
  return new Date().setHours(24, 0, 0, 0) - Date.now();
}
