// Writes site/ for static hosts, and site.bin with its index site.json for the server.
import { rmSync } from "node:fs";
import { extname, join, relative } from "node:path";
import type { Route } from "../platform/offline/release";
import { Compressor, ENCODINGS } from "./compress";
import { digest, filesUnder, type SiteFiles, writeIfChanged } from "./files";

const TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".tsv": "text/plain; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
  ".woff2": "font/woff2",
};

export interface Serving {
  csp: string;
  routes: Route[];
  languages: string[];
  notFound: Route;
}

function writeTree(directory: string, files: SiteFiles): void {
  for (const [path, body] of files.bodies) writeIfChanged(join(directory, path), body);
  for (const path of filesUnder(directory)) {
    if (!files.bodies.has(`/${relative(directory, path)}`)) rmSync(path);
  }
}

export function writeSite(out: string, files: SiteFiles, serving: Serving): void {
  const compressor = new Compressor(join(out, "work", "compressed"));
  const bodies: Buffer[] = [];
  let size = 0;
  const append = (body: Buffer | undefined): [number, number] | undefined => {
    if (!body) return undefined;
    bodies.push(body);
    size += body.length;
    return [size - body.length, body.length];
  };
  const entries = [...files.bodies].map(([path, body]) => ({
    path,
    type: TYPES[extname(path)] ?? "application/octet-stream",
    cache: path.startsWith("/assets/") ? "public, max-age=31536000, immutable" : "no-cache",
    etag: digest(body),
    identity: append(body),
    ...Object.fromEntries(ENCODINGS.map((name) => [name, append(compressor.compress(body, name))])),
  }));
  compressor.forgetUnused();

  writeTree(join(out, "site"), files);
  writeIfChanged(join(out, "site.bin"), Buffer.concat(bodies));
  const index = JSON.stringify({ version: 1, ...serving, files: entries });
  writeIfChanged(join(out, "site.json"), Buffer.from(index));
}
