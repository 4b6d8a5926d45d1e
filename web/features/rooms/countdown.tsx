// Times that run down between the server's messages.
import type { JSX } from "preact";
import { useEffect, useReducer } from "preact/hooks";
import { showTime } from "../../platform/i18n/duration";

const LOW_MS = 10_000;

/** What is left of a span that began at a performance.now(). Draws again as each step passes. */
export function useCountdown(span: number, since: number | undefined, step: number): number {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const left = Math.max(0, since === undefined ? span : span - (performance.now() - since));
  useEffect(() => {
    if (since === undefined || left === 0) return undefined;
    const timer = setTimeout(redraw, (left % step) + 1);
    return () => clearTimeout(timer);
  });
  return left;
}

interface ClockProps {
  label: string;
  ms: number;
  /** Undefined while it stands still. */
  since: number | undefined;
}

export function Clock({ label, ms, since }: ClockProps): JSX.Element {
  const left = useCountdown(ms, since, 1000);
  return (
    <span class={left <= LOW_MS ? "clock low" : "clock"} role="timer" aria-label={label}>
      {showTime(left)}
    </span>
  );
}
