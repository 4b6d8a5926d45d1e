import { useEffect, useMemo, useState } from "preact/hooks";

export interface Loading<T> {
  /** Undefined until it arrives, and again as soon as the inputs change. */
  value?: T | undefined;
  /** Given once it has failed. */
  retry?: (() => void) | undefined;
}

/** What a promise gives, asked for again when the inputs change. */
export function useLoaded<T>(load: () => Promise<T>, inputs: readonly unknown[]): Loading<T> {
  const [tries, setTries] = useState(0);
  const request = useMemo(() => ({}), [...inputs, tries]);
  const [answer, setAnswer] = useState<Loading<T> & { request: object }>();
  useEffect(() => {
    let requested = true;
    load().then(
      (value) => requested && setAnswer({ request, value }),
      () => requested && setAnswer({ request, retry: () => setTries(tries + 1) }),
    );
    return () => {
      requested = false;
    };
  }, [request]);
  return answer?.request === request ? answer : {};
}
