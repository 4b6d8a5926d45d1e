// Where the site keeps the bank's files.
import type { Rules } from "../core/types";

export const INDEX_PATH = "puzzles/index.tsv";

/** From a path under data/RULES/. */
export function getBankPath(rules: Rules, path: string): string {
  return `/data/${rules}/${path}`;
}
