import { useRef, useState } from "preact/hooks";

/** State that is discarded when `moment` changes, even if an undo brings that moment back. */
export function useMomentState<T>(moment: string): [T | undefined, (value?: T) => void] {
  const visit = useRef({ moment });
  if (visit.current.moment !== moment) visit.current = { moment };
  const { current } = visit;
  const [held, setHeld] = useState<{ visit: object; value: T | undefined }>();
  return [
    held?.visit === current ? held.value : undefined,
    (value) => setHeld({ visit: current, value }),
  ];
}
