// What serves the site: whether it has rooms, and the origin that shared links use.
import { useEffect, useState } from "preact/hooks";
import { language } from "../i18n/language";
import { absoluteLink, formatQuery, link, type Query } from "../links";
import { pause } from "./http";

const RETRY_MS = 4000;
const TIMEOUT_MS = 5000;
const THIS_MACHINE = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

export interface Host {
  /** False on a static host. */
  rooms: boolean;
  /** The server's own origin, and the scope in which that origin is reachable. */
  origin?: string;
  reach?: "local" | "network" | "public";
  /** On a laptop: its origin by name, and an id that is the same at each of its origins. */
  stableUrl?: string;
  siteId?: string;
}

export type KnownHost = Host | "unreachable" | undefined;

/** Rejects if the host does not reply within TIMEOUT_MS. */
export async function askHost(): Promise<Host> {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), TIMEOUT_MS);
  const { signal } = controller;
  const response = await fetch(link("/host.json"), { cache: "no-store", signal });
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.json();
}

/** Undefined until the first reply. Retries while the host is unreachable. */
export function useHost(): KnownHost {
  const [host, setHost] = useState<KnownHost>();
  useEffect(() => {
    const ask = (): Promise<void> =>
      askHost().then(setHost, () => {
        setHost("unreachable");
        return pause(RETRY_MS).then(ask);
      });
    ask();
  }, []);
  return host;
}

export function hasNoServer(host: KnownHost): boolean {
  return typeof host === "object" && !host.rooms;
}

/** The absolute URL of a site path as other devices reach it. For text that people type. */
export function publicUrl(host: KnownHost, path: string): string {
  const known = typeof host === "object" ? host : undefined;
  // Behind a proxy the page knows its origin better than a server without --public-url does.
  const useServerOrigin = known?.reach === "public" || THIS_MACHINE.test(location.hostname);
  return useServerOrigin && known?.origin ? known.origin + path : absoluteLink(path);
}

/**
 * The only function that builds a URL to be copied, sent or shown as a QR code. `path` is a site
 * path, and may have a query and a fragment.
 *
 * `openExternalBrowser` makes LINE open the phone's browser, whose storage outlasts that of its
 * built-in one. `hl` sets the language of the link preview, since crawlers send no Accept-Language;
 * the recipient's page keeps the recipient's language.
 */
export function sharedLink(host: KnownHost, path: string, query: Query = {}): string {
  const url = new URL(publicUrl(host, path));
  url.search = formatQuery({
    ...Object.fromEntries(url.searchParams),
    ...query,
    lang: undefined,
    hl: language() === "en" ? undefined : language(),
    openExternalBrowser: 1,
  });
  return url.href;
}

export function reachesOnlyHere(host: KnownHost): boolean {
  return Boolean(host) && THIS_MACHINE.test(new URL(publicUrl(host, "/")).hostname);
}
