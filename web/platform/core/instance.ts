// One instance of the WebAssembly module. Text goes in and JSON comes out: see src/apps/wasm/call.h.
import type { Arguments, CallName, Reply } from "./calls";
import type { GameText } from "./types";

type Argument = string | number | boolean | Uint8Array | GameText;

/** A game goes as the three arguments that `call_game` reads. */
function plainArguments(args: readonly Argument[]): Exclude<Argument, GameText>[] {
  return args.flatMap<Exclude<Argument, GameText>>((each) =>
    typeof each === "object" && "moves" in each
      ? [each.rules, each.start, each.moves.join(" ")]
      : [each],
  );
}

/** A key of the catalogs and its values, for platform/i18n/errors.ts to word. */
export interface Message {
  code: string;
  values?: Record<string, string | { code: string }>;
}

/** The core refused its input. */
export class CoreError extends Error {
  /** Names the square or the rule. A fault that is not the user's has only its English. */
  get rejection(): Message {
    return this.message.startsWith("{") ? JSON.parse(this.message) : { code: this.message };
  }
}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  call_add_argument: (size: number) => number;
  call_reply_text: () => number;
  call_reply_size: () => number;
  call_reset: () => void;
}

const WASI_NOT_SUPPORTED = 58;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class CoreInstance {
  private exports!: Exports & Record<string, unknown>;
  /** Of the file that this call is reading, by encoding. */
  private decoders = new Map<string, TextDecoder>();
  private onProgress: ((progress: unknown) => void) | undefined;

  static async create(module: WebAssembly.Module): Promise<CoreInstance> {
    const core = new CoreInstance();
    const instance = await WebAssembly.instantiate(module, {
      host: {
        now_ms: () => performance.now(),
        progress: (text: number, size: number) =>
          core.onProgress?.(JSON.parse(core.textAt(text, size))),
        decode: (name: number, nameSize: number, bytes: number, size: number, text: number) =>
          encoder.encodeInto(
            core.decode(core.textAt(name, nameSize), core.bytesAt(bytes, size)),
            core.bytesAt(text),
          ).written,
      },
      // The C library links a few system calls that the core never makes.
      wasi_snapshot_preview1: new Proxy({}, { get: () => () => WASI_NOT_SUPPORTED }),
    });
    core.exports = instance.exports as typeof core.exports;
    core.exports._initialize();
    return core;
  }

  get memoryBytes(): number {
    return this.exports.memory.buffer.byteLength;
  }

  call<Name extends CallName>(
    name: Name,
    args: Arguments<Name>,
    onProgress?: (progress: unknown) => void,
  ): Reply<Name> {
    const run = this.exports[name];
    if (typeof run !== "function") throw new Error(`the core has no export named ${name}`);
    this.onProgress = onProgress;
    try {
      for (const argument of plainArguments(args)) this.addArgument(argument);
      const succeeded = run();
      const reply = this.textAt(this.exports.call_reply_text(), this.exports.call_reply_size());
      if (!succeeded) throw new CoreError(reply);
      return JSON.parse(reply || "null");
    } finally {
      this.exports.call_reset();
      this.decoders.clear();
    }
  }

  private addArgument(argument: Exclude<Argument, GameText>): void {
    const text = typeof argument === "boolean" ? Number(argument) : argument;
    const bytes = text instanceof Uint8Array ? text : encoder.encode(String(text));
    const url = this.exports.call_add_argument(bytes.length) >>> 0;
    if (!url) throw new CoreError("out of memory");
    new Uint8Array(this.exports.memory.buffer).set(bytes, url);
  }

  private decode(encoding: string, bytes: Uint8Array): string {
    const known = this.decoders.get(encoding) ?? new TextDecoder(encoding);
    this.decoders.set(encoding, known);
    return known.decode(bytes, { stream: true });
  }

  private bytesAt(url: number, size?: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, url >>> 0, size);
  }

  private textAt(url: number, size: number): string {
    return decoder.decode(this.bytesAt(url, size));
  }
}
