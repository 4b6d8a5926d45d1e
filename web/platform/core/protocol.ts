// The messages between a page and its engine worker.
import type { Arguments, CallName } from "./calls";
import type { DataName, GameText, Rules } from "./types";

/** The positions, from this ply on, for which to fetch the server's larger tables. */
export interface Endings {
  game: GameText;
  firstPly: number;
  /** How long the call may wait for downloads, if longer than the default. */
  timeoutMs?: number | undefined;
  url: string;
}

export interface WorkerRequest {
  module: WebAssembly.Module;
  name: CallName;
  args: Arguments<CallName>;
  /** Loaded first, unless the worker has them already. */
  data: { rules: Rules; name: DataName; url: string }[];
  endings?: Endings | undefined;
}

export type WorkerReply =
  | { kind: "started" }
  | { kind: "progress"; value: unknown }
  | { kind: "done"; value: unknown; ms: number; memoryBytes: number }
  | { kind: "rejected" | "failed"; message: string };
