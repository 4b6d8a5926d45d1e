// Requests to the server's API, and how to repeat them.
import { link } from "../links";
import { isRecord } from "../storage/section";
import { signalChange } from "../storage/signal";

// The server answers within 5 s, even when it cannot store.
const REPLY_TIMEOUT_MS = 10_000;
const MAX_BACKOFF_MS = 4000;

export class ApiError extends Error {
  /** The status is 0 when no answer came. The values are the rest of the server's error. */
  constructor(
    readonly status: number,
    readonly code: string,
    readonly values: object = {},
    readonly retryAfterMs = 0,
  ) {
    super(code);
  }

  /** Whether the same request may succeed later. */
  get passing(): boolean {
    return [0, 408, 429].includes(this.status) || (this.status >= 500 && this.status !== 507);
  }
}

export function asApiError(error: unknown): ApiError {
  return error instanceof ApiError ? error : new ApiError(0, "unreachable");
}

export interface Call {
  /** POST with a body and GET without, by default. */
  method?: "PUT" | "DELETE";
  token?: string | undefined;
  body?: object;
  /** The server takes a request with this key once, however often it arrives. */
  key?: string;
  waitMs?: number | undefined;
}

/** Resolves once a good reply has begun. A path such as "/rooms" is under /api/v1. */
export async function openRequest(
  path: string,
  call: Call,
  signal: AbortSignal,
): Promise<Response> {
  const { token, body, key } = call;
  const response = await fetch(link(`/api/v1${path}`), {
    method: call.method ?? (body ? "POST" : "GET"),
    body: body ? JSON.stringify(body) : null,
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(key && { "Idempotency-Key": key }),
    },
    cache: "no-store",
    signal,
  });
  if (response.ok) return response;
  const reply: unknown = await response.json().catch(() => undefined);
  // A refusal in another form is a proxy's or a Wi-Fi portal's, and says nothing of the request.
  if (!isRecord(reply) || !isRecord(reply.error)) throw new ApiError(0, "unreachable");
  const retryAfterMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
  throw new ApiError(response.status, String(reply.error.code), reply.error, retryAfterMs);
}

async function read<T>(
  path: string,
  call: Call,
  readBody: (reply: Response) => Promise<T>,
): Promise<T> {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), call.waitMs ?? REPLY_TIMEOUT_MS);
  try {
    return await readBody(await openRequest(path, call, waiting.signal));
  } catch (error) {
    throw asApiError(error);
  } finally {
    clearTimeout(timer);
  }
}

/** Rejects only with an ApiError. */
export function request<T>(path: string, call: Call = {}): Promise<T> {
  return read(path, call, (reply) => reply.json());
}

/** The text of each page of a reply, following its `Link` headers. */
export async function requestPages(path: string): Promise<string[]> {
  const pages: string[] = [];
  for (let next: string | undefined = path; next; ) {
    next = await read(next, {}, async (reply) => {
      pages.push(await reply.text());
      return /<\/api\/v1(.*)>; rel="next"/.exec(reply.headers.get("Link") ?? "")?.[1];
    });
  }
  return pages;
}

/** Waits, but no longer than until the network returns or the tab is shown or hidden. */
export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      removeEventListener("online", end);
      document.removeEventListener("visibilitychange", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    addEventListener("online", end);
    document.addEventListener("visibilitychange", end);
  });
}

/** Longer after each failure, and uneven, so that a class does not come back all at once. */
export function backOff(failures: number, error: ApiError): Promise<void> {
  // The server counts each unknown code or token as a guess, against everyone at the same address.
  const [first, longest] = error.passing ? [125, MAX_BACKOFF_MS] : [MAX_BACKOFF_MS, 300_000];
  const wait = Math.min(first * 2 ** failures, longest) * (0.5 + Math.random() / 2);
  return pause(Math.max(wait, error.retryAfterMs));
}

/** For a request that someone is waiting on, and that is safe to repeat. */
export async function requestWithRetry<T>(path: string, call: Call = {}): Promise<T> {
  for (let failures = 1; ; failures++) {
    try {
      return await request<T>(path, call);
    } catch (caught) {
      const error = asApiError(caught);
      if (!error.passing || failures === 3 || error.retryAfterMs > MAX_BACKOFF_MS) throw error;
      await backOff(failures, error);
    }
  }
}

/** Sends requests in order, each until the server takes or refuses it. Give each a `key`. */
export class Outbox {
  /** Whether the oldest has failed to get through. */
  stuck = false;
  private last: Promise<unknown> = Promise.resolve();

  /** Gives the reply, or the refusal. */
  send<T>(path: string, call: Call): Promise<T | ApiError> {
    const sent = this.last.then(() => this.deliver<T>(path, call));
    this.last = sent;
    return sent;
  }

  private async deliver<T>(path: string, call: Call): Promise<T | ApiError> {
    for (let failures = 1; ; failures++) {
      const answer = await request<T>(path, call).catch(asApiError);
      const failure = answer instanceof ApiError && answer.passing ? answer : undefined;
      this.stuck = failure !== undefined;
      signalChange();
      if (!failure) return answer;
      await backOff(failures, failure);
    }
  }
}
