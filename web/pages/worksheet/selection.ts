// Which puzzles a worksheet holds. Its URL determines them, so a link or a reload gives the same
// sheet, and an answer sheet printed later still fits.
import { isRules, type Rules } from "../../platform/core/types";
import {
  isTheme,
  isTier,
  type PracticeFile,
  type Theme,
  type Tier,
} from "../../platform/puzzles/types";

export const PUZZLES_PER_PAGE = 6;
export const PAGE_COUNTS = [1, 2, 3, 4, 5];

export interface Selection {
  rules: Rules;
  theme: Theme | "all";
  tier: Tier | "all";
  pages: number;
  /** From 1. Each set starts where the one before it ends. */
  set: number;
}

export function readSelection(search: string, defaultRules: Rules): Selection {
  const { rules, theme, tier, pages, set } = Object.fromEntries(new URLSearchParams(search));
  return {
    rules: isRules(rules) ? rules : defaultRules,
    theme: isTheme(theme) ? theme : "all",
    tier: isTier(tier) || tier === "all" ? tier : theme ? "all" : "easy",
    pages: PAGE_COUNTS.includes(Number(pages)) ? Number(pages) : 1,
    set: /^[1-9]\d{0,5}$/.test(set ?? "") ? Number(set) : 1,
  };
}

export interface PuzzleReference {
  file: PracticeFile;
  index: number;
}

/** Takes puzzles round-robin from the files, without repeats, so that a sheet mixes themes. */
export function pickPuzzles(
  practice: readonly PracticeFile[],
  selection: Selection,
): PuzzleReference[] {
  const { theme, tier, pages, set } = selection;
  const interleaved = practice
    .filter((file) => [file.theme, "all"].includes(theme) && [file.tier, "all"].includes(tier))
    .flatMap((file) => Array.from({ length: file.count }, (_, index) => ({ file, index })))
    .sort((first, second) => first.index - second.index);
  const count = pages * PUZZLES_PER_PAGE;
  const start = ((set - 1) * count) % (interleaved.length || 1);
  return [...interleaved.slice(start), ...interleaved.slice(0, start)].slice(0, count);
}
