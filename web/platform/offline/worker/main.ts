// The service worker. Each release has a cache of its own. A new one takes over at once, but the
// older caches stay while a page might be using them, so that an open game goes on.
import type { Language } from "../../i18n/language";
import { fetchUnlessStalled } from "../../network/download";
import type { KeepRequest, Release } from "../release";
import "./push";
import { scope } from "./scope";

declare const RELEASE: Release;

const ROOT = scope.registration.scope;
const CACHE_PREFIX = `makhos ${ROOT} `;
const CACHE = CACHE_PREFIX + RELEASE.name;
const SLOW_NETWORK_MS = 2500;
// Of the six connections that HTTP/1.1 allows to one host, the rest stay free for a game.
const MAX_CONCURRENT_DOWNLOADS = 2;
const ANY_VARIANT = { ignoreVary: true };
const LIVE_PATHS = /^\/(api\/|host\.json$|healthz$|metrics$)/;

function urlOf(path: string): string {
  return ROOT + path.slice(1);
}

function neverChanges(path: string): boolean {
  return path.startsWith("/assets/");
}

async function cached(url: string): Promise<Response | undefined> {
  const own = await caches.match(url, { ...ANY_VARIANT, cacheName: CACHE });
  return own ?? caches.match(url, ANY_VARIANT);
}

async function latest(path: string): Promise<Response> {
  const url = urlOf(path);
  const response = neverChanges(path)
    ? ((await caches.match(url, ANY_VARIANT)) ?? (await fetchUnlessStalled(url)))
    : await fetchUnlessStalled(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

async function keep(paths: readonly string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = paths.filter((path) => !kept.has(urlOf(path)));
  const drainQueue = async () => {
    for (let path = missing.shift(); path; path = missing.shift()) {
      await cache.put(urlOf(path), await latest(path));
    }
  };
  await Promise.all(Array.from({ length: MAX_CONCURRENT_DOWNLOADS }, drainQueue));
}

async function dropOlderReleases(askingScript: string): Promise<void> {
  const windows = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (windows.length > 1 || !RELEASE.files.map(urlOf).includes(askingScript)) return;
  // Caches are listed in the order they were made.
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  const older = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  await Promise.all(older.map((name) => caches.delete(name)));
}

function documentFor(path: string, search: URLSearchParams): string | undefined {
  const bare = path.replace(/(.)\/$/, "$1");
  const patterns = [bare, bare.replace(/[^/]+$/, "*")];
  const [route] = patterns.flatMap((each) => RELEASE.routes.filter(({ path }) => path === each));
  const seekRequest = (search.get("lang") ?? navigator.language).slice(0, 2);
  return route?.[seekRequest as Language] ?? route?.en;
}

/** The network's answer, unless it fails or is slow and there is a kept one. */
async function networkFirst(network: Promise<Response>, cachedUrl: string): Promise<Response> {
  const slow = new Promise<undefined>((resolve) => setTimeout(resolve, SLOW_NETWORK_MS));
  const prompt = await Promise.race([network.catch(() => undefined), slow]);
  return prompt && prompt.status < 500 ? prompt : ((await cached(cachedUrl)) ?? network);
}

scope.addEventListener("install", (event) => {
  event.waitUntil(keep(RELEASE.files).then(() => scope.skipWaiting()));
});

scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));

scope.addEventListener("message", (event) => {
  const request = event.data as KeepRequest;
  const kept = keep(request.keep);
  event.waitUntil(kept.then(() => dropOlderReleases(request.script)).catch(() => undefined));
});

scope.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const url = new URL(request.url);
  const path = url.pathname.slice(new URL(ROOT).pathname.length - 1);
  if (LIVE_PATHS.test(path)) return;

  const fetchAndStore = async () => {
    const response = await fetchUnlessStalled(request.url, { cache: request.cache });
    if (response.ok) {
      const copy = response.clone();
      const stored = caches.open(CACHE).then((cache) => cache.put(request.url, copy));
      // A full disk must not fail the request itself.
      event.waitUntil(stored.catch(() => undefined));
    }
    return response;
  };
  if (request.mode === "navigate") {
    const kept = urlOf(documentFor(path, url.searchParams) ?? path);
    event.respondWith(networkFirst(fetch(request), kept));
  } else if (neverChanges(path)) {
    event.respondWith(cached(request.url).then((response) => response ?? fetchAndStore()));
  } else {
    event.respondWith(networkFirst(fetchAndStore(), request.url));
  }
});
