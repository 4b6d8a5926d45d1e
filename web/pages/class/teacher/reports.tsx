// The printed reports: one for the head teacher, and a page for each pupil's parents.
import type { ComponentChildren, JSX } from "preact";
import messages from "#locales/teach";
import terms from "#locales/terms";
import themeMessages from "#locales/themes";
import { formatDay } from "../../../features/classes/items";
import { countFinished } from "../../../features/classes/marks";
import type { PupilReport, Report, Season, ThemeRecord } from "../../../features/classes/types";
import { today } from "../../../platform/puzzles/dates";
import { getParameter } from "../navigation";
import { type Teaching, type TeachingProps, useClassResource } from "./context";
import { Pending, Subview } from "./controls";
import { hasOpened } from "./homework-tab";
import { countAttendance, countHomework, formatPoints } from "./season";

/** So that a pupil's report fits one page. */
const MAX_LISTED_ASSIGNMENTS = 16;
const MAX_LISTED_THEMES = 5;

function Figures({
  figures,
}: {
  figures: ([label: string, value: string | number] | false)[];
}): JSX.Element {
  return (
    <dl class="figures">
      {figures.map(
        (figure) =>
          figure && (
            <div key={figure[0]}>
              <dt>{figure[0]}</dt>
              <dd>{figure[1]}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** Only the themes with enough tries for a rate, the strongest first. */
function ThemeBars({
  records,
  max,
}: {
  records: ThemeRecord[];
  max?: number | undefined;
}): JSX.Element {
  const t = messages().report;
  const rated = records
    .flatMap(({ percent, ...rest }) => (percent === null ? [] : [{ percent, ...rest }]))
    .sort((one, other) => other.percent - one.percent)
    .slice(0, max);
  return (
    <div>
      <h3>{t.themes}</h3>
      {rated.length === 0 && <p class="muted">{t.tooFew}</p>}
      <ul class="theme-bars">
        {rated.map(({ theme, percent, clean, tries }) => (
          <li key={theme}>
            {themeMessages().theme[theme].name}
            <progress value={percent} max={100} aria-hidden="true" />
            <span>{`${percent}% (${clean}/${tries})`}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

interface SummaryProps extends TeachingProps {
  report: Report;
  results: PupilReport;
  season?: Season;
}

export function PupilSummary({ teaching, report, results, season }: SummaryProps): JSX.Element {
  const t = messages().columns;
  const { done, total } = countHomework(teaching.classroom, report, results);
  const row = season?.table.find(({ id }) => id === results.id);
  const hasGames = row !== undefined && row.wins + row.draws + row.losses > 0;
  return (
    <>
      <Figures
        figures={[
          total > 0 && [t.homework, `${done}/${total}`],
          results.attempts > 0 && [t.solved, results.solved],
          !season && results.rating !== null && [t.rating, results.rating],
          season !== undefined &&
            season.meetings.length > 0 && [
              t.attendance,
              `${countAttendance(season, results.id)}/${season.meetings.length}`,
            ],
          hasGames && [t.record, `${row.wins}–${row.draws}–${row.losses}`],
        ]}
      />
      <ThemeBars records={results.themes} max={season && MAX_LISTED_THEMES} />
    </>
  );
}

function Sheet(props: TeachingProps & { title: string; children: ComponentChildren }): JSX.Element {
  const { title, rules } = props.teaching.classroom;
  return (
    <article class="report-sheet">
      <header>
        <h2>
          <bdi>{props.title}</bdi>
        </h2>
        <p>
          <bdi>{title}</bdi> · {terms().rules[rules]} ·{" "}
          {formatDay(today(), { month: "long", year: "numeric" })}
        </p>
      </header>
      {props.children}
      <p class="signature">{messages().report.signature}</p>
    </article>
  );
}

function useTermData(teaching: Teaching): {
  data?: { report: Report; season: Season };
  error: unknown;
} {
  const report = useClassResource<Report>(teaching, "/report");
  const season = useClassResource<Season>(teaching, "/season");
  const error = report.error ?? season.error;
  return report.value && season.value
    ? { data: { report: report.value, season: season.value }, error }
    : { error };
}

function ClassSheet({
  teaching,
  report,
  season,
}: TeachingProps & { report: Report; season: Season }): JSX.Element {
  const t = messages();
  const { classroom } = teaching;
  const rows = report.pupils.map((pupil) => ({
    ...pupil,
    homework: countHomework(classroom, report, pupil),
    attended: countAttendance(season, pupil.id),
    standing: season.table.find(({ id }) => id === pupil.id),
  }));
  const sum = (getValue: (row: (typeof rows)[number]) => number) =>
    rows.reduce((total, row) => total + getValue(row), 0);
  const formatPercent = (part: number, whole: number) => `${Math.round((100 * part) / whole)}%`;
  const meetingCount = season.meetings.length;
  const assignedCount = sum((row) => row.homework.total);
  const { attendance, homework, solved, record, points } = t.columns;
  return (
    <Sheet teaching={teaching} title={t.report.title}>
      <Figures
        figures={[
          [t.tabs.pupils, rows.length],
          meetingCount > 0 && [t.report.meetings, meetingCount],
          meetingCount * rows.length > 0 && [
            attendance,
            formatPercent(
              sum((row) => row.attended),
              meetingCount * rows.length,
            ),
          ],
          assignedCount > 0 && [
            homework,
            formatPercent(
              sum((row) => row.homework.done),
              assignedCount,
            ),
          ],
          sum((row) => row.attempts) > 0 && [solved, sum((row) => row.solved)],
        ]}
      />
      <ThemeBars records={report.themes} />
      <table class="report-table">
        <thead>
          <tr>
            {[t.pupil, attendance, homework, solved, record, points].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              <th scope="row">
                <bdi>{row.name}</bdi>
              </th>
              <td>{`${row.attended}/${meetingCount}`}</td>
              <td>{row.homework.total > 0 && `${row.homework.done}/${row.homework.total}`}</td>
              <td>{row.solved}</td>
              <td>
                {row.standing &&
                  `${row.standing.wins}–${row.standing.draws}–${row.standing.losses}`}
              </td>
              <td>{formatPoints(row.standing?.halfPoints ?? 0)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Sheet>
  );
}

export function HeadTeacherReport({ teaching }: TeachingProps): JSX.Element {
  const { data, error } = useTermData(teaching);
  return (
    <Subview teaching={teaching} tab="term" title={messages().report.heading} isPrintable>
      {data ? <ClassSheet teaching={teaching} {...data} /> : <Pending error={error} />}
    </Subview>
  );
}

function ParentSheet(props: Required<SummaryProps>): JSX.Element {
  const t = messages();
  const { teaching, report, results } = props;
  const assignments = teaching.classroom.assignments
    .filter(hasOpened)
    .flatMap((assignment) => {
      const marks = results.marks[report.assignments.indexOf(assignment.id)];
      return marks ? [{ ...assignment, marks }] : [];
    })
    .slice(-MAX_LISTED_ASSIGNMENTS);
  return (
    <Sheet teaching={teaching} title={results.name}>
      <p>{t.report.forParents}</p>
      <PupilSummary {...props} />
      {assignments.length > 0 && (
        <table class="report-table">
          <thead>
            <tr>
              <th scope="col">{t.report.recentHomework}</th>
              <th scope="col">{t.form.due}</th>
              <th scope="col">{t.report.itemsDone}</th>
            </tr>
          </thead>
          <tbody>
            {assignments.map(({ id, title, due, marks }) => (
              <tr key={id}>
                <th scope="row">
                  <bdi>{title}</bdi>
                </th>
                <td>{formatDay(due)}</td>
                <td>{`${countFinished(marks)}/${marks.length}`}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="comment-lines">{t.report.comment}</p>
    </Sheet>
  );
}

export function ParentReports({ teaching }: TeachingProps): JSX.Element {
  const { data, error } = useTermData(teaching);
  const only = getParameter("id");
  return (
    <Subview teaching={teaching} tab="term" title={messages().report.parents} isPrintable>
      {!data && <Pending error={error} />}
      {data?.report.pupils
        .filter(({ id }) => id === (only ?? id))
        .map((results) => (
          <ParentSheet key={results.id} {...{ teaching, results }} {...data} />
        ))}
    </Subview>
  );
}
