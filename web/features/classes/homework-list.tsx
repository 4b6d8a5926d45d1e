// A pupil's open assignments as cards, for the top of a page.
import "./homework.css";
import type { JSX } from "preact";
import messages from "#locales/homework";
import { formatDate } from "../../platform/i18n/language";
import { pageLink } from "../../platform/links";
import { today } from "../../platform/puzzles/dates";
import { Icon } from "../../ui/controls/icon";
import { type Homework, useHomework } from "./homework";
import { enrollments } from "./homework.section";
import { countFinished, listMarks, MARK_NAMES } from "./marks";

export function describeDue(due: string): string {
  const t = messages();
  if (due === today()) return t.dueToday;
  const options = { weekday: "short", day: "numeric", month: "short", timeZone: "UTC" } as const;
  return (due < today() ? t.wasDue : t.due)({ date: formatDate(Date.parse(due), options) });
}

/** One dot for each item. Put the same facts in text beside it. */
export function MarkDots({ marks }: { marks: string }): JSX.Element {
  return (
    <span class="mark-dots" aria-hidden="true">
      {listMarks(marks).map((mark, index) => (
        <i key={index} class={`mark ${MARK_NAMES[mark]}`} />
      ))}
    </span>
  );
}

export function HomeworkCard({ homework }: { homework: Homework }): JSX.Element {
  const { title, due, marks, isComplete, href } = homework;
  const progress = messages().progress({ done: countFinished(marks), count: marks.length });
  return (
    <a class="card homework-card" href={href}>
      <Icon name={isComplete ? "check" : "learn"} />
      <span>
        <b>
          <bdi>{title}</bdi>
        </b>
        <span class="muted">{isComplete ? progress : `${describeDue(due)} · ${progress}`}</span>
        <MarkDots marks={marks} />
      </span>
      <Icon name="next" />
    </a>
  );
}

/** Renders nothing for a player who is in no class. */
export function HomeworkList(): JSX.Element | null {
  const t = messages();
  const open = useHomework();
  if (enrollments.isEmpty()) return null;
  return (
    <section class="homework-list" aria-label={t.heading}>
      {open.length > 0 && <h2>{t.heading}</h2>}
      {open.map((homework) => (
        <HomeworkCard key={homework.id} homework={homework} />
      ))}
      {enrollments.get().map(({ id, title }) => (
        <a key={id} href={pageLink(`/c/${id}`)}>
          {t.openClass({ title })}
        </a>
      ))}
    </section>
  );
}
