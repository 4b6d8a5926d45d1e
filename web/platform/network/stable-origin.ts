// A laptop's numeric address changes from week to week, and a browser's storage belongs to the
// origin. A first visit therefore moves to the laptop's ".local" name, if this device resolves it.
import { listProfiles } from "../storage/profiles";
import { records } from "../storage/records";
import { askHost, type Host } from "./host";

const PROBE_TIMEOUT_MS = 2000;
const NUMERIC_ORIGIN = /^http:\/\/(?!127\.0\.0\.1:)[\d.]+(:\d+)?$/;

async function redirectIfReachable(): Promise<void> {
  const { stableUrl, siteId } = await askHost();
  if (!stableUrl) return;
  const controller = new AbortController();
  setTimeout(() => controller.abort(), PROBE_TIMEOUT_MS);
  const response = await fetch(`${stableUrl}/host.json`, { signal: controller.signal });
  // Another machine on this network may have the same name.
  if (((await response.json()) as Host).siteId !== siteId) return;
  location.replace(stableUrl + location.pathname + location.search + location.hash);
  await new Promise(() => undefined);
}

/** Call it once storage has loaded. It does not resolve if the page leaves for the stable origin. */
export async function moveToStableOrigin(): Promise<void> {
  const isUnused = records.listKeys().length === 0 && listProfiles().length === 1;
  if (isUnused && NUMERIC_ORIGIN.test(location.origin)) {
    await redirectIfReachable().catch(() => undefined);
  }
}
