// Finds what releases without profiles wrote to localStorage, under "makhos:NAME".
//
// The entries stay in place for a week after their last change, since a tab of such a release may
// still be open. Whatever it changes meanwhile is migrated again.
import { listLocalEntries, parseJson, removeLocalEntries } from "./local";
import { FIRST_PROFILE, getProfile, pageProfile } from "./profiles";
import { records } from "./records";
import { isRecord } from "./section";

export const LEGACY_PREFIX = "makhos:";
export const MIGRATION_KEY = "~migration";
const RETENTION_MS = 7 * 24 * 60 * 60 * 1000;

export interface Migration {
  time: number;
  /** By name: the checksum of the entry, and of the record that it gave. */
  checksums: Record<string, [entry: string, record: string]>;
}

/** FNV-1a, with the length. */
export function getChecksum(text = ""): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${text.length}:${hash >>> 0}`;
}

export function readMigration(): Migration {
  const stored = parseJson(records.read(MIGRATION_KEY)) as Migration | undefined;
  return stored ?? { time: 0, checksums: {} };
}

/** Whether the entries belong to `profile`: by their player, or else as the first profile. */
export function ownsLegacyEntries(profile: string): boolean {
  const player = parseJson(Object.fromEntries(listLocalEntries(LEGACY_PREFIX)).player);
  const card = isRecord(player) && isRecord(player.data) ? player.data.card : undefined;
  const owner = getProfile(profile);
  if (!isRecord(card)) return profile === FIRST_PROFILE;
  return owner?.card ? owner.card.id === card.id : profile === FIRST_PROFILE;
}

/** The entries of the page's profile that are new or have changed since they were migrated. */
export function findUnmigratedEntries(): [name: string, text: string][] {
  const entries = listLocalEntries(LEGACY_PREFIX);
  if (!entries.length || !ownsLegacyEntries(pageProfile)) return [];
  const { time, checksums } = readMigration();
  const changed = entries.filter(([name, text]) => checksums[name]?.[0] !== getChecksum(text));
  if (!changed.length && Date.now() - time > RETENTION_MS) removeLocalEntries(LEGACY_PREFIX);
  return changed;
}
