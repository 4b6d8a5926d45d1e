import { useEffect, useState } from "preact/hooks";
import { type ApiError, asApiError, backOff, pause, request } from "./http";

interface Fetching {
  token?: string | undefined;
  /** Asks again this often, while the tab is shown. */
  everyMs?: number;
  evenHidden?: boolean;
  /** Asks again when this changes. */
  version?: unknown;
}

export interface Fetched<T> {
  value?: T | undefined;
  /** Of the last try. It goes on trying. */
  error?: ApiError;
}

/** What the server has at a path. With no path, nothing is asked. */
export function useFetched<T>(path: string | undefined, how: Fetching = {}): Fetched<T> {
  const { token, everyMs, version } = how;
  const [state, setState] = useState<Fetched<T> & { path?: string }>({});
  useEffect(() => {
    if (!path) return undefined;
    let requested = true;
    (async () => {
      for (let failures = 0; requested; ) {
        try {
          const value = await request<T>(path, { token });
          if (requested) setState({ path, value });
          if (!everyMs) return;
          failures = 0;
          do await pause(everyMs);
          while (requested && document.hidden && !how.evenHidden);
        } catch (caught) {
          const error = asApiError(caught);
          if (requested) setState((last) => ({ ...(last.path === path && last), path, error }));
          await backOff(++failures, error);
        }
      }
    })();
    return () => {
      requested = false;
    };
  }, [path, token, everyMs, version]);
  return state.path === path ? state : {};
}
