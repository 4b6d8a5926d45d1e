// One session on one puzzle: the player's moves, the replies, refutations, hints and the solution.
import { useEffect, useMemo, useState } from "preact/hooks";
import { fenAt, replay } from "../../platform/core/rules";
import type { Move } from "../../platform/core/types";
import { judgeMove, refute } from "../../platform/puzzles/bank";
import { isOneMoveTheme, type Puzzle, type Refutation } from "../../platform/puzzles/types";
import { moveDuration } from "../../ui/board/animation";
import { playSound } from "../../ui/board/sound";
import { attemptAt } from "./progress.section";
import { HINT_STEPS, scoreHint, scoreMistake, scoreShown, scoreSolved } from "./scoring";

const REPLY_PAUSE_MS = 450;
const LESSON_PAUSE_MS = 900;

interface PuzzleSession {
  puzzle: Puzzle;
  phase: "solving" | "wrong" | "solved" | "shown";
  /** The line that the board follows: the solution, or a wrong try and its refutation. */
  line: readonly string[];
  /** How many of its plies are on the board, and how many will be once they have played out. */
  shown: number;
  target: number;
  /** How many plies of the solution are behind the player. */
  reached: number;
  hint: number;
  setback?: Refutation["setback"] | undefined;
  /** The puzzle was solved by a winning move other than the solution's. */
  byAlternative?: boolean;
}

export interface PuzzleAttempt {
  /** Both sides' moves from the start. */
  moves: readonly string[];
  outcome: "wrong" | "solved" | "shown";
  hints: number;
}

export interface Solver extends PuzzleSession {
  fen: string;
  lastMove: string | undefined;
  /** The solution's moves. */
  steps: readonly Move[];
  mayMove: boolean;
  /** Whether a wrong move has been answered to the end. */
  refuted: boolean;
  play: (move: string) => void;
  tryAgain: () => void;
  restart: () => void;
  askHint: () => void;
  showSolution: () => void;
  show: (plies: number) => void;
}

/** Starts afresh for each new puzzle object, so that the page around it keeps its focus. */
export function useSolver(puzzle: Puzzle, onAttempt?: (attempt: PuzzleAttempt) => void): Solver {
  const { rules, fen: start, solution } = puzzle;
  const solvingAt = (ply: number, hint = 0): PuzzleSession => {
    return {
      puzzle,
      phase: "solving",
      line: solution,
      shown: ply,
      target: ply,
      reached: ply,
      hint,
    };
  };
  const steps = useMemo(
    () => replay({ rules, start, moves: solution }).played,
    [rules, start, solution],
  );
  const [latest, setPuzzleSession] = useState(() => solvingAt(0));
  const session = latest.puzzle === puzzle ? latest : solvingAt(0);
  const { phase, line, shown, target, reached, hint } = session;
  const change = (part: Partial<PuzzleSession>) => setPuzzleSession({ ...session, ...part });
  const game = useMemo(() => replay({ rules, start, moves: line }), [rules, start, line]);
  const lastMove = line[shown - 1];

  useEffect(() => {
    if (shown >= target) return undefined;
    const pause = phase === "solving" ? REPLY_PAUSE_MS : LESSON_PAUSE_MS;
    const advance = () => setPuzzleSession((current) => ({ ...current, shown: shown + 1 }));
    const timer = setTimeout(advance, moveDuration(lastMove) + pause);
    return () => clearTimeout(timer);
  }, [phase, shown, target, lastMove]);

  const report = (moves: readonly string[], outcome: PuzzleAttempt["outcome"]) =>
    onAttempt?.({ moves, outcome, hints: attemptAt(puzzle).hints });

  const playRight = (move: string, solved: boolean) => {
    const played = [...line.slice(0, reached), move];
    if (!solved) {
      const rest = solution.slice(played.length);
      setPuzzleSession({
        ...solvingAt(reached + 2),
        line: [...played, ...rest],
        shown: reached + 1,
      });
      return;
    }
    const byAlternative = puzzle.alternatives.length > 0 && move !== solution[reached];
    setPuzzleSession({ ...solvingAt(played.length), phase: "solved", line: played, byAlternative });
    scoreSolved(puzzle);
    report(played, "solved");
    playSound("win");
  };

  const playWrong = async (move: string) => {
    const tried = [...solution.slice(0, reached), move];
    change({ phase: "wrong", line: tried, shown: tried.length, target: tried.length });
    scoreMistake(puzzle);
    report(tried, "wrong");
    const unexplained: Refutation = { setback: "no-gain", line: [] };
    const { setback, line: answer } = isOneMoveTheme(puzzle.themes[0])
      ? unexplained
      : await refute(puzzle, tried).catch(() => unexplained);
    const whole = [...tried, ...answer];
    // The player may have moved on while the engine thought.
    setPuzzleSession((current) =>
      current.line === tried ? { ...current, line: whole, target: whole.length, setback } : current,
    );
  };

  return {
    ...session,
    fen: fenAt(game, shown),
    lastMove,
    steps,
    mayMove: phase === "solving" && shown === target,
    refuted: session.setback !== undefined && shown === target,
    play(move) {
      const answer = judgeMove(puzzle, reached, move);
      if (answer === "wrong") playWrong(move);
      else playRight(move, answer === "solved");
    },
    tryAgain: () => setPuzzleSession(solvingAt(reached, hint)),
    restart: () => setPuzzleSession(solvingAt(0)),
    askHint() {
      if (hint < HINT_STEPS) scoreHint(puzzle);
      // The idea is told once; at later moves the first hint is the piece.
      const first = reached === 0 ? 1 : 2;
      setPuzzleSession(solvingAt(reached, Math.min(Math.max(hint + 1, first), HINT_STEPS)));
    },
    showSolution() {
      const { hints } = attemptAt(puzzle);
      scoreShown(puzzle);
      onAttempt?.({ moves: solution.slice(0, reached), outcome: "shown", hints });
      setPuzzleSession({ ...solvingAt(reached), phase: "shown", target: solution.length });
    },
    show: (plies) =>
      change({
        shown: plies,
        target: plies,
        ...(session.byAlternative && { line: solution, byAlternative: false }),
      }),
  };
}
