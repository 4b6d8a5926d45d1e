// Brotli and gzip at their best, remembered between builds since that is slow.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { digest, writeIfChanged } from "./files";

export const ENCODINGS = ["br", "gzip"] as const;
export type Encoding = (typeof ENCODINGS)[number];

const WORTHWHILE_RATIO = 0.95;
const QUALITY = process.env.MAKHOS_QUICK ? 5 : constants.BROTLI_MAX_QUALITY;

function encode(body: Buffer, encoding: Encoding): Buffer {
  if (encoding === "gzip") return gzipSync(body, { level: 9 });
  const params = {
    [constants.BROTLI_PARAM_SIZE_HINT]: body.length,
    [constants.BROTLI_PARAM_QUALITY]: QUALITY,
  };
  return brotliCompressSync(body, { params });
}

function shrinks(body: Buffer, packed: Buffer): boolean {
  return packed.length < body.length * WORTHWHILE_RATIO;
}

export class Compressor {
  private readonly used = new Set<string>();

  constructor(private readonly directory: string) {}

  /** Undefined when compressing gains too little. */
  compress(body: Buffer, encoding: Encoding): Buffer | undefined {
    if (!shrinks(body, gzipSync(body, { level: 1 }))) return undefined;
    const name = `${digest(body)}.${QUALITY}.${encoding}`;
    const path = join(this.directory, name);
    this.used.add(name);
    if (!existsSync(path)) writeIfChanged(path, encode(body, encoding));
    return readFileSync(path);
  }

  forgetUnused(): void {
    for (const name of readdirSync(this.directory)) {
      if (!this.used.has(name)) rmSync(join(this.directory, name));
    }
  }
}
