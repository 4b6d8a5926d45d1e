// A practice set as a checklist, for the pupil to show to the teacher.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import puzzleMessages from "#locales/puzzle";
import messages from "#locales/set";
import type { PracticeSet } from "../../features/classes/set-link";
import { findLesson, lessonTitle } from "../../features/lessons/chapters";
import { isFinished } from "../../features/lessons/lessons.section";
import { lessonLink } from "../../features/lessons/links";
import { Step } from "../../features/progress/next-steps";
import { attemptAt } from "../../features/puzzles/progress.section";
import { PuzzleSession } from "../../features/puzzles/puzzle-session";
import { GRADE_ICONS, gradeOf } from "../../features/puzzles/scoring";
import { loadNamed, openBank } from "../../platform/puzzles/bank";
import { useLoaded } from "../../platform/use-loaded";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { RulesName } from "../../ui/controls/rules-switch";

/** The open puzzle's number is the URL's fragment, so Back returns to the list. */
function useOpenNumber(): number {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const readHash = () => setHash(location.hash);
    addEventListener("hashchange", readHash);
    return () => removeEventListener("hashchange", readHash);
  }, []);
  return Number(hash.slice(1));
}

async function loadPuzzles({ rules, puzzles }: PracticeSet) {
  if (puzzles.length === 0) return [];
  const bank = await openBank(rules);
  const found = [];
  // Sequential, so that each file is downloaded once.
  for (const name of puzzles) found.push(await loadNamed(bank, name));
  return found.flatMap((puzzle) => puzzle ?? []);
}

export function SetView({ set }: { set: PracticeSet }): JSX.Element {
  const t = messages();
  const title = set.title || t.untitled;
  const number = useOpenNumber();
  const { value: loaded, retry } = useLoaded(() => loadPuzzles(set), []);
  const puzzles = loaded ?? [];
  const puzzle = puzzles[number - 1];
  if (puzzle) {
    const openNext = () => {
      const index = puzzles.findIndex(
        (each, at) => at >= number && attemptAt(each).state === "open",
      );
      location.replace(`#${index + 1}`);
    };
    const header = (
      <>
        <a class="chip" href="#0">
          <Icon name="previous" />
          {t.back}
        </a>
        <RulesName rules={set.rules} />
      </>
    );
    const caption = t.puzzleOf({ number, total: puzzles.length });
    return (
      <PuzzleSession
        puzzle={puzzle}
        title={title}
        caption={caption}
        header={header}
        onNext={openNext}
      />
    );
  }

  const lessons = set.lessons.flatMap((id) => findLesson(id) ?? []);
  const finished = lessons.filter(({ rules, lesson }) => isFinished(rules, lesson.id));
  // A puzzle whose solution was seen counts as done, and its icon says so.
  const closed = puzzles.filter((each) => attemptAt(each).state !== "open");
  const [done, total] = [finished.length + closed.length, lessons.length + puzzles.length];
  const missing = set.lessons.length + set.puzzles.length - total;
  return (
    <div class="column stack">
      <div class="row page-heading">
        <h1>
          <bdi>{title}</bdi>
        </h1>
        <RulesName rules={set.rules} />
      </div>
      {loaded && (missing > 0 || total === 0) && <p class="notice bad">{t.missing}</p>}
      {loaded && total > 0 && (
        <div>
          <p>{done === total ? t.allDone : t.done({ done, total })}</p>
          <progress value={done} max={total} aria-label={title} />
        </div>
      )}
      <div class="steps">
        {lessons.map((each) => (
          <Step
            key={each.lesson.id}
            href={lessonLink(each.lesson.id)}
            picture={<Icon name={finished.includes(each) ? "check" : "learn"} />}
            title={lessonTitle(each.lesson.id)}
            detail={finished.includes(each) ? t.lessonDone : t.lesson}
          />
        ))}
      </div>
      {set.puzzles.length > 0 && <h2>{t.puzzles}</h2>}
      {retry && <p class="notice bad">{puzzleMessages().problem["not-downloaded"]}</p>}
      {retry && <Button onClick={retry}>{puzzleMessages().tryAgain}</Button>}
      <div class="set-puzzles">
        {puzzles.map((each, index) => {
          const grade = gradeOf(attemptAt(each));
          return (
            <Button key={each.name} icon={GRADE_ICONS[grade]} href={`#${index + 1}`}>
              {index + 1}
              <span class="visually-hidden">{`, ${puzzleMessages().grade[grade]}`}</span>
            </Button>
          );
        })}
      </div>
    </div>
  );
}
