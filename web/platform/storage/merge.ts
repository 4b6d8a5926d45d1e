// Merges stored data from elsewhere into a profile: a file, another profile, the server, or an
// earlier release. It imports every format, so pages load it on demand.
import "site:sections";
import { parseJson } from "./local";
import { getSectionName, type RecordStore } from "./records";
import { type Opened, openStored, quarantine, type Storable, sections } from "./section";

export type MergeError = "damaged" | "newer";

/** Validates `stored` for each format that reads `name`. Empty if this release has none. */
function openForEachFormat(name: string, stored: unknown): [Storable<unknown>, Opened<unknown>][] {
  return [...sections.values()].flatMap((section) => {
    const { format } = section;
    if (format.name === name) return [[section, openStored(stored, format)]];
    if (format.formerly?.name !== name) return [];
    return [[section, openStored(stored, { read: format.formerly.read, version: Infinity })]];
  });
}

export function findMergeError(name: string, stored: unknown): MergeError | undefined {
  for (const [, opened] of openForEachFormat(name, stored)) {
    if ("error" in opened) return opened.error;
  }
  return undefined;
}

/**
 * Merges one record, or one whole collection, into `store`. Text that this release cannot read is
 * stored unread: under its key if that is free, and otherwise in quarantine.
 */
export function mergeText(store: RecordStore, key: string, text: string): MergeError | undefined {
  const opened = openForEachFormat(getSectionName(key), parseJson(text));
  let error: MergeError | undefined;
  for (const [section, result] of opened) {
    if ("error" in result) error = result.error;
    else section.mergeInto(store, result.value);
  }
  if (opened.length && !error) return undefined;
  const existing = store.read(key);
  if (existing === undefined && error !== "damaged") store.write(key, text);
  else if (existing !== text) quarantine(store, key, text);
  return error;
}
