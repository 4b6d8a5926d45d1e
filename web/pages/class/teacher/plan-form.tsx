// Assigns the 16-week plan: one assignment a week, each of which can then be edited.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/teach";
import { describeClassError } from "../../../features/classes/errors";
import { formatDay } from "../../../features/classes/items";
import { lessonTitle } from "../../../features/lessons/chapters";
import { callAsMe } from "../../../platform/players/me";
import { addDays, isDate, today } from "../../../platform/puzzles/dates";
import { Button } from "../../../ui/controls/button";
import { useSubmission } from "../../../ui/controls/submission";
import { getViewLink, navigate } from "../navigation";
import type { TeachingProps } from "./context";
import { Input, Subview, toggleMember } from "./controls";
import { describeRequest } from "./item-requests";
import { listWeekItems, PLANS } from "./plans";

const WEEK_DAYS = 7;

export function PlanForm({ teaching }: TeachingProps): JSX.Element {
  const t = messages().plan;
  const { id, rules } = teaching.classroom;
  const plan = PLANS[rules];
  const [start, setStart] = useState(today());
  const [skipped, setSkipped] = useState<number[]>([]);
  const chosen = [...plan.keys()].filter((index) => !skipped.includes(index));
  const weeks = plan.map((week, index) => {
    const number = chosen.indexOf(index) + 1;
    const opens = addDays(isDate(start) ? start : today(), WEEK_DAYS * (number - 1));
    const topic = lessonTitle(week.lessons[0]);
    const title = number > 0 ? t.week({ number, topic }) : topic;
    return { title, opens, due: addDays(opens, WEEK_DAYS - 1), items: listWeekItems(week) };
  });
  const { busy, errorAlert, onSubmit } = useSubmission(async () => {
    // An equal body gives the same assignment, so a second try only adds the missing weeks.
    for (const index of chosen) {
      await callAsMe(`/classes/${id}/actions`, { body: { type: "assign", ...weeks[index] } });
    }
    navigate(getViewLink(id), "replace");
  }, describeClassError);
  return (
    <Subview teaching={teaching} tab="homework" title={t.heading}>
      <p>{t.description}</p>
      <form class="stack" onSubmit={onSubmit}>
        <Input label={t.start} type="date" value={start} onChange={setStart} />
        <ol class="card plan-weeks">
          {weeks.map(({ title, opens, due, items }, index) => (
            <li key={index}>
              <label>
                <input
                  type="checkbox"
                  checked={chosen.includes(index)}
                  onChange={() => setSkipped(toggleMember(skipped, index))}
                />
                <span>
                  <b>{title}</b>
                  {chosen.includes(index) && (
                    <small>{`${formatDay(opens)} – ${formatDay(due)}`}</small>
                  )}
                  <span class="muted">{items.map(describeRequest).join(" / ")}</span>
                </span>
              </label>
            </li>
          ))}
        </ol>
        {errorAlert}
        <div class="main-action sticky-action">
          <Button kind="primary" type="submit" disabled={busy || chosen.length === 0}>
            {t.assign({ count: chosen.length })}
          </Button>
        </div>
      </form>
    </Subview>
  );
}
