// On iOS, a site added to the home screen shares no storage with Safari. It does get a copy of the
// cookies at that moment (from iOS 17.2), so a one-time sign-in code travels in one.
import { link } from "../links";

const COOKIE = "makhos-handoff";

/** Only Safari on iOS defines `navigator.standalone`. */
export function getIosMode(): "safari" | "home-screen" | undefined {
  const { standalone } = navigator as { standalone?: boolean };
  if (standalone === undefined || !navigator.maxTouchPoints) return undefined;
  return standalone ? "home-screen" : "safari";
}

export function storeHandoffCode(code: string, lifetimeMs: number): void {
  const attributes = `path=${link("/")}; max-age=${Math.floor(lifetimeMs / 1000)}; samesite=strict`;
  // biome-ignore lint/suspicious/noDocumentCookie: Safari has no Cookie Store API before 18.4
  document.cookie = `${COOKIE}=${code}; ${attributes}`;
}

/** Returns the code once. */
export function takeHandoffCode(): string | undefined {
  const code = new RegExp(`(?:^|; )${COOKIE}=([\\w-]+)`).exec(document.cookie)?.[1];
  if (code) storeHandoffCode("", 0);
  return code;
}
