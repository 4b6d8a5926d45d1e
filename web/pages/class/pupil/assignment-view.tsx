// One assignment: its list of items, or one item on the board.
import type { JSX } from "preact";
import messages from "#locales/homework";
import { type Homework, recordAttempt } from "../../../features/classes/homework";
import { pendingAttempts } from "../../../features/classes/homework.section";
import { describeDue } from "../../../features/classes/homework-list";
import { describeItem, getTask, loadBankPuzzle } from "../../../features/classes/items";
import {
  countFinished,
  isFinishedMark,
  listMarks,
  MARK_NAMES,
} from "../../../features/classes/marks";
import type { Mark, PupilClass, Task } from "../../../features/classes/types";
import { Step } from "../../../features/progress/next-steps";
import { PuzzleSession } from "../../../features/puzzles/puzzle-session";
import { Waiting } from "../../../features/puzzles/waiting";
import type { Rules } from "../../../platform/core/types";
import { pageLink, playLink } from "../../../platform/links";
import { useLoaded } from "../../../platform/use-loaded";
import { Button } from "../../../ui/controls/button";
import { Icon, type IconName } from "../../../ui/controls/icon";
import { RulesName } from "../../../ui/controls/rules-switch";
import { getParameter, getViewLink, navigate } from "../navigation";
import { BackLink } from "../parts";
import { type BoardTask, TaskBoard, type TaskBoardProps } from "./task-board";

const MARK_ICONS: Partial<Record<Mark, IconName>> = { c: "star", h: "check", s: "eye" };
const TASK_ICONS: Record<Task["kind"], IconName> = {
  puzzle: "puzzle",
  problem: "puzzle",
  ending: "trophy",
  lesson: "learn",
  level: "play",
};

function isBoardTask(task: Task | undefined): task is BoardTask {
  return task !== undefined && "fen" in task;
}

function getItemLink(homework: Homework, index: number, rules: Rules): string {
  const task = getTask(homework.items[index], homework.band);
  const assignment = homework.id;
  if (task?.kind === "lesson") return pageLink("/learn/lessons", { id: task.lesson, assignment });
  if (task?.kind === "level") return playLink({ rules, level: task.level });
  return getViewLink(homework.classId, { assignment, item: index + 1 });
}

/** A puzzle that is still in the bank gets the explanations of the puzzle page. */
function ItemBoard(props: TaskBoardProps): JSX.Element {
  const { rules, task } = props;
  const { value, retry } = useLoaded(
    async () => ({ puzzle: task.kind === "puzzle" && (await loadBankPuzzle(rules, task)) }),
    [],
  );
  if (value?.puzzle) return <PuzzleSession {...props} puzzle={value.puzzle} />;
  return value || retry ? <TaskBoard {...props} /> : <Waiting header={props.header} />;
}

interface AssignmentProps {
  enrollment: PupilClass;
  homework: Homework;
}

export function AssignmentView({ enrollment, homework }: AssignmentProps): JSX.Element {
  const t = messages();
  const { rules } = enrollment;
  const { title, items, band, isComplete } = homework;
  const marks = listMarks(homework.marks);
  const index = Number(getParameter("item")) - 1;
  const task = getTask(items[index], band);
  if (isBoardTask(task)) {
    const next = marks.findIndex((mark, each) => each > index && !isFinishedMark(mark));
    const staysOnBoard = isBoardTask(getTask(items[next], band));
    return (
      <ItemBoard
        key={`${homework.version} ${index}`}
        {...{ rules, task, title }}
        caption={t.itemOf({ number: index + 1, count: items.length })}
        header={
          <>
            <BackLink href={homework.href}>{title}</BackLink>
            <RulesName rules={rules} />
          </>
        }
        onAttempt={(attempt) => recordAttempt(homework, index, attempt)}
        onNext={() =>
          navigate(staysOnBoard ? getItemLink(homework, next, rules) : homework.href, "replace")
        }
      />
    );
  }

  const done = countFinished(homework.marks);
  const firstOpen = marks.findIndex((mark) => !isFinishedMark(mark));
  const isQueued = pendingAttempts.get().some(({ assignment }) => assignment === homework.id);
  return (
    <div class="column stack">
      <div class="row page-heading">
        <BackLink href={getViewLink(enrollment.id)}>{enrollment.you.name}</BackLink>
        <RulesName rules={rules} />
      </div>
      <div>
        <h1>
          <bdi>{title}</bdi>
        </h1>
        <p class="muted">
          {describeDue(homework.due)} · {t.progress({ done, count: items.length })}
        </p>
        <progress value={done} max={items.length} aria-label={title} />
      </div>
      {isComplete ? (
        <div class="card homework-complete" role="status">
          <Icon name="trophy" />
          <h2>{t.complete}</h2>
          <p>{isQueued ? t.queued : t.delivered}</p>
        </div>
      ) : (
        <div class="main-action">
          <Button kind="primary" href={getItemLink(homework, firstOpen, rules)}>
            {done > 0 ? t.resume : t.start}
          </Button>
        </div>
      )}
      <div class="steps">
        {marks.map((mark, each) => {
          const item = getTask(items[each], band);
          return (
            item && (
              <Step
                key={each}
                href={getItemLink(homework, each, rules)}
                picture={<Icon name={MARK_ICONS[mark] ?? TASK_ICONS[item.kind]} />}
                title={`${each + 1}. ${describeItem(item, true)}`}
                detail={
                  mark === "c" && item.kind === "lesson" ? t.finished : t.mark[MARK_NAMES[mark]]
                }
              />
            )
          );
        })}
      </div>
    </div>
  );
}
