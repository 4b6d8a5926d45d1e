import "../../features/lessons/learn-tabs.css";
import "./lessons.css";
import type { JSX } from "preact";
import messages from "#locales/lessons";
import { findLesson, lessonTitle } from "../../features/lessons/chapters";
import { mountPage } from "../../ui/shell/mount";
import { LessonView } from "./lesson-view";
import { PathView } from "./path-view";

const asked = new URLSearchParams(location.search).get("id");
const found = findLesson(asked);

function Page(): JSX.Element {
  if (found) return <LessonView {...found} />;
  return <PathView notice={asked ? messages().unknown : undefined} />;
}

mountPage(Page, () =>
  [found && lessonTitle(found.lesson.id), messages().title].filter(Boolean).join(" · "),
);
