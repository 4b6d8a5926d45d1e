// A line chart. Only the line is SVG, so its text keeps one size at any width.
import "./chart.css";
import type { ComponentChildren, JSX } from "preact";

interface ChartProps {
  /** From left to right, at least two. */
  points: readonly { x: number; y: number }[];
  bottom: number;
  top: number;
  /** What it shows, for those who cannot see it. */
  label: string;
  /** The caption. Its parts are spread along the axis. */
  children: ComponentChildren;
}

export function Chart({ points, bottom, top, label, children }: ChartProps): JSX.Element {
  const left = points[0]?.x ?? 0;
  const width = (points.at(-1)?.x ?? 0) - left;
  const line = points
    .map(({ x, y }) => `${(100 * (x - left)) / width},${(100 * (top - y)) / (top - bottom)}`)
    .join(" ");
  return (
    <figure class="chart">
      <div aria-hidden="true">
        <span>{top}</span>
        <span>{bottom}</span>
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={label}>
        <polygon points={`0,100 ${line} 100,100`} />
        <polyline points={line} />
      </svg>
      <figcaption class="muted">{children}</figcaption>
    </figure>
  );
}
