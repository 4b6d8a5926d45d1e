// One profile's records: text by key, in IndexedDB, with a synchronous in-memory copy.
//
// IndexedDB commits asynchronously, and a navigation can abort a transaction. Each write therefore
// goes first to a write-ahead journal in localStorage, which the next load replays.
import { createStore, getMany, promisifyRequest } from "idb-keyval";
import {
  inBrowser,
  listLocalEntries,
  parseJson,
  removeLocalEntries,
  reportError,
  withLocalStorage,
} from "./local";
import { pageProfile } from "./profiles";
import { signalChange } from "./signal";

export interface Row {
  /** NAME for a section, NAME/ID for an item of a collection. */
  key: string;
  /** Null once deleted. */
  text: string | null;
  /** The server's copy, null if it has none. Absent while the two are equal. */
  base?: string | null;
}

const JOURNAL_PREFIX = "makhos-journal:";
const withTable = createStore("makhos-profiles", "records");

export function getSectionName(key: string): string {
  return key.split("/", 1)[0] as string;
}

function isTombstone(row: Row): boolean {
  return row.text === null && row.base === undefined;
}

export class RecordStore {
  /** The keys whose text differs from the server's copy. */
  readonly unsynced = new Set<string>();
  private readonly rowsByName = new Map<string, Map<string, Row>>();
  private readonly revisions = new Map<string, number>();
  /** Rows that this tab has written and IndexedDB has not committed. */
  private readonly uncommitted = new Map<string, Row>();
  private isLoaded = !inBrowser;
  private batch: Map<string, Row> | undefined;
  private lastCommit = Promise.resolve(true);
  private channel: BroadcastChannel | undefined;
  private readonly prefix: string;

  constructor(readonly profile: string) {
    this.prefix = `${profile}/`;
  }

  /** Reads every record, and from then on follows other tabs' commits. Never rejects. */
  async load(): Promise<this> {
    this.channel ??= new BroadcastChannel(`makhos-records:${this.profile}`);
    this.channel.onmessage = ({ data }: MessageEvent<string[]>) => this.refresh(data);
    const stored = await this.readAll().catch(() => reportError("blocked"));
    const journal = listLocalEntries(JOURNAL_PREFIX + this.prefix).flatMap(
      ([, text]) => (parseJson(text) as Row | undefined) ?? [],
    );
    const removed = this.listKeys().map((key) => ({ key, text: null }));
    for (const row of [...removed, ...(stored ?? []), ...journal, ...this.uncommitted.values()]) {
      this.cache(row);
    }
    this.isLoaded = true;
    if (stored && journal.length) this.commit(journal);
    return this;
  }

  getRow(key: string): Row | undefined {
    return this.rowsByName.get(getSectionName(key))?.get(key);
  }

  read(key: string): string | undefined {
    return this.getRow(key)?.text ?? undefined;
  }

  /** The keys of one section or collection, or of all. It includes deletions awaiting sync. */
  listKeys(name?: string): string[] {
    if (name !== undefined) return [...(this.rowsByName.get(name)?.keys() ?? [])];
    return [...this.rowsByName.values()].flatMap((rows) => [...rows.keys()]);
  }

  /** Increases whenever a record of that section or collection changes. */
  getRevision(name: string): number {
    return this.revisions.get(name) ?? 0;
  }

  /** `text` null deletes the record. `base` is the server's copy, by default unchanged. */
  write(key: string, text: string | null, base = this.getBase(key)): void {
    if (!this.isLoaded) throw new Error(`record ${key} was written before storage had loaded`);
    const row: Row = text === base ? { key, text } : { key, text, base };
    this.cache(row);
    if (this.batch) {
      this.batch.set(key, row);
    } else {
      const journalKey = JOURNAL_PREFIX + this.prefix + key;
      withLocalStorage((storage) => {
        // If the new entry does not fit, an older one must not be replayed over this write.
        storage.removeItem(journalKey);
        storage.setItem(journalKey, JSON.stringify(row));
      });
      this.commit([row]);
    }
  }

  /** Commits every write of `action` atomically, without the journal. Resolves to the success. */
  transact(action: () => void): Promise<boolean> {
    const batch = new Map<string, Row>();
    this.batch = batch;
    try {
      action();
    } finally {
      this.batch = undefined;
      if (batch.size) this.commit([...batch.values()]);
    }
    signalChange();
    return this.lastCommit;
  }

  /** Resolves once the writes so far have been committed, to whether the last one was. */
  flush(): Promise<boolean> {
    return this.lastCommit;
  }

  /** Deletes every record from this device, leaving the server's copies. */
  async erase(): Promise<void> {
    await this.transact(() => {
      for (const key of this.listKeys()) this.write(key, null, null);
    });
    removeLocalEntries(JOURNAL_PREFIX + this.prefix);
  }

  getBase(key: string): string | null {
    const row = this.getRow(key);
    return row?.base === undefined ? (row?.text ?? null) : row.base;
  }

  private async readAll(): Promise<Row[]> {
    const range = IDBKeyRange.bound(this.prefix, `${this.prefix}\uffff`);
    return withTable("readonly", (table) => promisifyRequest<Row[]>(table.getAll(range)));
  }

  private cache(row: Row): void {
    const name = getSectionName(row.key);
    const rows = this.rowsByName.get(name) ?? new Map<string, Row>();
    this.rowsByName.set(name, rows);
    if (isTombstone(row)) rows.delete(row.key);
    else rows.set(row.key, row);
    if (row.base === undefined) this.unsynced.delete(row.key);
    else this.unsynced.add(row.key);
    this.revisions.set(name, this.getRevision(name) + 1);
  }

  private commit(rows: Row[]): void {
    if (!inBrowser) return;
    for (const row of rows) this.uncommitted.set(row.key, row);
    this.lastCommit = this.putRows(rows).then(
      () => {
        for (const row of rows) this.retire(row);
        this.channel?.postMessage(rows.map(({ key }) => key));
        return true;
      },
      (error: Error | null) => {
        reportError(error?.name === "QuotaExceededError" ? "full" : "blocked");
        return false;
      },
    );
  }

  private async putRows(rows: Row[]): Promise<void> {
    await withTable("readwrite", (table) => {
      for (const row of rows) {
        if (isTombstone(row)) table.delete(this.prefix + row.key);
        else table.put(row, this.prefix + row.key);
      }
      return promisifyRequest(table.transaction);
    });
  }

  /** Drops a committed row from the journal, unless a later write has replaced it there. */
  private retire(row: Row): void {
    if (this.uncommitted.get(row.key) === row) this.uncommitted.delete(row.key);
    const journalKey = JOURNAL_PREFIX + this.prefix + row.key;
    withLocalStorage((storage) => {
      const entry = storage.getItem(journalKey);
      if (entry && entry === JSON.stringify(row)) storage.removeItem(journalKey);
    });
  }

  private async refresh(keys: string[]): Promise<void> {
    const rows = await getMany<Row | undefined>(
      keys.map((key) => this.prefix + key),
      withTable,
    );
    keys.forEach((key, index) => {
      if (!this.uncommitted.has(key)) this.cache(rows[index] ?? { key, text: null });
    });
    signalChange();
  }
}

/** The records of the page's profile. `startStorage` loads them before the page mounts. */
export const records = new RecordStore(pageProfile);

export function openRecords(profile: string): Promise<RecordStore> {
  return profile === pageProfile ? Promise.resolve(records) : new RecordStore(profile).load();
}
