// The live question or the race, for the projector.
import type { JSX } from "preact";
import homeworkMessages from "#locales/homework";
import messages from "#locales/teach";
import terms from "#locales/terms";
import { MarkDots } from "../../../features/classes/homework-list";
import { listMarks } from "../../../features/classes/marks";
import type { AssignmentResults, Question, Race } from "../../../features/classes/types";
import { turnOf } from "../../../platform/core/position";
import { BoardLayout } from "../../../ui/controls/board-layout";
import { RulesName } from "../../../ui/controls/rules-switch";
import { ChoiceList, CountedBoard, getQuestionArrows } from "../counted-board";
import { getViewLink, navigate } from "../navigation";
import { BackLink } from "../parts";
import { formatCountdown, useServerTime } from "../use-live";
import { getPupilName, type TeachingProps, useClassResource } from "./context";
import { Subview, WorkButton } from "./controls";

const RACE_REFRESH_MS = 1000;
/** The projector names only the leaders, so that nobody is shown as last. */
const LEADER_COUNT = 10;

function EndButton({ teaching, isPrimary }: TeachingProps & { isPrimary: boolean }): JSX.Element {
  const end = async () => {
    await teaching.act({ type: "end-activity" });
    navigate(getViewLink(teaching.classroom.id, { tab: "room" }), "replace");
  };
  return (
    <WorkButton kind={isPrimary ? undefined : "quiet"} icon="close" work={end}>
      {messages().live.end}
    </WorkButton>
  );
}

function QuestionProjector({
  teaching,
  question,
}: TeachingProps & { question: Question }): JSX.Element {
  const t = messages().live;
  const { id, title, rules, pupils } = teaching.classroom;
  const { fen, revealed, answerCount } = question;
  const header = (
    <>
      <BackLink href={getViewLink(id, { tab: "room" })}>{title}</BackLink>
      <RulesName rules={rules} />
    </>
  );
  const board = <CountedBoard rules={rules} fen={fen} arrows={getQuestionArrows(question)} />;
  return (
    <BoardLayout title={messages().room.question} header={header} board={board}>
      <p class="projector-text">
        {homeworkMessages().task.findMove({ side: terms().side[turnOf(fen)] })}
      </p>
      <div role="status">
        <p class="projector-text">{t.answered({ count: answerCount, total: pupils.length })}</p>
        <progress value={answerCount} max={pupils.length || 1} aria-hidden="true" />
      </div>
      {revealed ? (
        <ChoiceList rules={rules} question={question} />
      ) : (
        <WorkButton kind="primary" icon="eye" work={() => teaching.act({ type: "reveal" })}>
          {t.reveal}
        </WorkButton>
      )}
      <EndButton teaching={teaching} isPrimary={revealed} />
    </BoardLayout>
  );
}

function RaceProjector({ teaching, race }: TeachingProps & { race: Race }): JSX.Element {
  const t = messages().live;
  const now = useServerTime(teaching.live, race.endsAt);
  const path = `/assignments/${race.id}`;
  const results = useClassResource<AssignmentResults>(teaching, path, RACE_REFRESH_MS).value;
  const isOver = race.revealed || now > race.endsAt;
  const leaders = (results?.pupils ?? [])
    .map((pupil) => ({
      ...pupil,
      score: listMarks(pupil.marks).filter((mark) => mark === "c").length,
    }))
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score || one.updatedAt - other.updatedAt)
    .slice(0, LEADER_COUNT);
  const clock =
    now < race.startsAt
      ? Math.ceil((race.startsAt - now) / 1000)
      : formatCountdown(race.endsAt - now);
  return (
    <Subview teaching={teaching} tab="room" title={messages().room.race}>
      <p class="large-number" role="timer">
        {isOver ? homeworkMessages().live.raceOver : clock}
      </p>
      {leaders.length === 0 && <p class="muted">{t.noLeaders}</p>}
      <ol class="race-leaders">
        {leaders.map(({ id, marks, score }) => (
          <li key={id} class="card">
            <bdi>{getPupilName(teaching, id)}</bdi>
            <MarkDots marks={marks} />
            <b>{score}</b>
          </li>
        ))}
      </ol>
      <div class="row button-row">
        {!isOver && (
          <WorkButton icon="pause" work={() => teaching.act({ type: "reveal" })}>
            {t.stop}
          </WorkButton>
        )}
        <EndButton teaching={teaching} isPrimary={isOver} />
      </div>
    </Subview>
  );
}

export function LiveView({ teaching }: TeachingProps): JSX.Element {
  const activity = teaching.live.state?.activity;
  if (activity?.kind === "question")
    return <QuestionProjector teaching={teaching} question={activity} />;
  if (activity) return <RaceProjector teaching={teaching} race={activity} />;
  return (
    <Subview teaching={teaching} tab="room" title={messages().tabs.room}>
      <p>{messages().live.none}</p>
    </Subview>
  );
}
