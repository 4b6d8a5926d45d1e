// Loads the page's profile. No section may be read before `startStorage` resolves.
import { findUnmigratedEntries, LEGACY_PREFIX } from "./legacy";
import { records } from "./records";
import { signalChange } from "./signal";

async function migrateIfNeeded(): Promise<void> {
  if (!findUnmigratedEntries().length) return;
  const { migrateEntries } = await import("./migrate");
  await migrateEntries(findUnmigratedEntries());
}

export async function startStorage(): Promise<void> {
  await records.load();
  await migrateIfNeeded();
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(LEGACY_PREFIX)) migrateIfNeeded().catch(() => undefined);
  });
  // A page restored from the back/forward cache missed other tabs' commits.
  addEventListener("pageshow", (event) => event.persisted && records.load().then(signalChange));
}
