// The host's session: redeems the one-time code in the URL's fragment, and calls the admin routes.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/host-session";
import { describeError } from "../../platform/network/errors";
import { hasNoServer, useHost } from "../../platform/network/host";
import {
  type ApiError,
  asApiError,
  type Call,
  requestWithRetry,
} from "../../platform/network/http";
import { type Fetched, useFetched } from "../../platform/network/use-fetched";
import { replaceUrl } from "../../platform/storage/history";
import { randomId } from "../../platform/storage/section";
import { Button } from "../../ui/controls/button";
import { NoRooms } from "../rooms/host";
import { hostSession } from "./host.section";

function getToken(): string | undefined {
  return hostSession.get().token ?? undefined;
}

function clearSession(): void {
  hostSession.update(() => ({ token: null }));
}

export async function callAsHost<T>(path: string, call: Call = {}): Promise<T> {
  try {
    return await requestWithRetry<T>(`/admin${path}`, { ...call, token: getToken() });
  } catch (error) {
    if (asApiError(error).status === 401) clearSession();
    throw error;
  }
}

export function useHostData<T>(path: string, version?: unknown, everyMs?: number): Fetched<T> {
  const options = { token: getToken(), version, ...(everyMs && { everyMs }) };
  const fetched = useFetched<T>(`/admin${path}`, options);
  const isExpired = fetched.error?.status === 401;
  useEffect(() => {
    if (isExpired) clearSession();
  }, [isExpired]);
  return fetched;
}

export async function signOutHost(): Promise<void> {
  await callAsHost("/session", { method: "DELETE" });
  clearSession();
}

/** The token is stored first, so that a reload repeats the same request. */
async function redeemCode(code: string): Promise<void> {
  const token = getToken() ?? randomId(24);
  hostSession.update(() => ({ token }));
  await requestWithRetry("/admin/session", { body: { code, token } }).catch((error) => {
    // A used link still opens the page for the browser that has a session.
    if (asApiError(error).status !== 401) throw error;
  });
  replaceUrl(location.pathname + location.search);
}

/** Renders its children only for a browser that has a session. */
export function HostGate({ children }: { children: ComponentChildren }): JSX.Element {
  const t = messages();
  const host = useHost();
  const [state, setState] = useState<{ isRedeeming: boolean; error?: ApiError }>({
    isRedeeming: location.hash.length > 1,
  });
  const redeem = () => {
    if (location.hash.length <= 1) return;
    setState({ isRedeeming: true });
    redeemCode(location.hash.slice(1)).then(
      () => setState({ isRedeeming: false }),
      (error) => setState({ isRedeeming: false, error: asApiError(error) }),
    );
  };
  useEffect(() => {
    redeem();
    addEventListener("hashchange", redeem);
    return () => removeEventListener("hashchange", redeem);
  }, []);
  if (hasNoServer(host)) return <NoRooms />;
  if (state.isRedeeming) return <p role="status">{t.opening}</p>;
  if (state.error) {
    return (
      <div class="stack">
        <p class="notice bad" role="alert">
          {describeError(state.error)}
        </p>
        <Button onClick={redeem}>{t.retry}</Button>
      </div>
    );
  }
  if (getToken()) return <>{children}</>;
  return (
    <section class="card stack">
      <h2>{t.needsLink}</h2>
      <p>{t.onLaptop}</p>
      <p>
        {t.onServer} <code>makhos admin</code>
      </p>
    </section>
  );
}

/** Shows why a request keeps failing. */
export function FetchError({ error }: { error: ApiError | undefined }): JSX.Element | null {
  return error && error.status !== 401 ? (
    <p class="notice bad" role="alert">
      {describeError(error)}
    </p>
  ) : null;
}
