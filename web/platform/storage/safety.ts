// Browsers evict a site's storage when space runs short, and Safari after seven days without a visit.

let asked = false;

/** Plain http has no `navigator.storage`, and so is never safe. */
export async function isStorageSafe(): Promise<boolean> {
  return (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
}

/** Firefox puts this to the person, so it waits until there is progress to keep. */
export function requestPersistentStorage(): void {
  if (asked || typeof document === "undefined") return;
  asked = true;
  navigator.storage?.persist?.().catch(() => undefined);
}
