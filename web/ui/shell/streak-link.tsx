import type { JSX } from "preact";
import messages from "#locales/shell";
import { getStreak, getWorkDays } from "../../platform/activity/work-days";
import { pageLink } from "../../platform/links";
import { today } from "../../platform/puzzles/dates";
import { Icon } from "../controls/icon";

/** The header's link to /today. The flame is lit once the day has some work. */
export function StreakLink(): JSX.Element {
  const t = messages();
  const count = getStreak();
  return (
    <a
      class={today() in getWorkDays() ? "streak-link lit" : "streak-link"}
      href={pageLink("/today")}
      aria-label={count > 0 ? t.todayWithStreak({ count }) : t.today}
    >
      <Icon name="flame" />
      {count > 0 && count}
    </a>
  );
}
