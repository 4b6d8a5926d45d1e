// Plays the computer's side.
import { useEffect, useState } from "preact/hooks";
import { wasCancelled } from "../../platform/core/engine";
import { levelMove } from "../../platform/core/levels";
import { seedOf } from "../../platform/seed";
import { moveDuration } from "../../ui/board/animation";
import { getSetup, withMoves } from "./game";
import type { LiveGame } from "./use-game";

const PAUSE_MS = 400;

export function isComputersTurn({ game, state }: LiveGame): boolean {
  return !game.result && game.side !== null && game.side !== state.turn;
}

/**
 * The computer waits while `held`. When it cannot move, as when a level's data will not download,
 * this returns a function that tries again.
 */
export function useComputer(live: LiveGame, held: boolean): (() => void) | undefined {
  const { game, moment, change } = live;
  const [failedAt, setFailedAt] = useState<string>();
  const failed = failedAt === moment;
  const due = isComputersTurn(live) && !held && !failed;

  useEffect(() => {
    if (!due) return undefined;
    const abort = new AbortController();
    const { id, moves } = game;
    const wait = moveDuration(moves[moves.length - 1]) + PAUSE_MS;
    Promise.all([
      levelMove(game, getSetup(game).level, seedOf(id, moves.length), abort.signal),
      new Promise((resolve) => setTimeout(resolve, wait)),
    ]).then(
      ([move]) => abort.signal.aborted || change((now) => withMoves(now, [...moves, move])),
      (error) => wasCancelled(error) || setFailedAt(moment),
    );
    return () => abort.abort();
  }, [due, moment]);

  return failed ? () => setFailedAt(undefined) : undefined;
}
