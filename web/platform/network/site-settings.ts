// Fetches the host's settings as a page starts, and sends a visitor who is no member to /join.
import { isAt, link, pageLink } from "../links";
import {
  restoreSiteSettings,
  type SiteSettings,
  storeSiteSettings,
} from "../storage/site-settings";
import { TabValue } from "../storage/tab";

const FIRST_VISIT_TIMEOUT_MS = 1500;
const OPEN_PAGES = ["/join", "/admin", "/host"];

const returnUrl = new TabValue<string>("join-return");

export async function refreshSiteSettings(): Promise<void> {
  const response = await fetch(link("/host.json"), { cache: "no-store" });
  if (!response.ok) return;
  const host: SiteSettings & { needsMembership?: boolean } = await response.json();
  storeSiteSettings(host);
  if (host.needsMembership && !OPEN_PAGES.some(isAt)) {
    returnUrl.set(location.href);
    // The link on a pupil's card has a code, which admits the device too.
    const cardCode = new URLSearchParams(location.hash.slice(1)).get("code");
    location.replace(pageLink("/join") + (cardCode ? `#${cardCode}` : ""));
  }
}

/** Waits for the server only on a first visit, and never rejects. */
export async function loadSiteSettings(): Promise<void> {
  const isKnown = restoreSiteSettings();
  const refreshed = refreshSiteSettings().catch(() => undefined);
  if (isKnown) return;
  await Promise.race([refreshed, new Promise((end) => setTimeout(end, FIRST_VISIT_TIMEOUT_MS))]);
}

/** Returns the URL that the visitor was on the way to, if any. */
export function finishJoining(): string | undefined {
  const url = returnUrl.get();
  returnUrl.set(undefined);
  return url;
}
