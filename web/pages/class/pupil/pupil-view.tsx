// The class as a pupil sees it: what is happening in the room, then homework.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/homework";
import terms from "#locales/terms";
import { describeClassError } from "../../../features/classes/errors";
import { listHomework, syncHomework, useHomeworkSync } from "../../../features/classes/homework";
import { pendingAttempts } from "../../../features/classes/homework.section";
import { HomeworkCard } from "../../../features/classes/homework-list";
import type { PupilClass } from "../../../features/classes/types";
import { pageLink } from "../../../platform/links";
import { callAsMe } from "../../../platform/players/me";
import { today } from "../../../platform/puzzles/dates";
import { randomId } from "../../../platform/storage/section";
import { TabValue } from "../../../platform/storage/tab";
import { Button } from "../../../ui/controls/button";
import { Confirm, Dialog } from "../../../ui/controls/dialog";
import { notify } from "../../../ui/shell/notices";
import { CardForm, ProfileButtons } from "../join";
import { getParameter } from "../navigation";
import { describeOwnGame } from "../parts";
import { useLive } from "../use-live";
import { AssignmentView } from "./assignment-view";
import { QuestionView, RaceView } from "./live-views";
import { useOfflineCopy } from "./use-offline-copy";

/** The id of the question or race that the pupil has closed. */
const dismissedActivity = new TabValue<string>("dismissed-activity");

function TodaysGame({ enrollment }: { enrollment: PupilClass }): JSX.Element | null {
  const t = messages().game;
  const game = enrollment.games.filter(({ date }) => date === today()).at(-1);
  if (!game) return null;
  const side = terms().side[game.black.id === enrollment.you.id ? "black" : "red"];
  return (
    <section class="card stack highlight">
      <div>
        <h2>{describeOwnGame(game, enrollment.you.id)}</h2>
        {game.red && <p>{t.seat({ round: game.round, board: game.board, side })}</p>}
      </div>
      {game.room && !game.result && (
        <Button kind="primary" icon="play" href={pageLink(`/r/${game.room}`)}>
          {t.play}
        </Button>
      )}
    </section>
  );
}

function LeaveButton({ enrollment }: { enrollment: PupilClass }): JSX.Element {
  const t = messages().leave;
  const [isAsking, setAsking] = useState(false);
  const leave = async () => {
    await syncHomework();
    const call = { body: { type: "leave" }, key: randomId(12) };
    await callAsMe(`/classes/${enrollment.id}/actions`, call);
    await syncHomework();
    location.assign(pageLink("/me"));
  };
  return (
    <>
      <Button kind="quiet" onClick={() => setAsking(true)}>
        {t.action}
      </Button>
      {isAsking && (
        <Confirm
          title={t.action}
          action={t.action}
          onConfirm={() => leave().catch((error) => notify(describeClassError(error)))}
          onClose={() => setAsking(false)}
        >
          {t.warning}
        </Confirm>
      )}
    </>
  );
}

interface HomeProps {
  enrollment: PupilClass;
  isOffline: boolean;
  /** Given while a question or race is open but dismissed. */
  onOpenActivity: (() => void) | undefined;
}

function Home({ enrollment, isOffline, onOpenActivity }: HomeProps): JSX.Element {
  const t = messages();
  const [isSwitching, setSwitching] = useState(false);
  const homework = listHomework(enrollment);
  const open = homework.filter(({ isComplete }) => !isComplete);
  const complete = homework.filter(({ isComplete }) => isComplete).reverse();
  return (
    <div class="column stack">
      <div class="row page-heading">
        <div>
          <h1>
            <bdi>{enrollment.you.name}</bdi>
          </h1>
          <p class="muted">
            <bdi>{enrollment.title}</bdi> · {terms().rulesShort[enrollment.rules]}
          </p>
        </div>
        <Button icon="friend" onClick={() => setSwitching(true)}>
          {t.changePupil}
        </Button>
      </div>
      {isOffline && (
        <p class="notice" role="status">
          {pendingAttempts.isEmpty() ? t.offline : t.queued}
        </p>
      )}
      {onOpenActivity && (
        <Button kind="primary" icon="eye" onClick={onOpenActivity}>
          {t.live.open}
        </Button>
      )}
      <TodaysGame enrollment={enrollment} />
      <section class="homework-list">
        <h2>{t.heading}</h2>
        {open.map((each) => (
          <HomeworkCard key={each.id} homework={each} />
        ))}
        {open.length === 0 && (
          <div class="card stack">
            <p>{complete.length > 0 ? t.allFinished : t.noneYet}</p>
            <Button icon="puzzle" href={pageLink("/puzzle", { rules: enrollment.rules })}>
              {t.dailyPuzzle}
            </Button>
          </div>
        )}
      </section>
      {complete.length > 0 && (
        <section class="homework-list">
          <h2>{t.finished}</h2>
          {complete.map((each) => (
            <HomeworkCard key={each.id} homework={each} />
          ))}
        </section>
      )}
      <details>
        <summary class="muted">{t.more}</summary>
        <LeaveButton enrollment={enrollment} />
      </details>
      {isSwitching && (
        <Dialog title={t.changePupil} onClose={() => setSwitching(false)}>
          <ProfileButtons />
          <CardForm />
        </Dialog>
      )}
    </div>
  );
}

export function PupilView({ enrollment }: { enrollment: PupilClass }): JSX.Element {
  const live = useLive(enrollment.id);
  const { revision = 0, activity } = live.state ?? {};
  // A stream that is refused means that the pupil has left the class, which a sync finds out.
  const sync = useHomeworkSync(live.error?.status === 404);
  useEffect(() => {
    if (revision > enrollment.revision) void syncHomework();
  }, [revision]);
  useOfflineCopy(enrollment);
  const [dismissed, setDismissed] = useState(dismissedActivity.get());
  const dismiss = (id: string | undefined) => {
    dismissedActivity.set(id);
    setDismissed(id);
  };

  if (activity && activity.id !== dismissed) {
    const props = { enrollment, live, onClose: () => dismiss(activity.id) };
    return activity.kind === "question" ? (
      <QuestionView key={activity.id} {...props} question={activity} />
    ) : (
      <RaceView key={activity.id} {...props} race={activity} />
    );
  }
  const homework = listHomework(enrollment).find(({ id }) => id === getParameter("assignment"));
  if (homework) return <AssignmentView enrollment={enrollment} homework={homework} />;
  return (
    <Home
      enrollment={enrollment}
      isOffline={sync.error !== undefined}
      onOpenActivity={activity ? () => dismiss(undefined) : undefined}
    />
  );
}
