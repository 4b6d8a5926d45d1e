// The date is an input of every page, which renders again when it changes.
import { MINUTE_MS, msUntilMidnight, today } from "../../platform/puzzles/dates";
import { signalChange } from "../../platform/storage/signal";
import { TabValue } from "../../platform/storage/tab";

/** The date on which this tab last showed a page of the site. */
export const lastVisitDate = new TabValue<string>("visit-date");

/** Polls each minute, since clocks are set and phones sleep. The streak also depends on the hour. */
export function watchDate(): void {
  const readHour = () => `${today()} ${new Date().getHours()}`;
  let hour = readHour();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const check = () => {
    clearTimeout(timer);
    timer = setTimeout(check, Math.min(MINUTE_MS, msUntilMidnight()));
    if (hour === readHour()) return;
    hour = readHour();
    lastVisitDate.set(today());
    signalChange();
  };
  lastVisitDate.set(today());
  check();
  document.addEventListener("visibilitychange", check);
  addEventListener("focus", check);
}
