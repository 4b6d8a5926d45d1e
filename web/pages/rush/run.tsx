// One rush. It leaves the puzzle rating alone, since haste is not how that is earned.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import puzzleMessages from "#locales/puzzle";
import messages from "#locales/rush";
import { Saying } from "../../features/puzzles/exercise-parts";
import { goalOf } from "../../features/puzzles/puzzle-status";
import { Clock } from "../../features/rooms/countdown";
import { logTraining } from "../../platform/activity/training.section";
import { turnOf } from "../../platform/core/position";
import { replay } from "../../platform/core/rules";
import type { Rules } from "../../platform/core/types";
import { judgeMove } from "../../platform/puzzles/bank";
import type { Answer, Puzzle } from "../../platform/puzzles/types";
import { randomId } from "../../platform/storage/section";
import { moveDuration } from "../../ui/board/animation";
import { Board } from "../../ui/board/board";
import { BoardLayout } from "../../ui/controls/board-layout";
import { RulesName } from "../../ui/controls/rules-switch";

const RUN_MS = 180_000;
export const MAX_MISSES = 3;
const PAUSES_MS: Record<Answer, number> = { right: 150, solved: 350, wrong: 700 };

export interface Tally {
  solved: number;
  missed: Puzzle[];
}

interface RunProps {
  rules: Rules;
  puzzles: readonly Puzzle[];
  onEnd: (tally: Tally) => void;
}

export function Run({ rules, puzzles, onEnd }: RunProps): JSX.Element | null {
  const t = messages();
  const [{ since, ...entry }] = useState(() => ({
    since: performance.now(),
    item: randomId(),
  }));
  const [at, setAt] = useState<{ index: number; moves: string[]; answer?: Answer }>({
    index: 0,
    moves: [],
  });
  const tally = useRef<Tally>({ solved: 0, missed: [] }).current;
  const { index, moves, answer } = at;
  const puzzle = puzzles[index];

  useEffect(() => {
    const timer = setTimeout(() => onEnd(tally), since + RUN_MS - performance.now());
    return () => clearTimeout(timer);
  }, []);

  useEffect(() => {
    if (!answer) return undefined;
    const goOn = () => {
      const reply = answer === "right" && puzzle?.solution[moves.length];
      if (reply) setAt({ index, moves: [...moves, reply] });
      else if (tally.missed.length < MAX_MISSES && puzzles[index + 1])
        setAt({ index: index + 1, moves: [] });
      else onEnd(tally);
    };
    const timer = setTimeout(goOn, moveDuration(moves.at(-1)) + PAUSES_MS[answer]);
    return () => clearTimeout(timer);
  }, [at]);

  if (!puzzle) return null;
  const play = (move: string) => {
    const answer = judgeMove(puzzle, moves.length, move);
    if (answer === "wrong") tally.missed.push(puzzle);
    // Stored at once, so that a reload does not lose a best.
    if (answer === "solved") logTraining({ ...entry, rules, kind: "rush", score: ++tally.solved });
    setAt({ index, moves: [...moves, move], answer });
  };
  const side = turnOf(puzzle.fen);
  const header = (
    <>
      <Clock label={t.timeLeft} ms={RUN_MS} since={since} />
      <b>{t.solved({ count: tally.solved })}</b>
      <RulesName rules={rules} />
    </>
  );
  const board = (
    <Board
      rules={rules}
      fen={replay({ rules, start: puzzle.fen, moves }).fen}
      bottom={side}
      lastMove={moves.at(-1)}
      onMove={answer ? undefined : play}
    />
  );
  const verdict = answer === "wrong" ? t.wrong : answer && puzzleMessages().right;
  return (
    <BoardLayout title={t.heading} header={header} board={board}>
      <Saying
        side={side}
        tone={answer === "wrong" ? "bad" : answer ? "good" : "plain"}
        headline={verdict ?? goalOf(puzzle)}
        text={t.misses({ count: tally.missed.length, most: MAX_MISSES })}
      />
    </BoardLayout>
  );
}
