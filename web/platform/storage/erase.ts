// Removes a profile's data from this device.
import { clear } from "idb-keyval";
import { largeStore } from "./large";
import { LEGACY_PREFIX, ownsLegacyEntries } from "./legacy";
import { removeLocalEntries } from "./local";
import { unregisterProfile } from "./profiles";
import { openRecords } from "./records";

export async function eraseProfile(id: string): Promise<void> {
  if (ownsLegacyEntries(id)) removeLocalEntries(LEGACY_PREFIX);
  await (await openRecords(id)).erase();
  await clear(largeStore(id)).catch(() => undefined);
  unregisterProfile(id);
}
