// Notices when what a board shows has gone forward by a hop or a move, and plays it.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Pieces } from "../../platform/core/position";
import type { Move } from "../../platform/core/types";
import { announce } from "../shell/notices";
import { animateMotion } from "./animation";
import { describeMove } from "./describe";
import { filterMovesByRoute, type Route } from "./entry";
import type { Geometry } from "./geometry";

export interface Scene {
  fen: string;
  lastMove: string | null | undefined;
  legal: readonly Move[];
  route: Route;
  /** With the chosen piece where its route has brought it. */
  pieces: Pieces;
  geometry: Geometry;
  silent: boolean;
}

function moveBetween(before: Scene, now: Scene): Move | undefined {
  if (before.fen === now.fen) {
    const hopped = now.route.length > Math.max(1, before.route.length);
    return hopped ? filterMovesByRoute(now.legal, now.route)[0] : undefined;
  }
  const leadingHere = before.legal.filter((move) => move.fen === now.fen);
  return leadingHere.find((move) => move.move === now.lastMove) ?? leadingHere[0];
}

/** `dropped` is set by the caller just before a change that a drag made. */
export function useMotion(
  board: RefObject<HTMLElement>,
  scene: Scene,
  dropped: { current: boolean },
): void {
  const shown = useRef(scene);
  const before = shown.current;
  shown.current = scene;
  const stop = useRef<() => void>();

  useLayoutEffect(() => {
    const move = moveBetween(before, scene);
    const finishes = before.fen !== scene.fen;
    if (move || finishes) stop.current?.();
    if (!move || !board.current) return;
    const entered = filterMovesByRoute([move], before.route).length > 0 ? before.route.length : 0;
    const first = Math.max(0, entered - 1);
    const end = finishes ? move.route.length : scene.route.length;
    stop.current = animateMotion(board.current, scene.geometry, {
      pieces: before.pieces,
      route: move.route.slice(first, end),
      victims: move.victims.slice(first, end - 1),
      jumpedBefore: move.victims.slice(0, first),
      finishes,
      crowns: finishes && move.crowns,
      dropped: dropped.current,
      silent: scene.silent,
    });
    dropped.current = false;
    if (finishes && !scene.silent) announce(describeMove(scene.geometry.rules, move));
  }, [scene.fen, scene.route.length]);
}
