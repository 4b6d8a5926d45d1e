// In the worker: fetches those chunks of the server's larger endgame tables that a game is near,
// and keeps them on the device. Without them the engine is only a little weaker, so no failure
// here fails a call.
import { createStore, del, get, keys, set } from "idb-keyval";
import { download } from "../network/download";
import { CoreError, type CoreInstance } from "./instance";
import type { Endings } from "./protocol";
import type { GameText, Rules } from "./types";

type MissingChunk = [file: number, chunk: number, misses: number];

declare module "./calls" {
  interface CoreCalls {
    tables_open(rules: Rules, outline: Uint8Array): number;
    tables_add_chunk(file: number, chunk: number, bytes: Uint8Array): null;
    tables_list_missing(game: GameText, firstPly: number, pieces: number): MissingChunk[];
  }
}

interface TableFile {
  id: string;
  rules: Rules;
  pieces: number;
}

/** A search reaches a table from about this many pieces above it. */
const REACH = 3;
const LARGEST_TABLE = 7;
/** At 32 KB a chunk, a call downloads at most 1.5 MB beside the headers, and waits for two seconds. */
const ROUNDS = 4;
const CHUNKS_PER_ROUND = 12;
const TIMEOUT_MS = 2000;
const HEADER_MISSES = 2 ** 31 - 1;

/** The 7-piece tables have headers of several MB, so they are opened only for their own endings. */
const getReach = (file: TableFile) => (file.pieces < LARGEST_TABLE ? REACH : 0);

const LIST = "list";
const store = createStore("makhos-tables", "chunks");
const ignore = () => undefined;

let listed: Promise<TableFile[]> | undefined;
const opening = new Map<string, Promise<unknown>>();
const openIds: string[] = [];

async function listFiles(url: string): Promise<TableFile[]> {
  const before = await get<TableFile[]>(LIST, store).catch(ignore);
  const fresh = download(url).then((bytes) =>
    storeList(JSON.parse(new TextDecoder().decode(bytes))),
  );
  const files = fresh.catch(() => {
    if (!before?.length) listed = undefined; // the next call asks again
    return [];
  });
  // A list that is on the device spares the wait, and the new one serves the next visit.
  return before?.length ? before : files;
}

function storeList({ files }: { files: TableFile[] }): TableFile[] {
  const isStale = (key: string) => key !== LIST && !files.some(({ id }) => key.startsWith(id));
  // A server that has lost its tables is no reason to lose ours.
  if (files.length > 0) {
    set(LIST, files, store)
      .then(() => keys<string>(store))
      .then((all) => Promise.all(all.filter(isStale).map((key) => del(key, store))))
      .catch(ignore);
  }
  return files;
}

/** Gives a part to the core, from the device or else the server. Keeps it only if it is valid. */
async function load(url: string, part: string, take: (bytes: Uint8Array) => void): Promise<void> {
  const old = await get<Uint8Array>(part, store).catch(ignore);
  const bytes = old ?? (await download(`${url}/${part}`));
  try {
    take(bytes);
  } catch (error) {
    if (error instanceof CoreError) console.warn(`Not using ${url}/${part}: ${error.message}`);
    if (old) await del(part, store);
    throw error;
  }
  if (!old) await set(part, bytes, store).catch(ignore);
}

function open(core: CoreInstance, url: string, { id, rules }: TableFile): Promise<unknown> {
  const opened =
    opening.get(id) ??
    load(url, `${id}/outline`, (outline) => {
      openIds[core.call("tables_open", [rules, outline])] = id;
    }).catch(() => opening.delete(id));
  opening.set(id, opened);
  return opened;
}

async function fetchNear(core: CoreInstance, endings: Endings, isActive: () => boolean) {
  const { game, firstPly, url } = endings;
  const pieces = core.call("replay", [game]).fen.match(/\d+/g)?.length ?? 0;
  if (pieces >= LARGEST_TABLE + REACH) return;
  listed ??= listFiles(url);
  const files = (await listed).filter(
    (file) => file.rules === game.rules && pieces <= file.pieces + getReach(file),
  );
  await Promise.all(files.map((file) => open(core, url, file)));
  const from = Math.max(...files.map((file) => file.pieces + getReach(file)));
  for (let round = 0; round < ROUNDS && files.length > 0 && isActive(); round++) {
    const requested = core.call("tables_list_missing", [game, firstPly, from]);
    // A file is useless until all the chunks of its header are here, so those are never cut off.
    const headerCount = requested.filter(([, , misses]) => misses === HEADER_MISSES).length;
    const loads = requested
      .sort((first, second) => second[2] - first[2])
      .slice(0, Math.max(CHUNKS_PER_ROUND, headerCount))
      .map(([file, chunk]) =>
        load(url, `${openIds[file]}/${chunk}`, (bytes) =>
          core.call("tables_add_chunk", [file, chunk, bytes]),
        ),
      );
    const results = await Promise.allSettled(loads);
    if (!results.some(({ status }) => status === "fulfilled")) return;
  }
}

/** Never rejects. Chunks that come late serve the next call. */
export async function loadEndings(core: CoreInstance, endings: Endings): Promise<void> {
  let isActive = true;
  const timeout = new Promise((resolve) => setTimeout(resolve, endings.timeoutMs ?? TIMEOUT_MS));
  await Promise.race([fetchNear(core, endings, () => isActive).catch(ignore), timeout]);
  isActive = false;
}
