// Setting homework, and the grids of pupils by assignment and by theme.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import homeworkMessages from "#locales/homework";
import messages from "#locales/teach";
import themeMessages from "#locales/themes";
import { formatDay } from "../../../features/classes/items";
import { countFinished, isStarted, listMarks } from "../../../features/classes/marks";
import type { Report, TeacherAssignment, ThemeRecord } from "../../../features/classes/types";
import { addDays, today } from "../../../platform/puzzles/dates";
import { THEMES } from "../../../platform/puzzles/types";
import { Button } from "../../../ui/controls/button";
import { Choice } from "../../../ui/controls/choice";
import { Way } from "../../../ui/controls/way";
import { notify } from "../../../ui/shell/notices";
import { getViewLink } from "../navigation";
import { type TeachingProps, useClassResource } from "./context";
import { Pending, ScrollingTable, WorkButton } from "./controls";

const REFRESH_MS = 5000;
const OWN_LEVEL_COUNT = 6;
const DAYS_TO_DUE = 7;
/** More columns than this are shown only on request, since 200 rows of them are slow to draw. */
const RECENT_COLUMN_COUNT = 16;
const STRONG_PERCENT = 70;
const WEAK_PERCENT = 40;

export function hasOpened({ opens }: TeacherAssignment): boolean {
  return opens === null || opens <= today();
}

function MarksCell({ marks }: { marks: string | null | undefined }): JSX.Element {
  const t = messages().grid;
  if (typeof marks !== "string") return <td aria-label={t.notAssigned} />;
  if (!isStarted(marks)) return <td class="cell-empty">{t.notStartedMark}</td>;
  const finished = countFinished(marks);
  const shown = listMarks(marks).filter((mark) => mark === "s").length;
  return (
    <td class={finished === marks.length ? "cell-good" : "cell-partial"}>
      {finished}/{marks.length}
      {shown > 0 && <small> {t.shown({ count: shown })}</small>}
    </td>
  );
}

interface GridProps extends TeachingProps {
  report: Report;
}

function PupilHeading(props: { classId: string; id: string; name: string }): JSX.Element {
  return (
    <th scope="row">
      <a href={getViewLink(props.classId, { view: "pupil", id: props.id })}>
        <bdi>{props.name}</bdi>
      </a>
    </th>
  );
}

