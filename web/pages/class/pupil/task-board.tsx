// A teacher's problem, an ending or a race's puzzle on the board. The core judges each move.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/homework";
import terms from "#locales/terms";
import type { EndingItem, Outcome, ProblemItem, PuzzleItem } from "../../../features/classes/types";
import { drawHint } from "../../../features/coach/drawing";
import { ExerciseTools, Saying } from "../../../features/puzzles/exercise-parts";
import { callCore } from "../../../platform/core/core";
import { engine, FULL_ENGINE_DATA } from "../../../platform/core/engine";
import { turnOf } from "../../../platform/core/position";
import { fenAt, replay } from "../../../platform/core/rules";
import type { GameText, Rules } from "../../../platform/core/types";
import type { Answer } from "../../../platform/puzzles/types";
import { useLoaded } from "../../../platform/use-loaded";
import { moveDuration } from "../../../ui/board/animation";
import { Board } from "../../../ui/board/board";
import { playSound } from "../../../ui/board/sound";
import { BoardLayout } from "../../../ui/controls/board-layout";

const REPLY_DELAY_MS = 450;
const SOLUTION_DELAY_MS = 900;
const RACE_NEXT_DELAY_MS = 700;

export type BoardTask = PuzzleItem | ProblemItem | EndingItem;

export interface TaskBoardProps {
  rules: Rules;
  task: BoardTask;
  title: string;
  caption: string;
  header: ComponentChildren;
  /** One try, no help, and the next task follows by itself. */
  isRace?: boolean;
  onAttempt: (attempt: { moves: readonly string[]; outcome: Outcome; hints: number }) => void;
  onNext: () => void;
}

interface TaskStatus {
  state: "open" | "reached" | "missed";
  /** The right move for the side to move. */
  move: string | null | undefined;
}

/** Compares positions, so that two routes with the same effect are one move. */
function compareWithLine(game: GameText, line: GameText): Answer {
  if (replay(game).fen !== fenAt(replay(line), game.moves.length)) return "wrong";
  return game.moves.length === line.moves.length ? "solved" : "right";
}

async function judgeTask(task: BoardTask, game: GameText): Promise<TaskStatus> {
  const { rules, start, moves } = game;
  if (task.kind === "ending") {
    const needs = FULL_ENGINE_DATA;
    return engine.call({ name: "ending_get_status", args: [game, task.ending], rules, needs });
  }
  const open: TaskStatus = { state: "open", move: task.solution[moves.length] };
  const last = moves.at(-1);
  if (!last || moves.length % 2 === 0) return open;
  const line = { rules, start, moves: task.solution };
  const verdict =
    task.kind === "puzzle"
      ? callCore("puzzle_judge", line, moves.length - 1, last, task.alternatives.join(" "))
      : compareWithLine(game, line);
  if (verdict === "solved") return { state: "reached", move: null };
  return verdict === "wrong" ? { state: "missed", move: null } : open;
}

export function TaskBoard(props: TaskBoardProps): JSX.Element {
  const t = messages().task;
  const { rules, task, isRace } = props;
  const side = turnOf(task.fen);
  const [moves, setMoves] = useState<readonly string[]>([]);
  const [hint, setHint] = useState({ moves, step: 0, count: 0 });
  const [isShowing, setShowing] = useState(false);
  const game = { rules, start: task.fen, moves };
  const { value: status, retry } = useLoaded(() => judgeTask(task, game), [moves]);
  const isOwnTurn = moves.length % 2 === 0;
  const state = status?.state;
  const report = (outcome: Outcome) => props.onAttempt({ moves, outcome, hints: hint.count });

  useEffect(() => {
    if (!status) return undefined;
    const { move } = status;
    if (state !== "open" && !isShowing) report(state === "reached" ? "solved" : "wrong");
    if (state === "reached" && !isShowing) playSound("win");
    const delay = moveDuration(moves.at(-1)) + (isShowing ? SOLUTION_DELAY_MS : REPLY_DELAY_MS);
    let timer: ReturnType<typeof setTimeout> | undefined;
    if (state !== "open" && isRace) timer = setTimeout(props.onNext, RACE_NEXT_DELAY_MS);
    else if (move && (isShowing || !isOwnTurn)) {
      timer = setTimeout(() => setMoves([...moves, move]), delay);
    }
    return () => clearTimeout(timer);
  }, [status]);

  const takeBack = () => moves.slice(0, isOwnTurn ? -2 : -1);
  const showSolution = () => {
    report("shown");
    setShowing(true);
    setMoves(state === "missed" ? takeBack() : [...moves]);
  };
  const mayMove = state === "open" && isOwnTurn && !isShowing;
  const hintStep = hint.moves === moves ? hint.step : 0;
  const askHint = () => setHint({ moves, step: Math.min(hintStep + 1, 2), count: hint.count + 1 });
  const isOver = isShowing || state === "reached";
  const goal = task.kind === "ending" ? t[task.ending] : t.findMove({ side: terms().side[side] });
  const board = (
    <Board
      rules={rules}
      fen={replay(game).fen}
      bottom={side}
      lastMove={moves.at(-1)}
      onMove={mayMove ? (move) => setMoves([...moves, move]) : undefined}
      {...(hintStep > 0 && status?.move && drawHint(status.move, hintStep))}
    />
  );
  return (
    <BoardLayout title={props.title} header={props.header} board={board}>
      {retry ? (
        <Saying side={side} tone="bad" text={t.notLoaded} />
      ) : isShowing ? (
        <Saying side={side} tone="note" headline={t.solution} text={t.solutionNote} />
      ) : state === "reached" || state === "missed" ? (
        <Saying side={side} tone={state === "reached" ? "good" : "bad"} headline={t[state]} />
      ) : (
        <Saying
          side={side}
          headline={goal}
          text={(task.kind === "problem" && task.title) || props.caption}
        />
      )}
      {!isRace && (
        <ExerciseTools
          onNext={isOver ? props.onNext : undefined}
          onTryAgain={retry ?? (state === "missed" ? () => setMoves(takeBack()) : undefined)}
          onHint={mayMove ? askHint : undefined}
          onSolution={status && !isOver ? showSolution : undefined}
        />
      )}
    </BoardLayout>
  );
}
