// The line under the board: the goal, a hint, or how the last move went.
import type { JSX } from "preact";
import messages from "#locales/puzzle";
import terms from "#locales/terms";
import themeMessages from "#locales/themes";
import { getStreak } from "../../platform/activity/work-days";
import { turnOf } from "../../platform/core/position";
import { opponent } from "../../platform/core/types";
import { say } from "../../platform/i18n/messages";
import { isOneMoveTheme, type Puzzle, TIERS } from "../../platform/puzzles/types";
import { HintMessages } from "../coach/hint-messages";
import { Saying, type SayingProps } from "./exercise-parts";
import { attemptAt, getDailyAttempt } from "./progress.section";
import { gradeOf } from "./scoring";
import { describeStep } from "./solution";
import type { Solver } from "./use-solver";

interface StatusProps {
  puzzle: Puzzle;
  solver: Solver;
  /** Which puzzle this is. */
  caption: string;
  /** The board's explanation of a rejected move. */
  note: string | undefined;
}

export function goalOf({ fen, winsGame, lead, themes: [theme] }: Puzzle): string {
  if (isOneMoveTheme(theme)) return messages().oneMoveGoal[theme];
  const side = terms().side[turnOf(fen)];
  return winsGame ? messages().goalWin({ side }) : messages().goalLead({ side, count: lead });
}

function getPraise(puzzle: Puzzle): string {
  const t = messages();
  const { rules, date } = puzzle;
  if (attemptAt(puzzle).state === "shown") return t.solvedAfterSolution;
  if (date && TIERS.every((tier) => getDailyAttempt(rules, date, tier).state === "solved"))
    return t.allSolved;
  return gradeOf(attemptAt(puzzle)) === "clean" ? t.solvedClean : t.solved;
}

function describeState({ puzzle, solver, caption, note }: StatusProps): Omit<SayingProps, "side"> {
  const t = messages();
  const { phase, shown, reached, hint, setback } = solver;
  const them = terms().side[opponent(turnOf(puzzle.fen))];
  const theme = themeMessages().theme[puzzle.themes[0]];
  if (phase === "wrong") {
    const [main] = puzzle.themes;
    if (isOneMoveTheme(main)) return { tone: "bad", text: t.oneMoveMissed[main] };
    const text = solver.refuted && setback ? say(t.setback[setback], { them }) : t.watch({ them });
    return { tone: "bad", text };
  }
  if (phase === "solved" && solver.byAlternative)
    return { tone: "good", headline: getPraise(puzzle), text: t.alsoWins };
  if (phase === "solved" && shown === reached) {
    const streak = puzzle.date ? getStreak() : 0;
    const text = streak > 0 ? `${theme.name} · ${t.streak({ count: streak })}` : theme.name;
    return { tone: "good", headline: getPraise(puzzle), text };
  }
  if (phase !== "solving") {
    return { tone: "note", headline: theme.name, text: describeStep(puzzle, solver, shown - 1) };
  }
  if (note) return { tone: "note", text: note };
  if (hint > 0) {
    const drawn = (
      <HintMessages rules={puzzle.rules} move={puzzle.solution[reached] ?? ""} step={hint - 1} />
    );
    return { tone: "note", text: hint === 1 ? theme.hint : drawn };
  }
  if (!solver.mayMove) return { tone: "good", headline: t.right };
  const goal = goalOf(puzzle);
  if (reached === 0) return { tone: "plain", headline: goal, text: caption };
  const captures = puzzle.roles[reached] === "capture";
  return { tone: "plain", headline: captures ? t.nowCapture : t.keepGoing, text: goal };
}

export function PuzzleStatus(props: StatusProps): JSX.Element {
  return <Saying side={turnOf(props.puzzle.fen)} {...describeState(props)} />;
}
