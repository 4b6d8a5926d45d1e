// Where the player stands: the day's tiers and streak.
import type { JSX } from "preact";
import messages from "#locales/puzzle";
import { formatDay } from "../../features/puzzles/format";
import { getDailyAttempt } from "../../features/puzzles/progress.section";
import { GRADE_ICONS, gradeOf } from "../../features/puzzles/scoring";
import { getStreak, getWorkDays } from "../../platform/activity/work-days";
import type { Rules } from "../../platform/core/types";
import type { Tier } from "../../platform/puzzles/types";
import { Button } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { Icon } from "../../ui/controls/icon";

interface DayProps {
  rules: Rules;
  date: string;
}

export function TierChoice(
  props: DayProps & { tier: Tier; onChange: (tier: Tier) => void },
): JSX.Element {
  const t = messages();
  const label = (tier: Tier) => {
    const grade = gradeOf(getDailyAttempt(props.rules, props.date, tier));
    const icon = GRADE_ICONS[grade];
    return (
      <>
        {t.tier[tier]}
        {icon && <Icon name={icon} />}
        {icon && <span class="visually-hidden">{`, ${t.grade[grade]}`}</span>}
      </>
    );
  };
  const options = { easy: label("easy"), medium: label("medium"), hard: label("hard") };
  return (
    <div class="puzzle-tiers">
      <Choice label={t.difficulty} options={options} value={props.tier} onChange={props.onChange} />
    </div>
  );
}

/** One short line that says which day this is. */
export function describeDay(date: string, today: string): string {
  const streak = getStreak();
  if (date !== today) return formatDay(date, { dateStyle: "long" });
  const day = messages().today({ day: formatDay(date, { day: "numeric", month: "short" }) });
  return streak > 0 ? `${day} · ${messages().streak({ count: streak })}` : day;
}

export function DaySummary(props: DayProps & { today: string; onToday: () => void }): JSX.Element {
  const t = messages();
  const streak = getStreak();
  const keptToday = props.today in getWorkDays();
  const advice = keptToday ? t.streakKept : streak > 0 ? t.keepStreak : t.startStreak;
  return (
    <>
      <div class="puzzle-standing">
        <span class={keptToday ? "puzzle-figure lit" : "puzzle-figure"} aria-hidden="true">
          {streak || <Icon name="flame" />}
        </span>
        <p>
          <strong>{streak > 0 ? t.streak({ count: streak }) : t.heading}</strong>
          <span class="muted">{advice}</span>
        </p>
      </div>
      {props.date !== props.today && (
        <Button kind="quiet" onClick={props.onToday}>
          {t.toToday}
        </Button>
      )}
    </>
  );
}
