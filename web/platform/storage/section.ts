// A named, versioned value in the active profile. Define each in a file named *.section.ts.
import * as v from "valibot";
import { parseJson, reportError } from "./local";
import { type RecordStore, records } from "./records";
import { requestPersistentStorage } from "./safety";
import { signalChange, signalProgress } from "./signal";

/** What a section and a collection both declare. For a collection, `T` is a list of items. */
export interface Format<T> {
  name: string;
  /** Raise it when the shape changes, and keep reading the older ones. */
  version: number;
  /** Validates stored data of this version or an older one. Undefined, or a throw, means damaged. */
  read: (data: unknown, version: number) => T | undefined;
  /** Reads this format's share of a section that an earlier release stored under another name. */
  formerly?: { name: string; read: (data: unknown, version: number) => T | undefined };
  /** Synced with the player's other devices after each change. Others go only at sign-out. */
  shared?: boolean;
  /** Removes tokens for an export. Returning undefined leaves the whole value out. */
  redact?: (value: T) => T | undefined;
}

export interface SectionFormat<T> extends Format<T> {
  initial: T;
  /** Joins a value from a file or another device to this one. It must be lossless and idempotent. */
  merge: (mine: T, theirs: T) => T;
}

/** The form of a record, and of a section or collection in an exported file. */
export interface Stored {
  version: number;
  data: unknown;
}

export type Opened<T> = { value: T } | { error: "damaged" | "newer" };

/** What import, export and sync need from a section or a collection. */
export interface Storable<T> {
  readonly format: Format<T>;
  get(): T;
  isEmpty(): boolean;
  mergeInto(store: RecordStore, theirs: T): void;
}

/** The sections and collections of the modules loaded so far. */
export const sections = new Map<string, Storable<unknown>>();

/** Milliseconds since 1970, within the range of a Date. */
export const TIME = v.pipe(v.number(), v.minValue(-8.64e15), v.maxValue(8.64e15));
export const INTEGER = v.pipe(v.number(), v.safeInteger());

/** A `read` function that validates against `schema`, and keeps fields that it does not list. */
export function readWith<T>(schema: v.GenericSchema<T, unknown>): (data: unknown) => T | undefined {
  return (data) => (v.is(schema, data) ? data : undefined);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Milliseconds since 1970, as far as a Date reaches. */
export function isTime(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= 8.64e15;
}

/** With each object's keys in order, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  const byKey = ([one]: [string, unknown], [other]: [string, unknown]) => (one < other ? -1 : 1);
  return JSON.stringify(value, (_, each) =>
    isRecord(each) ? Object.fromEntries(Object.entries(each).sort(byKey)) : each,
  );
}

export function openStored<T>(
  stored: unknown,
  { read, version }: Pick<Format<T>, "read" | "version">,
): Opened<T> {
  if (!isRecord(stored) || !Number.isInteger(stored.version)) return { error: "damaged" };
  if (Number(stored.version) > version) return { error: "newer" };
  try {
    const value = read(stored.data, Number(stored.version));
    return value === undefined ? { error: "damaged" } : { value };
  } catch {
    return { error: "damaged" };
  }
}

export function serialize<T>({ version }: Format<T>, data: T): string {
  return JSON.stringify({ version, data } satisfies Stored);
}

/** Copies unreadable text to a key of its own, which exports still include. */
export function quarantine(store: RecordStore, key: string, text: string): void {
  store.write(`${key.replace("/", ".")}.damaged-${Date.now()}`, text);
}

/** Reads one record. A damaged record is quarantined, and a newer one is left as it is. */
export function openRecord<T>(
  store: RecordStore,
  key: string,
  format: Format<T>,
): Opened<T> | null {
  const text = store.read(key);
  if (text === undefined) return null;
  const opened = openStored(parseJson(text), format);
  if ("value" in opened) return opened;
  reportError(opened.error);
  if (opened.error === "newer") return opened;
  quarantine(store, key, text);
  store.write(key, null);
  return null;
}

export function announceWrite<T>({ shared }: Format<T>): void {
  signalChange();
  if (!shared) return;
  requestPersistentStorage();
  signalProgress();
}

export class Section<T> implements Storable<T> {
  /** `readOnly` marks a record of a newer version: changes then last only as long as the page. */
  private cached: { text: string | undefined; value: T; readOnly?: boolean } | undefined;

  constructor(readonly format: SectionFormat<T>) {}

  /** The same object until it changes. The page renders again when it does, in any tab. */
  get(): T {
    const { name, initial } = this.format;
    if (!this.cached || this.cached.text !== records.read(name)) {
      const opened = openRecord(records, name, this.format) ?? { value: initial };
      const state = "value" in opened ? opened : { value: initial, readOnly: true };
      this.cached = { ...state, text: records.read(name) };
    }
    return this.cached.value;
  }

  isEmpty(): boolean {
    return canonicalJson(this.get()) === canonicalJson(this.format.initial);
  }

  update(change: (current: T) => T): void {
    const current = this.get();
    const value = change(current);
    if (value === current) return;
    const text = serialize(this.format, value);
    if (text === this.cached?.text) return;
    if (this.cached?.readOnly) {
      this.cached.value = value;
    } else {
      records.write(this.format.name, text);
      this.cached = { text, value };
    }
    announceWrite(this.format);
  }

  mergeInto(store: RecordStore, theirs: T): void {
    const { name, initial, merge } = this.format;
    const mine = openRecord(store, name, this.format) ?? { value: initial };
    if ("value" in mine) store.write(name, serialize(this.format, merge(mine.value, theirs)));
  }
}

export function defineSection<T>(format: SectionFormat<T>): Section<T> {
  const section = new Section(format);
  sections.set(format.name, section as Storable<unknown>);
  return section;
}

/** Whether the sections loaded so far hold anything that the player has made or earned. */
export function hasProgress(): boolean {
  return [...sections.values()].some((each) => each.format.shared && !each.isEmpty());
}

/** Chooses the value whose rank is less, number by number, and the same one in either order. */
export function minBy<T>(rank: (value: T) => number[]): (one: T, other: T) => T {
  return (one, other) => {
    const theirs = rank(other);
    const lead = rank(one)
      .map((number, index) => number - (theirs[index] ?? 0))
      .find(Boolean);
    return (lead ? lead < 0 : canonicalJson(one) <= canonicalJson(other)) ? one : other;
  };
}

/** Every key of both. Where both have one, `join` gives its value. */
export function mergeByKey<T>(
  mine: Readonly<Record<string, T>>,
  theirs: Readonly<Record<string, T>>,
  join: (mine: T, theirs: T) => T,
): Record<string, T> {
  const merged = new Map(Object.entries(mine));
  for (const [key, value] of Object.entries(theirs)) {
    const known = merged.get(key);
    merged.set(key, known === undefined ? value : join(known, value));
  }
  return Object.fromEntries(merged);
}

/** Every item of both lists. Of two with one id, `prefer` chooses; by default, the first list's. */
export function mergeById<T extends { id: string }>(
  mine: readonly T[],
  theirs: readonly T[],
  prefer: (mine: T, theirs: T) => T = (item) => item,
): T[] {
  const merged = new Map(mine.map((item) => [item.id, item]));
  for (const item of theirs) {
    const known = merged.get(item.id);
    merged.set(item.id, known ? prefer(known, item) : item);
  }
  return [...merged.values()];
}

/** Hexadecimal, and available on plain http, where `crypto.randomUUID` is not. */
export function randomId(bytes = 8): string {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
