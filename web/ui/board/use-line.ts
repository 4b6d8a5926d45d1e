// Plays a line of moves on a board, one after another.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { fenAt, replay } from "../../platform/core/rules";
import type { GameText } from "../../platform/core/types";
import { moveDuration } from "./animation";

const PAUSE_MS = 650;

export interface LineFrame {
  fen: string;
  lastMove: string | undefined;
  /** How many of the moves are on the board. */
  plies: number;
}

/**
 * Gives what a Board should show now, starting again whenever the line's text changes. `onDone`
 * follows a pause after the last move. With no line it gives undefined.
 */
export function useLine(line: GameText | undefined, onDone?: () => void): LineFrame | undefined {
  const text = line && JSON.stringify([line.rules, line.start, line.moves]);
  const state = useMemo(() => line && replay(line), [text]);
  const [reached, setReached] = useState({ state, plies: 0 });
  const plies = reached.state === state ? reached.plies : 0;
  const lastMove = state?.played[plies - 1]?.move;
  const finish = useRef(onDone);
  finish.current = onDone;

  useEffect(() => {
    if (!state) return undefined;
    const next = () =>
      plies < state.played.length ? setReached({ state, plies: plies + 1 }) : finish.current?.();
    const timer = setTimeout(next, moveDuration(lastMove) + PAUSE_MS);
    return () => clearTimeout(timer);
  }, [state, plies, lastMove]);

  return state && { fen: fenAt(state, plies), lastMove, plies };
}
