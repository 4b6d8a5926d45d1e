// A move while it is being entered: the chosen piece's square, then its landings so far.
// This only matches squares against the legal moves that the core gave.
import type { Move } from "../../platform/core/types";

export type Route = readonly number[];

export type Step =
  | { kind: "route"; route: Route }
  | { kind: "move"; move: Move }
  | { kind: "ambiguous" }
  | { kind: "rejected"; attempt: Route };

export function lastOf(route: Route): number | undefined {
  return route[route.length - 1];
}

export function filterMovesByRoute(legal: readonly Move[], route: Route): Move[] {
  return legal.filter((move) => route.every((square, index) => move.route[index] === square));
}

/** With no piece chosen, the pieces that can move; after that, the next landings. */
export function listNextSquares(legal: readonly Move[], route: Route): number[] {
  return filterMovesByRoute(legal, route).flatMap((move) => move.route[route.length] ?? []);
}

/** What it means to take the chosen piece to a square, or with none chosen, to pick one up. */
export function stepTo(legal: readonly Move[], route: Route, square: number): Step {
  const longer = [...route, square];
  const [next] = filterMovesByRoute(legal, longer);
  if (next) {
    const finished = next.route.length === longer.length;
    return finished ? { kind: "move", move: next } : { kind: "route", route: longer };
  }
  if (route.length === 0) return { kind: "rejected", attempt: longer };
  if (square === lastOf(route)) return { kind: "route", route: [] };

  const along = filterMovesByRoute(legal, route);
  const [only, another] = along.filter((move) => lastOf(move.route) === square);
  if (only && !another) return { kind: "move", move: only };
  const onTheWay = along.some((move) => move.route.includes(square, route.length));
  return onTheWay ? { kind: "ambiguous" } : { kind: "rejected", attempt: longer };
}
