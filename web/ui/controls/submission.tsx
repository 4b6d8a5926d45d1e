import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { describeError } from "../../platform/network/errors";

export interface Submission {
  busy: boolean;
  /** What the last attempt met, as an alert. */
  errorAlert: JSX.Element | undefined;
  onSubmit: (event?: Event) => void;
}

/**
 * Runs a form's work once at a time. The work fails by throwing an ApiError. If it returns an
 * address, the browser goes there, and the form stays busy for as long as that takes.
 */
export function useSubmission(
  work: () => Promise<unknown>,
  describe: (error: unknown) => string = describeError,
): Submission {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  const running = useRef(false);
  const finish = (error?: unknown) => {
    running.current = false;
    setState({ busy: false, error });
  };
  useEffect(() => {
    // The Back button may bring the page back just as it was left.
    const onReturn = (event: PageTransitionEvent) => event.persisted && finish();
    addEventListener("pageshow", onReturn);
    return () => removeEventListener("pageshow", onReturn);
  }, []);
  const onSubmit = (event?: Event) => {
    event?.preventDefault();
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    work().then((next) => (typeof next === "string" ? location.assign(next) : finish()), finish);
  };
  const errorAlert = state.error ? (
    <p class="notice bad" role="alert">
      {describe(state.error)}
    </p>
  ) : undefined;
  return { busy: state.busy, errorAlert, onSubmit };
}
