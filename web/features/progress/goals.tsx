// The day's three goals: the exercises, a lesson and a game.
import "./progress.css";
import type { JSX } from "preact";
import messages from "#locales/today";
import { listEntries } from "../../platform/activity/training.section";
import { isFullGame } from "../../platform/activity/work-days";
import type { Rules } from "../../platform/core/types";
import { characterName } from "../../platform/i18n/levels";
import { pageLink, playLink } from "../../platform/links";
import { dateOfDay, dayNumber, localDay, momentAt, today } from "../../platform/puzzles/dates";
import { pastGames } from "../../platform/storage/games.section";
import { Face } from "../../ui/art/face";
import { Icon } from "../../ui/controls/icon";
import { findLesson, lessonsFor, lessonTitle } from "../lessons/chapters";
import { getLevelToPlay } from "./ladder";
import { buildPath, findNextStop } from "./path";
import { DAILY_EXERCISE_COUNT, listExercisesDone } from "./plan";

export interface DailyGoal {
  kind: "exercises" | "lesson" | "game";
  done: boolean;
  href: string;
  image: JSX.Element;
  title: string;
  detail: string;
  /** The label of the button that starts it. */
  action: string;
}

/** The next lesson on the path. Once all are done, they come round again by date. */
function chooseLesson(rules: Rules, date: string): string {
  const stop = findNextStop(rules, buildPath(rules), ({ kind }) => kind === "lesson");
  const lessons = lessonsFor(rules);
  return stop?.kind === "lesson" ? stop.id : (lessons[dayNumber(date) % lessons.length]?.id ?? "");
}

export function listGoals(rules: Rules): DailyGoal[] {
  const t = messages();
  const date = today();
  const log = listEntries(rules);
  const doneCount = Math.min(listExercisesDone(log, date).length, DAILY_EXERCISE_COUNT);
  const learned = log.find((entry) => entry.kind === "lesson" && entry.date === date)?.item;
  const lesson = findLesson(learned ?? chooseLesson(rules, date))?.lesson.id ?? "move";
  const played = pastGames().some(
    (game) => isFullGame(game) && dateOfDay(localDay(momentAt(game.time))) === date,
  );
  const level = getLevelToPlay(rules);
  const name = characterName(level);
  return [
    {
      kind: "exercises",
      done: doneCount === DAILY_EXERCISE_COUNT,
      href: pageLink("/training"),
      image: <Icon name="puzzle" />,
      title: t.exercises({ count: DAILY_EXERCISE_COUNT }),
      detail: doneCount > 0 ? `${doneCount} / ${DAILY_EXERCISE_COUNT}` : t.exercisesDetail,
      action: doneCount > 0 ? t.continueExercises : t.startExercises,
    },
    {
      kind: "lesson",
      done: learned !== undefined,
      href: pageLink("/learn/lessons", { id: lesson, from: "today" }),
      image: <Icon name="learn" />,
      title: t.lesson,
      detail: lessonTitle(lesson),
      action: t.startLesson,
    },
    {
      kind: "game",
      done: played,
      href: playLink({ rules, level }),
      image: <Face level={level} />,
      title: t.game,
      detail: played ? t.gamePlayed : t.gameDetail({ name }),
      action: t.startGame({ name }),
    },
  ];
}

export function GoalList({ goals }: { goals: readonly DailyGoal[] }): JSX.Element {
  return (
    <ul class="goals" aria-label={messages().goals}>
      {goals.map(({ kind, done, href, image, title, detail }) => (
        <li key={kind}>
          <a class={done ? "goal done" : "goal"} href={href}>
            <span class={`token ${kind}`}>{image}</span>
            <span class="goal-text">
              <b>{title}</b> <span class="muted">{detail}</span>
            </span>
            <span class="goal-check">
              {done && <Icon name="check" />}
              {done && <span class="visually-hidden">{messages().done}</span>}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
