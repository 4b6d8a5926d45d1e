import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** For a list of moves: keeps the current one in view, also when the list changes size. */
export function useCurrentMoveInView(current: unknown): RefObject<HTMLDivElement> {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = list.current;
    if (!box) return;
    // It is called at once too. Not scrollIntoView, which would scroll the page away from the board.
    const observer = new ResizeObserver(() => {
      const move = box.querySelector<HTMLElement>('[aria-current="true"]');
      box.scrollTo(0, (move?.offsetTop ?? 0) - box.clientHeight / 2);
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, [current]);
  return list;
}
