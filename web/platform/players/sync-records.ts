// Three-way sync of a profile's records with the server, at a cost proportional to what changed.
//
// The server numbers each write. A device downloads the writes after its cursor, merges a record
// only if both sides changed it, and uploads its own changes if no other write came between.
import { ApiError, asApiError, requestWithRetry } from "../network/http";
import { parseJson } from "../storage/local";
import { findMergeError, mergeText } from "../storage/merge";
import { getSectionName, type RecordStore } from "../storage/records";
import { sections } from "../storage/section";
import { savedPlayer } from "./player.section";

const CURSOR_KEY = "~sync";
const TIMEOUT_MS = 120_000;
const MAX_BATCH_RECORDS = 200;
const MAX_BATCH_BYTES = 200_000;
/** Leaves room for escaping within the server's 1 MiB limit on a request. */
const MAX_RECORD_BYTES = 1_040_000;

export interface SyncTarget {
  store: RecordStore;
  token: string;
  player: string;
  /** "shared" uploads only the formats so marked. */
  scope: "shared" | "all";
}

interface Cursor {
  player: string;
  version: number;
}

interface RemoteRecord {
  key: string;
  data: string | null;
}

interface RecordPage {
  version: number;
  records: RemoteRecord[];
  more: boolean;
}

function readCursor(store: RecordStore): Cursor | undefined {
  return parseJson(store.read(CURSOR_KEY)) as Cursor | undefined;
}

export function getSyncedVersion(store: RecordStore): number {
  return readCursor(store)?.version ?? 0;
}

function writeCursor({ store, player }: SyncTarget, version: number): void {
  store.write(CURSOR_KEY, JSON.stringify({ player, version } satisfies Cursor));
}

/** Records with "~" describe this device, and the player's token never leaves it. */
export function isPortable(key: string): boolean {
  return !key.startsWith("~") && key !== savedPlayer.format.name;
}

export function listPendingKeys({ store, scope }: Pick<SyncTarget, "store" | "scope">): string[] {
  const isInScope = (key: string) =>
    scope === "all" || sections.get(getSectionName(key))?.format.shared;
  return [...store.unsynced].filter((key) => isPortable(key) && isInScope(key));
}

/** Whether the server, at `version`, and this device hold the same. */
export function isUpToDate(target: SyncTarget, version: number): boolean {
  const cursor = readCursor(target.store);
  const isCurrent = cursor?.player === target.player && cursor.version === version;
  return isCurrent && listPendingKeys(target).length === 0;
}

/** Treats every record as new to the server, and merges its single document of progress. */
async function startOver(target: SyncTarget): Promise<void> {
  const { store, token } = target;
  const call = { token, waitMs: TIMEOUT_MS };
  const { data } = await requestWithRetry<{ data: object | null }>("/me/progress", call);
  await store.transact(() => {
    for (const key of store.listKeys()) store.write(key, store.read(key) ?? null, null);
    for (const [name, stored] of Object.entries(data ?? {})) {
      if (isPortable(name)) mergeText(store, name, JSON.stringify(stored));
    }
    writeCursor(target, 0);
  });
}

function applyRemoteRecord(store: RecordStore, { key, data }: RemoteRecord): void {
  const [mine, base] = [store.read(key) ?? null, store.getBase(key)];
  if (data === base || !isPortable(key)) return;
  // Of a deletion and a concurrent edit, the edit is kept.
  if (mine === base || mine === null || mine === data) {
    store.write(key, data, data);
  } else if (data !== null && findMergeError(getSectionName(key), parseJson(data)) === "newer") {
    throw new ApiError(409, "unreadable-progress");
  } else {
    store.write(key, mine, data);
    if (data !== null) mergeText(store, key, data);
  }
}

/** Returns the server's version. */
async function download(target: SyncTarget): Promise<number> {
  const { store, token, player } = target;
  if (readCursor(store)?.player !== player) await startOver(target);
  for (;;) {
    const after = getSyncedVersion(store);
    const call = { token, waitMs: TIMEOUT_MS };
    const page = await requestWithRetry<RecordPage>(`/me/records?after=${after}`, call);
    // The server is behind the cursor only after a backup was restored.
    if (page.version < after) {
      await startOver(target);
      continue;
    }
    await store.transact(() => {
      for (const record of page.records) applyRemoteRecord(store, record);
      writeCursor(target, page.version);
    });
    if (!page.more) return page.version;
  }
}

function takeBatch(target: SyncTarget): RemoteRecord[] {
  const batch: RemoteRecord[] = [];
  let batchBytes = 0;
  for (const key of listPendingKeys(target)) {
    const record = { key, data: target.store.read(key) ?? null };
    const bytes = new TextEncoder().encode(JSON.stringify(record)).length;
    if (bytes > MAX_RECORD_BYTES) continue;
    batchBytes += bytes;
    if (batch.length && batchBytes > MAX_BATCH_BYTES) break;
    if (batch.push(record) === MAX_BATCH_RECORDS) break;
  }
  return batch;
}

async function upload(target: SyncTarget, startVersion: number): Promise<void> {
  const { store, token } = target;
  let version = startVersion;
  for (let records = takeBatch(target); records.length; records = takeBatch(target)) {
    const call = { token, body: { version, records }, waitMs: TIMEOUT_MS };
    ({ version } = await requestWithRetry<{ version: number }>("/me/records", call));
    await store.transact(() => {
      for (const { key, data } of records) store.write(key, store.read(key) ?? null, data);
      writeCursor(target, version);
    });
  }
  if (listPendingKeys(target).length) throw new ApiError(413, "too-large");
}

/** Resolves once the server has every record in scope. Rejects with an ApiError. */
export async function syncRecords(target: SyncTarget): Promise<void> {
  for (;;) {
    try {
      return await upload(target, await download(target));
    } catch (error) {
      if (asApiError(error).code !== "stale-version") throw error;
    }
  }
}
