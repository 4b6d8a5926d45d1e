// Opened files, parsed and indexed, in the profile's large store. They are neither exported nor
// synced, since their owner has the files.
import { delMany, get, getMany, set, update } from "idb-keyval";
import { largeStore } from "../../../platform/storage/large";
import { requestPersistentStorage } from "../../../platform/storage/safety";
import { randomId } from "../../../platform/storage/section";
import { signalChange } from "../../../platform/storage/signal";
import type { FileErrors, Listing, ReadOptions } from "../pdn";

export interface Library extends ReadOptions, FileErrors {
  /** Its key in the store. Absent until it is stored. */
  id?: string | undefined;
  /** Empty for pasted text, which is not stored. */
  name: string;
  games: Listing[];
  /** For `index_find`. */
  index: Uint8Array;
  /** The file itself, to read again with other options. */
  loadBytes: () => Promise<Uint8Array>;
  /** Stored by release 1, whose guess at the encoding cannot be repeated. */
  hasGuessedText?: boolean;
}

export interface CatalogEntry {
  id: string;
  name: string;
  count: number;
  /** When it was stored. Release 1 did not record that. */
  time?: number;
}

/**
 * The bytes and each chunk of games have keys of their own, so that no single read or write blocks
 * the page. Games are stored as JSON, which is read three times as fast as a structured clone.
 */
interface Header extends Omit<Library, "games" | "loadBytes"> {
  chunkCount: number;
}

/** Release 1 stored one value a file. */
interface LegacyFile extends Omit<Library, "games" | "loadBytes" | keyof FileErrors> {
  problem: FileErrors["fileError"];
  games: string;
  bytes: Uint8Array;
  /** The guessed code pages, such as "Windows-874", joined by " + ". */
  codePage: string | null;
}

const CATALOG_KEY = "library 1";
const GAMES_PER_CHUNK = 500;

const loadedById = new Map<string, Promise<Library>>();
let catalog: CatalogEntry[] | undefined;

/** Another tab may have added a file, or Settings cleared them all. */
export async function readCatalog(): Promise<void> {
  const stored =
    (await get<CatalogEntry[]>(CATALOG_KEY, largeStore()).catch(() => undefined)) ?? [];
  if (JSON.stringify(stored) === JSON.stringify(catalog)) return;
  catalog = stored;
  signalChange();
}

/** Last opened first. */
export function listStoredFiles(): readonly CatalogEntry[] {
  return catalog ?? [];
}

async function readValue<T>(key: string): Promise<T> {
  const value = await get<T>(key, largeStore());
  if (value === undefined) throw new Error(`the library has no key ${key}`);
  return value;
}

async function readBytes(id: string): Promise<Uint8Array> {
  const [header, bytes] = await getMany([id, `${id} bytes`], largeStore());
  return bytes ?? (header as LegacyFile).bytes;
}

function convertLegacyFile(id: string, file: LegacyFile): Library {
  const { games, bytes, codePage, problem, ...rest } = file;
  const singleCodePage = codePage && !codePage.includes("+") ? codePage.toLowerCase() : "";
  return {
    ...rest,
    id,
    encoding: file.encoding || singleCodePage,
    fileError: problem,
    encodingError: null,
    hasGuessedText: !file.encoding,
    games: JSON.parse(games),
    loadBytes: async () => bytes,
  };
}

async function readLibrary(id: string): Promise<Library> {
  const header = await readValue<Header | LegacyFile>(id);
  if ("games" in header) return convertLegacyFile(id, header);
  const games: Listing[] = [];
  for (let chunk = 0; chunk < header.chunkCount; chunk++) {
    games.push(...JSON.parse(await readValue<string>(`${id} games ${chunk}`)));
  }
  return { ...header, id, games, loadBytes: () => readBytes(id) };
}

export function loadLibrary(id: string): Promise<Library> {
  const library = loadedById.get(id) ?? readLibrary(id);
  loadedById.set(id, library);
  library.catch(() => loadedById.delete(id));
  return library;
}

/** The stored file with this name and exactly these bytes. */
export async function findStoredFile(
  name: string,
  bytes: Uint8Array,
): Promise<Library | undefined> {
  await readCatalog();
  for (const { id } of listStoredFiles().filter((file) => file.name === name)) {
    const stored = await readBytes(id).catch(() => undefined);
    if (stored && indexedDB.cmp(stored, bytes) === 0) return loadLibrary(id).catch(() => undefined);
  }
  return undefined;
}

async function replaceCatalogEntry(id: string | undefined, ...added: CatalogEntry[]) {
  const change = (files: CatalogEntry[] = []) => [
    ...added,
    ...files.filter((file) => file.id !== id),
  ];
  await update(CATALOG_KEY, change, largeStore());
  await readCatalog();
}

async function deleteValues(id: string): Promise<void> {
  const keys = IDBKeyRange.bound(`${id} bytes`, `${id} games :`);
  await delMany([id, keys as unknown as IDBValidKey], largeStore());
  loadedById.delete(id);
}

/** Stores the file under a new id, then removes `replacedId`. Rejects if the browser has no space. */
export async function storeLibrary(library: Library, replacedId?: string): Promise<string> {
  const { games, loadBytes, ...rest } = library;
  const id = `library 2 ${randomId()}`;
  const chunkCount = Math.ceil(games.length / GAMES_PER_CHUNK);
  requestPersistentStorage();
  try {
    await set(`${id} bytes`, await loadBytes(), largeStore());
    for (let chunk = 0; chunk < chunkCount; chunk++) {
      const part = games.slice(chunk * GAMES_PER_CHUNK, (chunk + 1) * GAMES_PER_CHUNK);
      await set(`${id} games ${chunk}`, JSON.stringify(part), largeStore());
    }
    await set(id, { ...rest, id, chunkCount } satisfies Header, largeStore());
  } catch (error) {
    await deleteValues(id);
    throw error;
  }
  loadedById.set(id, Promise.resolve({ ...library, id, loadBytes: () => readBytes(id) }));
  const { name } = library;
  await replaceCatalogEntry(replacedId, { id, name, count: games.length, time: Date.now() });
  if (replacedId) await deleteValues(replacedId);
  return id;
}

export async function deleteLibrary(id: string): Promise<void> {
  await replaceCatalogEntry(id);
  await deleteValues(id);
}
