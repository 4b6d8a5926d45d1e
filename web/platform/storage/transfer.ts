// Exports the page's profile to a file, and imports such a file.
import { NOBODY, savedPlayer } from "../players/player.section";
import type { Card } from "../players/types";
import { parseJson } from "./local";
import { findMergeError, type MergeError, mergeText } from "./merge";
import { getSectionName, records } from "./records";
import { isRecord, openStored, sections } from "./section";
import { signalProgress } from "./signal";

const FORMAT = "makhos-progress";
const VERSION = 1;

/** About five times an export with 10,000 games and their reviews. */
export const MAX_IMPORT_BYTES = 64 * 1024 * 1024;

export type ImportError = "not-ours" | "other-player" | MergeError;

/** Text that this release cannot parse may still hold tokens, which are values named "token". */
function redactText(text: string): string {
  return text.replace(/("token":\s*")[^"]*/g, "$1");
}

/** The file holds no token, so it gives no access to a player, seat, study, event or class. */
export function exportProgress(): string {
  const exported: Record<string, unknown> = {};
  for (const section of sections.values()) {
    const { name, version, redact = (value) => value } = section.format;
    const data = redact(section.get());
    if (data !== undefined && !section.isEmpty()) exported[name] = { version, data };
  }
  // Quarantined text, and sections of a later release. Keys with "~" describe this device.
  for (const key of records.listKeys()) {
    const text = records.read(key);
    const isUnread = !sections.has(getSectionName(key)) && !key.startsWith("~");
    if (text && isUnread) exported[key] = redactText(text);
  }
  const file = {
    format: FORMAT,
    version: VERSION,
    exported: new Date().toISOString(),
    player: savedPlayer.get().card?.id,
    sections: exported,
  };
  return `${JSON.stringify(file)}\n`;
}

export interface ProgressFile {
  entries: [name: string, stored: unknown][];
  /** Files of the first releases hold the player's token. */
  credentials: { token: string; card: Card } | undefined;
}

/** Validates all of a file, so that it is imported whole or not at all. */
export function readProgressFile(text: string): ProgressFile | ImportError {
  const file = parseJson(text);
  if (!isRecord(file) || file.format !== FORMAT) {
    return text.slice(0, 100).includes(FORMAT) ? "damaged" : "not-ours";
  }
  if (Number(file.version) > VERSION) return "newer";
  if (file.version !== VERSION || !isRecord(file.sections)) return "damaged";
  const { player, ...others } = file.sections;
  const entries = Object.entries(others).filter(([name]) => !name.startsWith("~"));
  const error = entries.map(([name, stored]) => findMergeError(name, stored)).find(Boolean);
  if (error) return error;
  const opened = openStored(player, savedPlayer.format);
  const { token, card } = "value" in opened ? opened.value : NOBODY;
  const owner = typeof file.player === "string" ? file.player : card?.id;
  const own = savedPlayer.get().card?.id;
  if (owner && own && owner !== own) return "other-player";
  return { entries, credentials: token && card ? { token, card } : undefined };
}

export function importProgress({ entries }: ProgressFile, store = records): Promise<boolean> {
  const committed = store.transact(() => {
    for (const [name, stored] of entries) {
      mergeText(store, name, typeof stored === "string" ? stored : JSON.stringify(stored));
    }
  });
  signalProgress();
  return committed;
}
