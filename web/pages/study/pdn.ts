// PDN in and out, by the C reader and writer: see src/apps/wasm/pdn.c. Text is read once. From
// then on a game is a record.

import type { GameRecord, Item } from "../../features/studies/record";
import { callCore } from "../../platform/core/core";
import { Engine } from "../../platform/core/engine";
import type { Message } from "../../platform/core/instance";
import type { Numbering } from "../../platform/core/numbering";
import type { Result, Rules } from "../../platform/core/types";
import { saveFile } from "../../ui/controls/save-file";

export const MAX_FILE_MEGABYTES = 64;

const GAMES_BETWEEN_PAUSES = 200;

export interface ErrorNotice {
  line: number;
  message: Message;
}

export interface Listing extends GameRecord {
  number: number;
  line: number;
  plies: number;
  /** After an error the game holds what came before it. Its `start` is empty if that is nothing. */
  error: ErrorNotice | null;
  /** The game as it was written, if it has an error. */
  text?: string;
  /** Where the reader had to guess. */
  notes: ErrorNotice[];
}

export interface Batch {
  games: Listing[];
  /** Their lines of the index of positions. */
  index: string;
}

export interface ReadOptions {
  /** For games that name none. */
  rules: Rules;
  /** A label of TextDecoder, or empty for UTF-8 or what a byte order mark names. */
  encoding: string;
  /** For Thai games that do not show theirs. */
  numbering?: Numbering | undefined;
}

export interface FileErrors {
  fileError: Message | null;
  encodingError: Message | null;
}

declare module "../../platform/core/calls" {
  interface CoreCalls {
    pdn_list(
      rules: Rules,
      bytes: Uint8Array,
      encoding: string,
      numbering: Numbering | "",
    ): FileErrors;
    pdn_write(rules: Rules, fen: string, result: Result | "", lines: string): string;
  }
  interface CoreProgress {
    pdn_list: Batch;
  }
}

// A worker of its own, so that a file never waits for a search.
const reader = new Engine();

export function listGames(
  bytes: Uint8Array,
  { rules, encoding, numbering }: ReadOptions,
  onProgress: (batch: Batch) => void,
  signal?: AbortSignal,
): Promise<FileErrors> {
  return reader.call({
    name: "pdn_list",
    args: [rules, bytes, encoding, numbering ?? ""],
    rules,
    needs: [],
    signal,
    onProgress,
  });
}

function toLines(item: Item): string | string[] {
  if ("moves" in item) return item.moves.split(" ").flatMap((move) => (move ? `m${move}` : []));
  if ("comment" in item) return `c${item.comment}`;
  return "glyph" in item ? `g${item.glyph}` : item.bracket;
}

/** Throws CoreError for a game past PDN's limits. */
export function writePdn({ rules, start, tags, result, items }: GameRecord): string {
  // The module has no JSON reader, so a list goes in as lines.
  const lines = [...tags.map(([name, value]) => `t${name} ${value}`), ...items.flatMap(toLines)];
  const list = lines.map((line) => `${line.replace(/[\n\0]/g, " ")}\n`).join("");
  return callCore("pdn_write", rules, start, result ?? "", list);
}

/** A string is saved as it is. It yields now and then, so that the page stays responsive. */
export async function savePdn(name: string, games: Iterable<GameRecord | string>): Promise<void> {
  const texts = [];
  for (const game of games) {
    const count = texts.push(typeof game === "string" ? game : writePdn(game));
    if (count % GAMES_BETWEEN_PAUSES === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  saveFile(`${name}.pdn`, texts.join(""), "application/x-pdn");
}
