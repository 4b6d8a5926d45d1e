// Plays a reason's line over the board, then gives the board back.
import { useEffect, useState } from "preact/hooks";
import type { Rules } from "../../platform/core/types";
import { type LineFrame, useLine } from "../../ui/board/use-line";
import type { Why } from "./why";

const LINGER_MS = 1200;

export interface Showing {
  frame: LineFrame | undefined;
  toggle: () => void;
}

/** `start` is the position that was judged. */
export function useShowing(rules: Rules, start: string, why: Why | undefined): Showing {
  const [shown, setShown] = useState<{ why: Why; over: boolean }>();
  const playing = why !== undefined && shown?.why === why;
  const line = playing ? { rules, start, moves: why.line } : undefined;
  const frame = useLine(line, () => why && setShown({ why, over: true }));

  useEffect(() => {
    if (!shown || (playing && !shown.over)) return undefined;
    const timer = setTimeout(() => setShown(undefined), playing ? LINGER_MS : 0);
    return () => clearTimeout(timer);
  }, [shown, playing]);

  return { frame, toggle: () => setShown(why && !playing ? { why, over: false } : undefined) };
}
