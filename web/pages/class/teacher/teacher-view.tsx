// The class as its teacher sees it: four tabs, and the views that open from them.
import "./teacher.css";
import "./print.css";
import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import homeworkMessages from "#locales/homework";
import messages from "#locales/teach";
import terms from "#locales/terms";
import { describeClassError } from "../../../features/classes/errors";
import type { TeacherClass } from "../../../features/classes/types";
import { pageLink } from "../../../platform/links";
import { callAsMe } from "../../../platform/players/me";
import { randomId } from "../../../platform/storage/section";
import { getParameter, getViewLink } from "../navigation";
import { BackLink } from "../parts";
import { useLive } from "../use-live";
import { AssignmentForm } from "./assignment-form";
import { AssignmentResultsView } from "./assignment-results";
import { Cards } from "./cards";
import type { ActionReply, Teaching, TeachingProps } from "./context";
import { HomeworkTab } from "./homework-tab";
import { LiveView } from "./live-view";
import { PlanForm } from "./plan-form";
import { PupilPage } from "./pupil-page";
import { PupilsTab } from "./pupils-tab";
import { HeadTeacherReport, ParentReports } from "./reports";
import { RoomTab } from "./room-tab";
import { TermTab } from "./term-tab";

const TABS = { homework: HomeworkTab, room: RoomTab, term: TermTab, pupils: PupilsTab };
type Tab = keyof typeof TABS;

const VIEWS: Record<string, ComponentType<TeachingProps>> = {
  assign: AssignmentForm,
  plan: PlanForm,
  results: AssignmentResultsView,
  pupil: PupilPage,
  live: LiveView,
  cards: Cards,
  report: HeadTeacherReport,
  parents: ParentReports,
};

function Tabs({ teaching }: TeachingProps): JSX.Element {
  const t = messages();
  const { id, title, rules, pupils } = teaching.classroom;
  const names = Object.keys(TABS) as Tab[];
  const current = names.find((name) => name === getParameter("tab")) ?? "homework";
  const Content = TABS[current];
  return (
    <div class="column wide stack">
      <div class="row page-heading">
        <div>
          <h1>
            <bdi>{title}</bdi>
          </h1>
          <p class="muted">
            {t.pupilCount({ count: pupils.length })} · {terms().rulesShort[rules]}
          </p>
        </div>
        <BackLink href={pageLink("/teach")}>{t.yourClasses}</BackLink>
      </div>
      <nav class="class-tabs" aria-label={title}>
        {names.map((tab) => (
          <a key={tab} href={getViewLink(id, { tab })} aria-current={tab === current && "page"}>
            {t.tabs[tab]}
          </a>
        ))}
      </nav>
      {teaching.live.error && (
        <p class="notice" role="status">
          {describeClassError(teaching.live.error)}
        </p>
      )}
      <Content teaching={teaching} />
    </div>
  );
}

export function TeacherView({ id }: { id: string }): JSX.Element {
  const live = useLive(id);
  const [classroom, setClassroom] = useState<TeacherClass>();
  const [error, setError] = useState<unknown>();
  const refresh = async () => {
    const fresh = await callAsMe<TeacherClass>(`/classes/${id}`);
    setClassroom((known) => (known && known.revision > fresh.revision ? known : fresh));
  };
  const revision = live.state?.revision ?? 0;
  useEffect(() => {
    if (!classroom || revision > classroom.revision) refresh().catch(setError);
  }, [revision, live.error]);
  if (!classroom) {
    return (
      <div class="column stack">
        <h1>{homeworkMessages().className}</h1>
        <p role="status">{error ? describeClassError(error) : homeworkMessages().loading}</p>
      </div>
    );
  }
  const teaching: Teaching = {
    classroom,
    live,
    async act(body, key = randomId(12)) {
      const reply = await callAsMe<ActionReply>(`/classes/${id}/actions`, { body, key });
      // The action is stored, and the stream brings its revision if this read fails.
      await refresh().catch(() => undefined);
      return reply;
    },
  };
  const name = getParameter("view") ?? "";
  const View = (Object.hasOwn(VIEWS, name) && VIEWS[name]) || Tabs;
  return <View key={getParameter("id")} teaching={teaching} />;
}
