// Plays a move over a board that already shows where it ends. Stand-ins do the moving, so the
// page itself is always the true position.
import { type Pieces, routeOf } from "../../platform/core/position";
import type { Piece } from "../../platform/core/types";
import type { Geometry } from "./geometry";
import { playSound, type Sound } from "./sound";

const STEP_MS = 220;
const JUMP_MS = 360;
/** The part of each jump spent in the air; the piece rests for the remainder. */
const AIRBORNE = 0.75;
const FADE_MS = 200;

export interface Motion {
  /** The position before it. */
  pieces: Pieces;
  route: readonly number[];
  /** Jumped along this route, in order. */
  victims: readonly number[];
  /** Pieces to take off the board at once: those jumped earlier in the move. */
  jumpedBefore: readonly number[];
  /** Whether victims leave the board, which they do once the move is whole. */
  finishes: boolean;
  crowns: boolean;
  /** The player dragged the piece there, so it need not travel. */
  dropped: boolean;
  silent: boolean;
}

function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** How long a board takes to play a move, in milliseconds. */
export function moveDuration(move: string | undefined): number {
  if (!move || prefersReducedMotion()) return 0;
  return move.includes("x") ? (routeOf(move).length - 1) * JUMP_MS : STEP_MS;
}

/** Returns a function that ends the animation at once. */
export function animateMotion(board: HTMLElement, geometry: Geometry, motion: Motion): () => void {
  const { pieces, route, victims } = motion;
  const hops = route.length - 1;
  const still = motion.dropped || prefersReducedMotion();
  const hopMs = still ? 0 : victims.length ? JUMP_MS : STEP_MS;
  const airborne = victims.length ? AIRBORNE : 1;
  const landsAt = (hop: number) => (hop + airborne) * hopMs;
  const cleanUps: (() => void)[] = [];

  const at = (square: number): Keyframe => {
    const { x, y } = geometry.cellOf(square);
    return { transform: `translate(${x * 100}%, ${y * 100}%)` };
  };
  const standIn = (piece: Piece | undefined, frames: Keyframe[], time: KeyframeEffectOptions) => {
    const element = Object.assign(document.createElement("span"), { className: `piece ${piece}` });
    board.querySelector(".board-effects")?.append(element);
    element.animate(frames, { ...time, fill: "both" }).onfinish = () => element.remove();
    cleanUps.push(() => element.remove());
  };
  const fade = (square: number, opacity: number, delay: number) => {
    const frames = [opacity, 0].map((value) => ({ ...at(square), opacity: value }));
    standIn(pieces.get(square), frames, { delay, duration: FADE_MS });
  };
  const sound = (name: Sound, delay: number) => {
    if (motion.silent || document.hidden) return;
    if (delay === 0) return playSound(name);
    const timer = setTimeout(() => playSound(name), delay);
    cleanUps.push(() => clearTimeout(timer));
  };

  if (motion.finishes && !prefersReducedMotion()) {
    for (const square of motion.jumpedBefore) fade(square, 0.35, 0);
    for (const [hop, square] of victims.entries()) fade(square, 1, landsAt(hop - 0.25));
  }
  if (!still) {
    const frames = route.flatMap((square, index) => [
      { ...at(square), offset: Math.max(0, index - 1 + airborne) / hops },
      { ...at(square), offset: index / hops, easing: "ease-in-out" },
    ]);
    const duration = hops * hopMs;
    standIn(pieces.get(route[0] ?? 0), frames, { duration });
    const real = board.querySelector(`[data-square="${route[hops]}"] .piece`);
    const hidden = real?.animate({ opacity: [0, 0] }, duration);
    cleanUps.push(() => hidden?.cancel());
  }
  for (let hop = still ? hops - 1 : 0; hop < hops; hop++) {
    sound(victims.length ? "capture" : "move", landsAt(hop));
  }
  if (motion.crowns) sound("crown", hops * hopMs);
  return () => {
    for (const cleanUp of cleanUps) cleanUp();
  };
}
