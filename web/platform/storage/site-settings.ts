// The host's settings that every page needs, as this browser last received them.
import type { Rules } from "../core/types";
import { parseJson, withLocalStorage } from "./local";
import { signalChange } from "./signal";

const KEY = "makhos-site";

export interface SiteSettings {
  name?: string | undefined;
  /** These two apply to visitors who have chosen none. */
  language?: string | undefined;
  rules?: Rules | undefined;
}

let current: SiteSettings = {};

export function getSiteSettings(): SiteSettings {
  return current;
}

/** Returns false on a first visit. */
export function restoreSiteSettings(): boolean {
  const stored = parseJson(withLocalStorage((storage) => storage.getItem(KEY)));
  current = (stored ?? {}) as SiteSettings;
  return Boolean(stored);
}

export function storeSiteSettings({ name, language, rules }: SiteSettings): void {
  const text = JSON.stringify({ name, language, rules });
  withLocalStorage((storage) => storage.setItem(KEY, text));
  if (text === JSON.stringify(current)) return;
  current = { name, language, rules };
  signalChange();
}
