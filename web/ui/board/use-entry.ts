// Turns the player's touches into moves, and explains those that it rejects.
import { useRef, useState } from "preact/hooks";
import messages from "#locales/board";
import { piecesOf, sideOf, turnOf } from "../../platform/core/position";
import { explainRoute } from "../../platform/core/rules";
import type { Move, Rejection, Rules } from "../../platform/core/types";
import { lastOf, listNextSquares, type Route, stepTo } from "./entry";
import { playSound } from "./sound";
import type { PointerActions } from "./use-pointer";

export interface EntryOptions {
  rules: Rules;
  fen: string;
  legal: readonly Move[];
  /** Undefined while no move may be entered. */
  onMove: ((move: string, details: Move) => void) | undefined;
  onNote: (note: string | undefined) => void;
}

export interface Entry extends PointerActions {
  route: Route;
  /** The squares that the last rejection is about. */
  rejection: Rejection | undefined;
  cancel: () => void;
  /** Whether a drag made the latest change. */
  dropped: { current: boolean };
}

interface State {
  position: string;
  route: Route;
  refusal?: Rejection | undefined;
}

export function useEntry({ rules, fen, legal, onMove, onNote }: EntryOptions): Entry {
  const position = `${rules} ${fen} ${Boolean(onMove)}`;
  const [, redraw] = useState<State>();
  // In a ref, since two events may come before the next drawing.
  const state = useRef<State>({ position, route: [] });
  if (state.current.position !== position) state.current = { position, route: [] };
  const dropped = useRef(false);

  const show = (route: Route, note?: string, rejection?: Rejection) => {
    state.current = { position, route, refusal: rejection };
    redraw(state.current);
    onNote(note);
  };
  const reject = (route: Route, note: string, rejection?: Rejection) => {
    playSound("refuse");
    show(route, note, rejection);
  };

  const go = (route: Route, square: number | undefined, byDrag = false) => {
    const t = messages();
    if (!onMove) return;
    if (square === undefined) return route.length ? reject(route, t.lightSquare) : undefined;
    const step = stepTo(legal, route, square);
    dropped.current = byDrag && (step.kind === "move" || step.kind === "route");
    if (step.kind === "move") {
      show([], step.move.stoppedByCrown ? t.refusal.crowned : undefined);
      onMove(step.move.move, step.move);
    } else if (step.kind === "route") {
      show(step.route, step.route.length > 1 ? t.jumpOn : undefined);
    } else if (step.kind === "ambiguous") {
      reject(route, t.ambiguous);
    } else {
      const rejection = explainRoute(rules, fen, step.attempt) ?? undefined;
      reject(route, t.refusal[rejection?.code ?? "must-continue"], rejection);
    }
  };

  const isOwn = (square: number | undefined) => {
    const piece = piecesOf(fen).get(square ?? 0);
    return piece !== undefined && sideOf(piece) === turnOf(fen);
  };
  const tap = (square: number | undefined) => {
    const { route } = state.current;
    const changesPiece = route.length === 1 && square !== route[0] && isOwn(square);
    go(changesPiece ? [] : route, square);
  };
  const lift = (square: number) => {
    const { route } = state.current;
    if (square === lastOf(route)) return true;
    if (route.length > 1) return false;
    go([], square);
    return onMove !== undefined && listNextSquares(legal, []).includes(square);
  };

  return {
    route: state.current.route,
    rejection: state.current.refusal,
    tap,
    lift,
    drop: (square) => go(state.current.route, square, true),
    cancel: () => show([]),
    dropped,
  };
}
