import terms from "#locales/terms";

export const DAY_MS = 24 * 3600 * 1000;

/** As a clock shows it: 4:05, 1:04:05, or days. */
export function showTime(ms: number): string {
  if (ms > DAY_MS) return terms().days({ count: Math.round(ms / DAY_MS) });
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const twoDigits = (value: number) => String(value % 60).padStart(2, "0");
  const start = minutes >= 60 ? `${Math.floor(minutes / 60)}:${twoDigits(minutes)}` : minutes;
  return `${start}:${twoDigits(seconds)}`;
}
