// A lesson: its exercises in turn, then the way to the next one.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import course from "#locales/course";
import homeworkMessages from "#locales/homework";
import messages from "#locales/lessons";
import terms from "#locales/terms";
import {
  getHomeworkReturnLink,
  recordLessonExercise,
} from "../../features/classes/lesson-homework";
import { lessonsFor } from "../../features/lessons/chapters";
import { finishLesson } from "../../features/lessons/lessons.section";
import { getCourseLink, lessonLink } from "../../features/lessons/links";
import type { Lesson } from "../../features/lessons/types";
import { logTraining } from "../../platform/activity/training.section";
import type { Rules } from "../../platform/core/types";
import { pageLink, playLink } from "../../platform/links";
import { playSound } from "../../ui/board/sound";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { ExerciseView } from "./exercise-view";
import { loadExerciseIndex } from "./saved-position";

interface LessonProps {
  rules: Rules;
  lesson: Lesson;
}

function AfterLesson({ rules, lesson }: LessonProps): JSX.Element {
  const t = messages();
  const lessons = lessonsFor(rules);
  const next = lessons[lessons.indexOf(lesson) + 1];
  const homeworkLink = getHomeworkReturnLink();
  if (homeworkLink) {
    return (
      <Button kind="primary" href={homeworkLink}>
        {homeworkMessages().back}
      </Button>
    );
  }
  if (new URLSearchParams(location.search).get("from") === "today") {
    return (
      <Button kind="primary" href={pageLink("/today")}>
        {t.next}
      </Button>
    );
  }
  return (
    <Button kind="primary" href={next ? lessonLink(next.id) : playLink({ rules })}>
      {next ? t.nextLesson : t.playGame}
    </Button>
  );
}

export function LessonView({ rules, lesson }: LessonProps): JSX.Element | null {
  const t = messages();
  const [index, setIndex] = useState(loadExerciseIndex(lesson));
  const exercise = lesson.exercises[index];
  const { title, exercises } = course().lessons[lesson.id];
  const text = exercises[index];
  if (!exercise || !text) return null;
  const count = lesson.exercises.length;
  const isLast = index === count - 1;
  const homeworkLink = getHomeworkReturnLink();
  const backLabel = homeworkLink ? homeworkMessages().back : t.allLessons;

  const header = (
    <div class="lesson-header">
      <a
        class="icon-button"
        href={homeworkLink ?? getCourseLink(rules)}
        aria-label={backLabel}
        title={backLabel}
      >
        <Icon name="previous" />
      </a>
      <p>
        <strong>{title}</strong>
        <span class="muted">
          {terms().rulesShort[rules]}
          {count > 1 && ` · ${t.part({ number: index + 1, all: count })}`}
        </span>
      </p>
    </div>
  );
  const onward = isLast ? (
    <AfterLesson rules={rules} lesson={lesson} />
  ) : (
    <Button kind="primary" onClick={() => setIndex(index + 1)}>
      {t.next}
    </Button>
  );
  const recordSolved = (moves: readonly string[]) => {
    recordLessonExercise(lesson.id, index, moves);
    playSound("win");
    if (!isLast) return;
    finishLesson(rules, lesson.id);
    logTraining({ rules, kind: "lesson", item: lesson.id, score: 1 });
  };
  return (
    <ExerciseView
      key={index}
      {...{ rules, exercise, text, title, header, onward, isLast }}
      onSolved={recordSolved}
    />
  );
}
