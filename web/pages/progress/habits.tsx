// What goes wrong most, with the positions and a cure for each.
import type { JSX } from "preact";
import messages from "#locales/progress";
import themeMessages from "#locales/themes";
import { lessonTitle } from "../../features/lessons/chapters";
import { lessonLink } from "../../features/lessons/links";
import type { LessonId } from "../../features/lessons/types";
import {
  listMistakes,
  listReviewedGames,
  type Mistake,
} from "../../features/progress/mistakes.section";
import { listWeakThemes } from "../../features/puzzles/practice";
import { getProgress } from "../../features/puzzles/progress.section";
import { displayMoves } from "../../platform/core/numbering";
import { turnOf } from "../../platform/core/position";
import { findGameError } from "../../platform/core/rules";
import type { Rules } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import { openBank } from "../../platform/puzzles/bank";
import { useLoaded } from "../../platform/use-loaded";
import { Diagram } from "../../ui/board/diagram";
import { Button } from "../../ui/controls/button";
import { findHabits, GAMES_TO_BLAME, type Habit, type MistakeKind } from "./findings";

const MAX_HABITS = 3;
const MAX_THEMES = 2;
const MAX_POSITIONS = 3;

const CURES: Record<MistakeKind, Record<Rules, LessonId>> = {
  pieces: { american: "support", thai: "thai-support" },
  chances: { american: "two-for-one", thai: "thai-two-for-one" },
  kings: { american: "back-row", thai: "thai-back-row" },
  trades: { american: "trade", thai: "thai-trade" },
  center: { american: "center", thai: "thai-opening" },
  endings: { american: "two-kings", thai: "thai-long-diagonal" },
};

function Positions({ mistakes }: { mistakes: readonly Mistake[] }): JSX.Element {
  const sound = mistakes
    .slice(0, MAX_POSITIONS)
    .filter(({ rules, fen, played }) => !findGameError({ rules, start: fen, moves: [played] }));
  return (
    <div class="positions">
      {sound.map(({ id, rules, fen, played }) => (
        <a key={id} href={pageLink("/training", { mistake: id })}>
          <Diagram
            rules={rules}
            fen={fen}
            bottom={turnOf(fen)}
            arrows={[{ move: played, kind: "danger" }]}
            label={messages().position({ move: displayMoves(rules, played) })}
          />
        </a>
      ))}
    </div>
  );
}

function HabitCard({
  habit,
  rules,
  reviewed,
}: {
  habit: Habit;
  rules: Rules;
  reviewed: number;
}): JSX.Element {
  const t = messages();
  const { name, cure } = t.trouble[habit.kind];
  const lesson = CURES[habit.kind][rules];
  return (
    <section class="card finding">
      <h3>{name}</h3>
      <p class="muted">
        {t.howOften({ count: habit.mistakes.length, games: habit.games, reviewed })}
      </p>
      <Positions mistakes={habit.mistakes} />
      <p>{cure}</p>
      <Button icon="learn" href={lessonLink(lesson)}>
        {t.lesson({ title: lessonTitle(lesson) })}
      </Button>
    </section>
  );
}

export function Habits({ rules }: { rules: Rules }): JSX.Element | null {
  const t = messages();
  const mistakes = listMistakes(rules);
  const habits = findHabits(mistakes).slice(0, MAX_HABITS);
  const reviewed = listReviewedGames(rules).length;
  const { value: bank } = useLoaded(() => openBank(rules), [rules]);
  if (reviewed + mistakes.length + listWeakThemes(getProgress(rules)).length === 0) return null;
  return (
    <>
      <h2>{t.troubles}</h2>
      {habits.map((habit) => (
        <HabitCard key={habit.kind} habit={habit} rules={rules} reviewed={reviewed} />
      ))}
      {habits.length === 0 && (
        <section class="card finding">
          <p>
            {reviewed < GAMES_TO_BLAME
              ? t.tooFewForHabits({ count: reviewed, least: GAMES_TO_BLAME })
              : t.noHabit}
          </p>
          {mistakes.length > 0 && <p class="muted">{t.latestMistakes}</p>}
          {mistakes.length > 0 && <Positions mistakes={mistakes} />}
        </section>
      )}
      {listWeakThemes(getProgress(rules))
        .slice(0, MAX_THEMES)
        .map(({ theme, tries, clean }) => (
          <section key={theme} class="card finding">
            <h3>{t.weakTheme({ theme: themeMessages().theme[theme].name })}</h3>
            <p class="muted">{t.themeRecord({ clean, tries })}</p>
            <p>{themeMessages().theme[theme].idea}</p>
            {bank?.themes.includes(theme) && (
              <Button icon="puzzle" href={pageLink("/puzzle", { rules, practice: theme })}>
                {t.practice}
              </Button>
            )}
          </section>
        ))}
    </>
  );
}
