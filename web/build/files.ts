// The site's files while they are in memory, by path from the site's root.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, parse } from "node:path";

export interface Directories {
  /** The checkout. */
  root: string;
  wasm: string;
  out: string;
}

export function digest(body: Uint8Array | string): string {
  return createHash("sha256").update(body).digest("hex").slice(0, 16);
}

export class SiteFiles {
  readonly bodies = new Map<string, Buffer>();

  add(path: string, body: Uint8Array | string): string {
    this.bodies.set(path, Buffer.from(body));
    return path;
  }

  /** Adds a file whose name changes with its contents, so that it can be cached for ever. */
  addHashed(name: string, body: Uint8Array | string): string {
    const { name: stem, ext } = parse(name);
    return this.add(`/assets/${stem}-${digest(body).slice(0, 10)}${ext}`, body);
  }
}

export function filesUnder(directory: string): string[] {
  if (!existsSync(directory)) return [];
  return readdirSync(directory, { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(directory, entry.name);
      return entry.isDirectory() ? filesUnder(path) : [path];
    })
    .sort();
}

/** Leaves an unchanged file's time alone, so that the binary is not linked again for nothing. */
export function writeIfChanged(path: string, body: Buffer): void {
  if (existsSync(path) && readFileSync(path).equals(body)) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, body);
}
