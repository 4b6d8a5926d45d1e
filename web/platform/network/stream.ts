// Keeps a page in sync with a server resource: reads it, follows its Server-Sent Events, and
// starts again whenever they stop. They are read with fetch, as EventSource sends no token.
import { createParser } from "eventsource-parser";
import { type ApiError, asApiError, backOff, openRequest, pause } from "./http";

// More than two of the server's usual heartbeats. A network that vanishes closes nothing.
const HEARTBEAT_TIMEOUT_MS = 40_000;
const HIDDEN_POLL_MS = 15_000;
// Where time matters, a short silence triggers a probe request. These three add up to under 5 s.
const PROBE_AFTER_MS = 3300;
const PROBE_TIMEOUT_MS = 1400;
const CHECK_INTERVAL_MS = 200;

export interface Source {
  /** Fetches the whole state, and throws an ApiError if it cannot. */
  read: (waitMs?: number) => Promise<void>;
  /** The stream of changes after the state last read. */
  stream: () => { path: string; token?: string | undefined };
  /** The type of a message without one is "message". */
  onMessage: (type: string, data: unknown) => void;
  /** Why the state may be out of date, and undefined once it has been read again. */
  onError: (error: ApiError | undefined) => void;
  /** Whether a dead connection must be noticed within 5 s, as while a clock runs. */
  urgent?: () => boolean;
  /** How often a hidden tab reads in place of streaming, since six streams would block the whole
   * site. With 0 it keeps its stream. */
  hiddenMs?: () => number | undefined;
}

export interface Following {
  /** Reads and listens anew, as after a change of token. */
  restart: () => void;
  stop: () => void;
}

/** Settles when the stream ends, for whatever reason. */
async function readStream(
  source: Source,
  control: AbortController,
  onData: () => void,
): Promise<void> {
  const { path, token } = source.stream();
  let receivedAt = performance.now();
  let confirmedAt = receivedAt;
  const abortWithError = (error?: unknown) => {
    if (!control.signal.aborted) source.onError(asApiError(error));
    control.abort();
  };
  const watchdog = setInterval(() => {
    const now = performance.now();
    if (now - receivedAt > HEARTBEAT_TIMEOUT_MS) {
      abortWithError();
    } else if (now - confirmedAt > PROBE_AFTER_MS && source.urgent?.()) {
      confirmedAt = now;
      source.read(PROBE_TIMEOUT_MS).catch(abortWithError);
    }
  }, CHECK_INTERVAL_MS);
  const parser = createParser({
    onEvent: ({ event, data }) => source.onMessage(event ?? "message", JSON.parse(data)),
  });
  try {
    const response = await openRequest(path, { token }, control.signal);
    const reader = (response.body as ReadableStream<Uint8Array>).getReader();
    const decoder = new TextDecoder();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      receivedAt = confirmedAt = performance.now();
      onData();
      parser.feed(decoder.decode(chunk.value, { stream: true }));
    }
  } finally {
    clearInterval(watchdog);
    control.abort();
  }
}

/** Goes on through every error. Even a 404 may pass, if the server was on the wrong database. */
export function follow(source: Source): Following {
  let control: AbortController | undefined;
  let stopped = false;
  let failures = 0;
  const restart = () => control?.abort();
  const interruptions = ["online", "offline", "pagehide", "visibilitychange"];
  for (const name of interruptions) addEventListener(name, restart, true);

  const runCycle = async () => {
    const error = await source
      .read(source.urgent?.() ? 3 * PROBE_TIMEOUT_MS : undefined)
      .then(() => undefined, asApiError);
    if (stopped) return;
    source.onError(error);
    if (error) return backOff(failures++, error);
    const hiddenMs = source.hiddenMs?.() ?? HIDDEN_POLL_MS;
    if (document.hidden && hiddenMs) {
      failures = 0;
      return pause(hiddenMs);
    }
    control = new AbortController();
    const ending = await readStream(source, control, () => {
      failures = 0;
    }).catch((caught: unknown) => caught);
    return backOff(failures++, asApiError(ending));
  };
  (async () => {
    while (!stopped) await runCycle();
  })();

  return {
    restart,
    stop() {
      stopped = true;
      restart();
      for (const name of interruptions) removeEventListener(name, restart, true);
    },
  };
}
