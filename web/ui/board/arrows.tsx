import type { JSX } from "preact";
import { routeOf } from "../../platform/core/position";
import type { Geometry, Point } from "./geometry";

export type MarkKind = "hint" | "good" | "danger";

export interface Arrow {
  /** Such as 11-15 or 9x18x25. */
  move: string;
  kind?: MarkKind;
}

// In squares.
const TAIL_GAP = 0.3;
const HEAD_LENGTH = 0.42;
const HEAD_HALF_WIDTH = 0.26;

/** A point on the way from one to the other, perhaps off to the side. */
function toward(from: Point, to: Point, distance: number, aside = 0): Point {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
  return { x: from.x + x * distance - y * aside, y: from.y + y * distance + x * aside };
}

function formatPoints(points: Point[]): string {
  return points.map(({ x, y }) => `${x.toFixed(2)},${y.toFixed(2)}`).join(" ");
}

function ArrowShape({ points, kind }: { points: Point[]; kind: MarkKind }): JSX.Element | null {
  const [first, second] = points;
  const [beforeLast, last] = points.slice(-2);
  if (!first || !second || !beforeLast || !last) return null;
  const neck = (aside: number) => toward(last, beforeLast, HEAD_LENGTH, aside);
  return (
    <g class={`arrow ${kind}`}>
      <polyline
        points={formatPoints([toward(first, second, TAIL_GAP), ...points.slice(1, -1), neck(0)])}
      />
      <polygon points={formatPoints([last, neck(HEAD_HALF_WIDTH), neck(-HEAD_HALF_WIDTH)])} />
    </g>
  );
}

export function Arrows(props: { arrows: readonly Arrow[]; geometry: Geometry }): JSX.Element {
  return (
    <svg class="board-arrows" viewBox="-0.5 -0.5 8 8" aria-hidden="true">
      {props.arrows.map(({ move, kind = "hint" }) => (
        <ArrowShape
          key={move + kind}
          points={routeOf(move).map((square) => props.geometry.cellOf(square))}
          kind={kind}
        />
      ))}
    </svg>
  );
}
