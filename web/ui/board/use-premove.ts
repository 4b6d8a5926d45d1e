// A move chosen during the other side's turn: a piece and where it is to end. Whether it is legal
// is known only when the turn comes, and if it is not, it is dropped.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { piecesOf, sideOf } from "../../platform/core/position";
import type { Move, Side } from "../../platform/core/types";
import { filterMovesByRoute, lastOf, type Route } from "./entry";
import type { Entry, EntryOptions } from "./use-entry";
import type { PointerActions } from "./use-pointer";

interface Chosen {
  route: Route;
  fen: string;
  /** The other side's moves. After anything else, such as a takeback, the choice means nothing. */
  answers: readonly Move[];
}

export function usePremove(
  side: Side | undefined,
  { fen, legal, onMove }: Pick<EntryOptions, "fen" | "legal" | "onMove">,
  entry: Entry,
): PointerActions & { route: Route; cancel: () => void } {
  const chosen = useRef<Chosen>();
  const [, redraw] = useState<Route>();
  const current = () => (side && chosen.current?.fen === fen ? chosen.current.route : []);
  const choose = (route: Route) => {
    chosen.current = { route, fen, answers: legal };
    redraw(route);
  };

  useLayoutEffect(() => {
    const { route: [from, to] = [], answers = [] } = chosen.current ?? {};
    chosen.current = undefined;
    if (!from || !onMove || !answers.some((answer) => answer.fen === fen)) return;
    const moves = filterMovesByRoute(legal, [from]);
    const [only, another] = moves.filter(({ route }) => lastOf(route) === to || route[1] === to);
    if (only && !another) onMove(only.move, only);
    // A piece in the hand stays there.
    else if (!to && moves.length) entry.tap(from);
  }, [fen]);

  const isOwn = (square: number | undefined) => {
    const piece = piecesOf(fen).get(square ?? 0);
    return piece !== undefined && sideOf(piece) === side;
  };
  const drop = (square: number | undefined) => {
    const [from, to] = current();
    choose(from && !to && square && square !== from ? [from, square] : []);
  };
  const lift = (square: number) => {
    if (isOwn(square)) choose([square]);
    return isOwn(square);
  };
  return {
    route: current(),
    lift,
    drop,
    tap: (square) => (square && square !== current()[0] && lift(square)) || drop(square),
    cancel: () => choose([]),
  };
}
