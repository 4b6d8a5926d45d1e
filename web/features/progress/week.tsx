// The streak, with the last seven days.
import "./progress.css";
import type { JSX } from "preact";
import messages from "#locales/today";
import { getStreak, getWorkDays } from "../../platform/activity/work-days";
import { addDays, today } from "../../platform/puzzles/dates";
import { Icon } from "../../ui/controls/icon";
import { formatDay } from "../puzzles/format";

const DAY_OFFSETS = [-6, -5, -4, -3, -2, -1, 0];

export function Week(): JSX.Element {
  const t = messages();
  const days = getWorkDays();
  const streak = getStreak();
  const workedToday = today() in days;
  const advice = workedToday ? t.streakKept : streak > 0 ? t.keepStreak : t.startStreak;
  return (
    <section class="week" aria-label={t.week}>
      <p>
        {streak > 0 && <b>{t.streak({ count: streak })}</b>} <span>{advice}</span>
      </p>
      <ol>
        {DAY_OFFSETS.map((offset) => addDays(today(), offset)).map((date) => (
          <li
            key={date}
            class={date in days ? "worked" : undefined}
            aria-current={date === today() && "date"}
          >
            <span class="week-day">{date in days && <Icon name="flame" />}</span>
            {formatDay(date, { weekday: "narrow" })}
            {date in days && <span class="visually-hidden">{t.done}</span>}
          </li>
        ))}
      </ol>
    </section>
  );
}
