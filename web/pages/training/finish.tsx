// The end of the day's exercises: how they went, the streak, and the next goal.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import todayMessages from "#locales/today";
import messages from "#locales/training";
import { NewBadge } from "../../features/progress/badge-views";
import { listGoals } from "../../features/progress/goals";
import { getLevelToPlay } from "../../features/progress/ladder";
import { DAILY_EXERCISE_COUNT, listExercisesDone } from "../../features/progress/plan";
import { Week } from "../../features/progress/week";
import { listEntries } from "../../platform/activity/training.section";
import type { Rules } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import { today } from "../../platform/puzzles/dates";
import { settings } from "../../platform/storage/settings.section";
import { Confetti } from "../../ui/art/confetti";
import { Face } from "../../ui/art/face";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";

export function Finish({ rules }: { rules: Rules }): JSX.Element {
  const t = messages();
  const done = listExercisesDone(listEntries(rules), today());
  const complete = done.length >= DAILY_EXERCISE_COUNT;
  const clean = done.filter(({ score }) => score === 1).length;
  const next = listGoals(rules).find((goal) => !goal.done && goal.kind !== "exercises");
  useEffect(() => scrollTo(0, 0), []);
  return (
    <div class="column stack training-finish">
      <header class="hero">
        {settings().playful && <Face level={getLevelToPlay(rules)} mood="happy" />}
        <h1>{complete ? t.wellDone : t.heading}</h1>
        <Week />
        {complete && <Confetti />}
      </header>
      <div class="training-stars" aria-hidden="true">
        {done.slice(0, DAILY_EXERCISE_COUNT).map(({ id, score }) => (
          <Icon key={id} name={score === 1 ? "star" : "check"} />
        ))}
      </div>
      <p role="status">{complete ? t.finished({ clean, count: done.length }) : t.notLoaded}</p>
      <div class="big-action">
        <Button kind="primary" icon="start" href={next?.href ?? pageLink("/today")}>
          {next?.action ?? todayMessages().heading}
        </Button>
      </div>
      <NewBadge />
      <Button kind="quiet" href={pageLink("/puzzle", { practice: "all" })}>
        {t.morePuzzles}
      </Button>
    </div>
  );
}
