// localStorage access that never throws, and the storage errors that the shell displays.
import { signalChange } from "./signal";

export type StorageError = "blocked" | "full" | "damaged" | "newer";

export const storageErrors = new Set<StorageError>();

/** False while pages are prerendered in Node. */
export const inBrowser = typeof document !== "undefined";

export function reportError(error: StorageError): void {
  if (!inBrowser || storageErrors.has(error)) return;
  storageErrors.add(error);
  // Errors are often detected during a render.
  queueMicrotask(signalChange);
}

/** Returns undefined if localStorage is blocked or full. */
export function withLocalStorage<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return inBrowser ? action(localStorage) : undefined;
  } catch {
    return undefined;
  }
}

/** The entries whose key starts with `prefix`, with the prefix removed. */
export function listLocalEntries(prefix: string): [name: string, text: string][] {
  const keys = withLocalStorage((storage) => Object.keys(storage)) ?? [];
  return keys
    .filter((key) => key.startsWith(prefix))
    .map((key) => [key.slice(prefix.length), localStorage.getItem(key) ?? ""]);
}

export function removeLocalEntries(prefix: string): void {
  for (const [name] of listLocalEntries(prefix)) localStorage.removeItem(prefix + name);
}

export function parseJson(text: string | null | undefined): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}
