import { formatDate } from "../../platform/i18n/language";

/** A calendar date in the page's language, whatever the time zone. */
export function formatDay(date: string, options: Intl.DateTimeFormatOptions): string {
  return formatDate(new Date(date), { ...options, timeZone: "UTC" });
}
