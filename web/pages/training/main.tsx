// The day's exercises in turn: own mistakes, practice, the daily puzzle and an ending.
import "./training.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/training";
import { reviewRecentGames } from "../../features/progress/auto-review";
import { listMistakes } from "../../features/progress/mistakes.section";
import {
  DAILY_EXERCISE_COUNT,
  listExercisesDone,
  listTasksLeft,
  type Task,
} from "../../features/progress/plan";
import { listEntries, logTraining } from "../../platform/activity/training.section";
import type { Rules } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import { today } from "../../platform/puzzles/dates";
import { settings } from "../../platform/storage/settings.section";
import { RulesName } from "../../ui/controls/rules-switch";
import { mountPage } from "../../ui/shell/mount";
import { EndingExercise } from "./ending";
import { type ExerciseProps, StepMeter } from "./exercise";
import { Finish } from "./finish";
import { MistakeExercise } from "./mistake";
import { Placement } from "./placement";
import { PuzzleExercise } from "./puzzle";

const query = new URLSearchParams(location.search);

/** The exercise on the board. It stays there past midnight, and then counts for the new day. */
interface Step {
  task: Task | undefined;
  date: string;
  doneCount: number;
  /** Kinds of exercise that could not be loaded. Practice replaces them, or else the flow ends. */
  unavailable: Task["kind"][];
  key: number;
}

function planStep(rules: Rules, unavailable: Step["unavailable"], key: number): Step {
  const date = today();
  const doneCount = listExercisesDone(listEntries(rules), date).length;
  const tasks = listTasksLeft(rules, date);
  const candidates: Task[] = tasks.length > 0 ? [...tasks, { kind: "puzzle" }] : [];
  const task = candidates.find(({ kind }) => !unavailable.includes(kind));
  return { task, date, doneCount, unavailable, key };
}

function Training({ rules }: { rules: Rules }): JSX.Element {
  const t = messages();
  // The progress page and the after-game summary link to one mistake.
  const [single] = useState(() =>
    listMistakes(rules).find(({ id, position }) =>
      [id, position].includes(query.get("mistake") ?? ""),
    ),
  );
  const [step, setStep] = useState(() => planStep(rules, [], 0));
  useEffect(() => void reviewRecentGames(rules), []);
  const { date, doneCount, unavailable, key } = step;
  if (!step.task && date !== today()) setStep(planStep(rules, [], key + 1));
  const task: Task | undefined = single ? { kind: "mistake", mistake: single } : step.task;
  if (!task) return <Finish rules={rules} />;

  const advance = (unavailable: Step["unavailable"]) =>
    single ? location.assign(pageLink("/today")) : setStep(planStep(rules, unavailable, key + 1));
  const header = (
    <>
      {single ? (
        <b>{t.ownMistake}</b>
      ) : (
        <StepMeter index={date === today() ? doneCount : 0} count={DAILY_EXERCISE_COUNT} />
      )}
      <RulesName rules={rules} />
    </>
  );
  const props: ExerciseProps = {
    rules,
    seed: `${date} ${doneCount}`,
    header,
    onScore: (item, score) => logTraining({ rules, kind: task.kind, item, score }),
    onNext: () => advance(unavailable),
    onUnavailable: () => advance([...unavailable, task.kind]),
  };
  if (task.kind === "mistake") return <MistakeExercise key={key} {...props} {...task} />;
  if (task.kind === "ending") return <EndingExercise key={key} {...props} {...task} />;
  return <PuzzleExercise key={key} {...props} {...task} />;
}

function Page(): JSX.Element {
  const { rules } = settings();
  const View = query.has("placement") ? Placement : Training;
  return <View key={rules} rules={rules} />;
}

mountPage(Page, () => messages().title);
