// An ending to win or hold against the tables: see src/teaching/ending/ending.h.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/training";
import { drawHint } from "../../features/coach/drawing";
import { HintMessages } from "../../features/coach/hint-messages";
import type { Goal } from "../../features/progress/plan";
import { ExerciseTools, Saying } from "../../features/puzzles/exercise-parts";
import { logTraining, wasHinted } from "../../platform/activity/training.section";
import { engine, FULL_ENGINE_DATA } from "../../platform/core/engine";
import { replay } from "../../platform/core/rules";
import type { GameText, Rules } from "../../platform/core/types";
import { describeReason } from "../../platform/i18n/outcome";
import { seedOf } from "../../platform/seed";
import { HistoryValue } from "../../platform/storage/history";
import { useLoaded } from "../../platform/use-loaded";
import { moveDuration } from "../../ui/board/animation";
import { Board } from "../../ui/board/board";
import { playSound } from "../../ui/board/sound";
import { BoardLayout } from "../../ui/controls/board-layout";
import { type ExerciseProps, NotLoaded } from "./exercise";

interface EndingStatus {
  state: "open" | "reached" | "missed";
  /** The best, for the side to move. */
  move: string | null;
  movesLeft: number;
}

declare module "../../platform/core/calls" {
  interface CoreCalls {
    ending_draw(rules: Rules, goal: Goal, stage: number, seed: number): string;
    ending_get_status(game: GameText, goal: Goal): EndingStatus;
  }
}

const REPLY_PAUSE_MS = 450;

type EndingProps = ExerciseProps & { goal: Goal; stage: number };

/** Stored in the history entry, so that a reload continues from the same move. */
const savedGame = new HistoryValue<{ start: string; moves: string[] }>("ending");

function Ending(props: EndingProps & { start: string }): JSX.Element {
  const t = messages();
  const { rules, goal, start } = props;
  const item = `${goal} ${start}`;
  const saved = savedGame.get();
  const [moves, setMoves] = useState(saved?.start === start ? saved.moves : []);
  useEffect(() => savedGame.set({ start, moves }), [moves]);
  const [hint, setHint] = useState({ moves, step: 0 });
  const step = hint.moves === moves ? hint.step : 0;
  const game = { rules, start, moves };
  const { fen, turn, result, reason } = replay(game);
  const { value: status, retry } = useLoaded(
    () =>
      engine.call({
        name: "ending_get_status",
        args: [game, goal],
        rules,
        needs: FULL_ENGINE_DATA,
      }),
    [moves],
  );
  const [movesLeft, setMovesLeft] = useState<number>();
  const state = status?.state;
  const best = status?.move;
  const score = (score: number) => props.onScore(item, score);

  useEffect(() => {
    if (state === "missed") score(0);
    if (state === "reached") {
      score(wasHinted(rules, item) ? 0.5 : 1);
      playSound("win");
    }
    if (!best) return undefined;
    setMovesLeft(status.movesLeft);
    if (turn === "black") return undefined;
    const reply = () => setMoves([...moves, best]);
    const timer = setTimeout(reply, moveDuration(moves.at(-1)) + REPLY_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [status]);

  if (retry) return <NotLoaded {...props} retry={retry} />;
  const ending = result && reason ? describeReason(result, reason) : undefined;
  const count = status?.movesLeft ?? movesLeft;
  const counted = count === undefined ? undefined : t.movesLeft[goal]({ count });
  const mayMove = state === "open" && turn === "black";
  const askHint = () => {
    logTraining({ rules, kind: "hint", item, score: 0 });
    setHint({ moves, step: Math.min(step + 1, 2) });
  };
  const giveUp = () => {
    score(0);
    props.onNext();
  };
  const board = (
    <Board
      rules={rules}
      fen={fen}
      lastMove={moves.at(-1)}
      onMove={mayMove ? (move) => setMoves([...moves, move]) : undefined}
      {...(step > 0 && best && drawHint(best, step))}
    />
  );
  return (
    <BoardLayout title={t.heading} header={props.header} board={board}>
      {state === "reached" || state === "missed" ? (
        <Saying
          side="black"
          tone={state === "reached" ? "good" : "bad"}
          headline={t[state][goal]}
          text={ending}
        />
      ) : (
        <Saying
          side="black"
          headline={t.goal[goal]}
          text={step > 0 && best ? <HintMessages rules={rules} move={best} step={step} /> : counted}
        />
      )}
      <ExerciseTools
        onNext={state === "reached" ? props.onNext : undefined}
        onTryAgain={
          state === "missed" ? () => setMoves(moves.slice(0, turn === "red" ? -1 : -2)) : undefined
        }
        onHint={mayMove ? askHint : undefined}
        onSkip={state === "reached" ? undefined : giveUp}
      />
    </BoardLayout>
  );
}

export function EndingExercise(props: EndingProps): JSX.Element {
  const { rules, goal, stage, seed } = props;
  const { value: start, retry } = useLoaded(
    () =>
      engine.call({
        name: "ending_draw",
        args: [rules, goal, stage, seedOf(seed)],
        rules,
        needs: FULL_ENGINE_DATA,
      }),
    [],
  );
  return start ? <Ending {...props} start={start} /> : <NotLoaded {...props} retry={retry} />;
}