function AssignmentGrid({ teaching: { classroom }, report }: GridProps): JSX.Element {
  const t = messages();
  const [showsAll, setShowsAll] = useState(false);
  const opened = classroom.assignments.filter(hasOpened).reverse();
  const columns = opened
    .slice(0, showsAll ? undefined : RECENT_COLUMN_COUNT)
    .map((assignment) => ({ ...assignment, index: report.assignments.indexOf(assignment.id) }));
  return (
    <>
      <ScrollingTable label={t.grid.views.assignments}>
        <thead>
          <tr>
            <th scope="col">{t.pupil}</th>
            {columns.map(({ id, title, due }) => (
              <th key={id} scope="col">
                <a href={getViewLink(classroom.id, { view: "results", id })}>
                  <bdi>{title}</bdi>
                </a>
                <small>{formatDay(due)}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {report.pupils.map(({ id, name, marks }) => (
            <tr key={id}>
              <PupilHeading classId={classroom.id} id={id} name={name} />
              {columns.map((column) => (
                <MarksCell key={column.id} marks={marks[column.index]} />
              ))}
            </tr>
          ))}
        </tbody>
      </ScrollingTable>
      <p class="muted">{t.grid.assignmentsNote}</p>
      {columns.length < opened.length && (
        <Button onClick={() => setShowsAll(true)}>
          {t.grid.showAll({ count: opened.length })}
        </Button>
      )}
    </>
  );
}

export function ThemeCell({ record }: { record: ThemeRecord | undefined }): JSX.Element {
  if (!record) return <td class="cell-empty">{messages().grid.notStartedMark}</td>;
  const { clean, tries, percent } = record;
  if (percent === null) return <td class="cell-empty">{`${clean}/${tries}`}</td>;
  const tone = percent >= STRONG_PERCENT ? "good" : percent >= WEAK_PERCENT ? "partial" : "weak";
  return (
    <td class={`cell-${tone}`}>
      {percent}% <small>{`${clean}/${tries}`}</small>
    </td>
  );
}

function ThemeGrid({ teaching: { classroom }, report }: GridProps): JSX.Element {
  const t = messages();
  const themes = THEMES.filter((theme) => report.themes.some((each) => each.theme === theme));
  if (themes.length === 0) return <p class="card">{t.grid.noThemes}</p>;
  const renderCells = (records: ThemeRecord[]) =>
    themes.map((theme) => (
      <ThemeCell key={theme} record={records.find((each) => each.theme === theme)} />
    ));
  return (
    <>
      <ScrollingTable label={t.grid.views.themes}>
        <thead>
          <tr>
            <th scope="col">{t.pupil}</th>
            {themes.map((theme) => (
              <th key={theme} scope="col">
                {themeMessages().theme[theme].name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr class="total-row">
            <th scope="row">{t.wholeClass}</th>
            {renderCells(report.themes)}
          </tr>
          {report.pupils.map(({ id, name, themes: records }) => (
            <tr key={id}>
              <PupilHeading classId={classroom.id} id={id} name={name} />
              {renderCells(records)}
            </tr>
          ))}
        </tbody>
      </ScrollingTable>
      <p class="muted">{t.grid.themesNote}</p>
    </>
  );
}

export function HomeworkTab({ teaching }: TeachingProps): JSX.Element {
  const t = messages();
  const { classroom, act } = teaching;
  const { value: report, error } = useClassResource<Report>(teaching, "/report", REFRESH_MS);
  const [view, setView] = useState<"assignments" | "themes">("assignments");
  const upcoming = classroom.assignments.filter((assignment) => !hasOpened(assignment));
  const Grid = view === "themes" ? ThemeGrid : AssignmentGrid;
  const assignOwnLevel = async () => {
    const due = addDays(today(), DAYS_TO_DUE);
    const title = t.ownLevelTitle({ date: formatDay(today()) });
    await act({ type: "assign", title, due, items: [{ ownLevel: OWN_LEVEL_COUNT }] });
    notify(t.assigned({ date: formatDay(due) }));
  };
  return (
    <>
      {!classroom.pupils.some(({ signedIn }) => signedIn) && (
        <div class="notice row page-heading">
          {t.cards.first}
          <Button href={getViewLink(classroom.id, { view: "cards" })}>{t.cards.print}</Button>
        </div>
      )}
      <div class="row button-row">
        <Button kind="primary" icon="plus" href={getViewLink(classroom.id, { view: "assign" })}>
          {t.form.create}
        </Button>
        <WorkButton icon="puzzle" work={assignOwnLevel}>
          {t.assignOwnLevel}
        </WorkButton>
        <Button icon="calendar" href={getViewLink(classroom.id, { view: "plan" })}>
          {t.plan.heading}
        </Button>
      </div>
      {upcoming.length === classroom.assignments.length ? (
        <p class="card">{t.grid.empty}</p>
      ) : (
        <>
          <Choice label={t.grid.label} options={t.grid.views} value={view} onChange={setView} />
          {report ? <Grid teaching={teaching} report={report} /> : <Pending error={error} />}
        </>
      )}
      {upcoming.length > 0 && (
        <section class="homework-list">
          <h2>{t.upcoming}</h2>
          <ul class="card link-list">
            {upcoming.map(({ id, title, opens, due }) => (
              <Way
                key={id}
                icon="calendar"
                title={title}
                text={`${t.opensOn({ date: formatDay(opens ?? due) })} · ${homeworkMessages().due({ date: formatDay(due) })}`}
                href={getViewLink(classroom.id, { view: "assign", id })}
              />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
