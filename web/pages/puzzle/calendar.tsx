// Past days, a month at a time, with what was solved on each.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/puzzle";
import { formatDay } from "../../features/puzzles/format";
import { getDailyAttempt } from "../../features/puzzles/progress.section";
import { computeLongestStreak } from "../../platform/activity/streak";
import { getWorkDays } from "../../platform/activity/work-days";
import type { Rules } from "../../platform/core/types";
import { addDays, dayNumber, getMonthStart, isDate } from "../../platform/puzzles/dates";
import { TIERS, type Tier } from "../../platform/puzzles/types";
import { IconButton } from "../../ui/controls/button";
import { Dialog } from "../../ui/controls/dialog";

const WEEK = [0, 1, 2, 3, 4, 5, 6];

interface CalendarProps {
  rules: Rules;
  /** The bank's first day. */
  first: string;
  today: string;
  chosen: string;
  onChoose: (date: string) => void;
  onClose: () => void;
}

/** From Sunday, as in both Thailand and America. */
function listWeeks(month: string): string[][] {
  const sunday = addDays(month, -new Date(month).getUTCDay());
  const count = Math.ceil((dayNumber(getMonthStart(month, 1)) - dayNumber(sunday)) / WEEK.length);
  return Array.from({ length: count }, (_, week) =>
    WEEK.map((day) => addDays(sunday, week * WEEK.length + day)),
  );
}

function Day({ date, ...props }: CalendarProps & { date: string }): JSX.Element {
  const { rules, first, today, chosen } = props;
  const isSolved = (tier: Tier) => getDailyAttempt(rules, date, tier).state === "solved";
  const solved = messages().solvedOf({
    solved: TIERS.filter(isSolved).length,
    count: TIERS.length,
  });
  return (
    <button
      type="button"
      class={date in getWorkDays() ? "puzzle-day kept" : "puzzle-day"}
      disabled={date > today || (date < first && date !== today)}
      aria-current={date === today && "date"}
      aria-pressed={date === chosen}
      aria-label={`${formatDay(date, { dateStyle: "long" })}, ${solved}`}
      onClick={() => props.onChoose(date)}
    >
      {Number(date.slice(-2))}
      <span class="puzzle-dots">
        {TIERS.map((tier) => (
          <i key={tier} class={isSolved(tier) ? "solved" : undefined} />
        ))}
      </span>
    </button>
  );
}

export function CalendarDialog(props: CalendarProps): JSX.Element {
  const t = messages();
  const { first, today, chosen } = props;
  const listed = isDate(chosen) && chosen >= first && chosen <= today;
  const [month, setMonth] = useState(getMonthStart(listed ? chosen : today));
  const weeks = listWeeks(month);
  const name = formatDay(month, { month: "long", year: "numeric" });
  const longest = computeLongestStreak(getWorkDays());
  return (
    <Dialog title={t.calendar} onClose={props.onClose}>
      <div class="puzzle-month" data-repeats>
        <IconButton
          icon="previous"
          label={t.previousMonth}
          disabled={month <= first}
          onClick={() => setMonth(getMonthStart(month, -1))}
        />
        <h3 aria-live="polite">{name}</h3>
        <IconButton
          icon="next"
          label={t.nextMonth}
          disabled={getMonthStart(month, 1) > today}
          onClick={() => setMonth(getMonthStart(month, 1))}
        />
      </div>
      <table class="puzzle-calendar" aria-label={name}>
        <thead>
          <tr>
            {weeks[0]?.map((date) => (
              <th key={date} scope="col" abbr={formatDay(date, { weekday: "long" })}>
                {formatDay(date, { weekday: "narrow" })}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {weeks.map((week) => (
            <tr key={week[0]}>
              {week.map((date) => (
                <td key={date}>
                  {getMonthStart(date) === month && <Day {...props} date={date} />}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {longest > 0 && <p class="muted">{t.longest({ count: longest })}</p>}
    </Dialog>
  );
}
