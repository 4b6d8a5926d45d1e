// One attempt at an exercise: the moves so far, and what became of the latest.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import {
  findHintMove,
  isSolved,
  type Judgement,
  judgeExercise,
} from "../../features/lessons/judge";
import type { Exercise } from "../../features/lessons/types";
import type { GameText, Rules } from "../../platform/core/types";
import { moveDuration } from "../../ui/board/animation";
import { loadMoves, saveMoves } from "./saved-position";

const REPLY_PAUSE_MS = 500;

export type Setback = Exclude<Judgement, { kind: "accepted" }> | { kind: "failed" };

interface State {
  /** Accepted moves, and Red's replies. */
  moves: readonly string[];
  /** The learner's move, until it is accepted or taken back. */
  tried?: string;
  setback?: Setback;
  /** 1 shows the piece, and 2 the move. */
  hintStep?: number;
  hint?: string | undefined;
}

export interface Attempt extends State {
  /** With the move being tried. */
  game: GameText;
  solved: boolean;
  play: (move: string) => void;
  askHint: () => void;
  tryAgain: () => void;
  restart: () => void;
}

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function useExercise(
  rules: Rules,
  exercise: Exercise,
  onSolved: (moves: readonly string[]) => void,
): Attempt {
  const [state, setState] = useState<State>({ moves: loadMoves(exercise) ?? [] });
  const { moves, tried, hintStep = 0 } = state;
  const game = { rules, start: exercise.fen, moves: tried ? [...moves, tried] : moves };

  useLayoutEffect(() => saveMoves(exercise, moves), [moves]);

  const advance = async (): Promise<State | undefined> => {
    if (!tried)
      return hintStep ? { ...state, hint: await findHintMove(exercise, game) } : undefined;
    const seen = sleep(moveDuration(tried) + REPLY_PAUSE_MS);
    const judgement = await judgeExercise(exercise, game);
    if (judgement.kind !== "accepted") return { moves, tried, setback: judgement };
    if (!judgement.reply) return { moves: game.moves };
    await seen;
    return { moves: [...game.moves, judgement.reply] };
  };
  useEffect(() => {
    if (state.setback || state.hint) return undefined;
    let current = true;
    advance()
      .catch((): State => ({ ...state, setback: { kind: "failed" } }))
      .then((next) => {
        if (!current || !next) return;
        setState(next);
        // Only a move solves it. An exercise restored as solved must not be stored again.
        if (tried && !next.tried && isSolved(exercise, { ...game, moves: next.moves }))
          onSolved(next.moves);
      });
    return () => {
      current = false;
    };
  }, [state]);

  return {
    ...state,
    game,
    solved: !tried && isSolved(exercise, game),
    play: (move) => setState({ moves, tried: move }),
    askHint: () => setState({ ...state, hintStep: hintStep + 1 }),
    tryAgain: () => setState({ moves }),
    restart: () => setState({ moves: [] }),
  };
}
