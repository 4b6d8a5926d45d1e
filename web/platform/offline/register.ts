// The page's side of working offline and being installed. Plain http has neither.

import { link } from "../links";
import { signalChange } from "../storage/signal";
import type { KeepRequest } from "./release";

let installEvent: (Event & { prompt: () => void }) | undefined;

if (typeof document !== "undefined") {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installEvent = event as typeof installEvent;
    signalChange();
  });
}

/** A function that installs the site as an app, while the browser offers to. */
export function installOffer(): (() => void) | undefined {
  if (!installEvent) return undefined;
  return () => {
    installEvent?.prompt();
    installEvent = undefined;
    signalChange();
  };
}

/** Downloads these files in the background and keeps them for offline use. */
export async function cacheFiles(paths: string[]): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  const script = document.querySelector<HTMLScriptElement>("script[src]")?.src ?? "";
  try {
    const registration = await navigator.serviceWorker.register(link("/service-worker.js"));
    // A new release must hear of them too, if it is still installing.
    for (const worker of [registration.active, registration.waiting, registration.installing]) {
      worker?.postMessage({ keep: paths, script } satisfies KeepRequest);
    }
  } catch {
    // The browser refuses service workers, or is offline: the site works without.
  }
}
