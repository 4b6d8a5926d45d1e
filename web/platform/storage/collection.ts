// A list of items stored as one record each, so that a save costs the same at any length.
// Define each in a file named *.section.ts. In an exported file it is one section: the list.
import { type RecordStore, records } from "./records";
import {
  announceWrite,
  type Format,
  openRecord,
  type Storable,
  sections,
  serialize,
} from "./section";

export interface CollectionFormat<T> extends Format<T[]> {
  /** Joins two copies of one item. To keep both, return a list with a new id for one. */
  merge: (mine: T, theirs: T) => T | T[];
  /** The order of `get()`. Ties, and the default order, are by id. */
  compare?: (one: T, other: T) => number;
}

export class Collection<T extends { id: string }> implements Storable<T[]> {
  private readonly parsed = new Map<string, { text: string | undefined; item: T | undefined }>();
  private sorted: { revision: number; items: T[] } | undefined;

  constructor(readonly format: CollectionFormat<T>) {}

  /** The same object until that item changes. */
  find(id: string): T | undefined {
    return this.readItem(this.getKey(id));
  }

  /** Every item: the same array until one changes. Do not mutate it. */
  get(): T[] {
    const { name, compare } = this.format;
    if (this.sorted?.revision !== records.getRevision(name)) {
      const items = records.listKeys(name).flatMap((key) => this.readItem(key) ?? []);
      items.sort((one, other) => compare?.(one, other) || (one.id < other.id ? -1 : 1));
      this.sorted = { revision: records.getRevision(name), items };
    }
    return this.sorted.items;
  }

  isEmpty(): boolean {
    return !records.listKeys(this.format.name).some((key) => records.read(key));
  }

  /** Adds the item, or replaces the one with its id. */
  put(item: T): void {
    if (this.writeItem(records, item)) announceWrite(this.format);
  }

  /** Adds the item, or merges it with the one with its id. */
  merge(item: T): void {
    const revision = records.getRevision(this.format.name);
    this.mergeInto(records, [item]);
    if (revision !== records.getRevision(this.format.name)) announceWrite(this.format);
  }

  remove(id: string): void {
    if (!this.find(id)) return;
    records.write(this.getKey(id), null);
    announceWrite(this.format);
  }

  mergeInto(store: RecordStore, items: T[]): void {
    for (const theirs of items) {
      const opened = openRecord(store, this.getKey(theirs.id), this.format) ?? { value: [] };
      if ("error" in opened) continue;
      const [mine] = opened.value;
      const merged = mine ? this.format.merge(mine, theirs) : theirs;
      for (const item of Array.isArray(merged) ? merged : [merged]) this.writeItem(store, item);
    }
  }

  private getKey(id: string): string {
    return `${this.format.name}/${id}`;
  }

  private readItem(key: string): T | undefined {
    const cached = this.parsed.get(key);
    if (cached && cached.text === records.read(key)) return cached.item;
    const opened = openRecord(records, key, this.format);
    const item = opened && "value" in opened ? opened.value[0] : undefined;
    this.parsed.set(key, { text: records.read(key), item });
    return item;
  }

  /** Returns whether the record changed. A record of a newer version is never replaced. */
  private writeItem(store: RecordStore, item: T): boolean {
    const key = this.getKey(item.id);
    const text = serialize(this.format, [item]);
    if (text === store.read(key) || "error" in (openRecord(store, key, this.format) ?? {})) {
      return false;
    }
    store.write(key, text);
    return true;
  }
}

export function defineCollection<T extends { id: string }>(
  format: CollectionFormat<T>,
): Collection<T> {
  const collection = new Collection(format);
  sections.set(format.name, collection as Storable<unknown>);
  return collection;
}
