// Puzzles as src/apps/wasm/puzzle.c gives them.
import type { Rules } from "../core/types";

export const TIERS = ["easy", "medium", "hard"] as const;
export type Tier = (typeof TIERS)[number];

export const ONE_MOVE_THEMES = ["take-piece", "double-jump", "crown", "escape"] as const;
export type OneMoveTheme = (typeof ONE_MOVE_THEMES)[number];

/** In the order that the practice menu lists them, simplest first. */
export const THEMES = [
  ...ONE_MOVE_THEMES,
  "two-for-one",
  "trap",
  "fork",
  "breeches",
  "free-move",
  "triple-jump",
  "three-for-two",
  "no-safe-move",
  "quiet-move",
  "new-king",
  "in-and-out",
  "big-shot",
  "block",
] as const;
export type Theme = (typeof THEMES)[number];

export type Role =
  | "capture"
  | "crown"
  | "escape"
  | "block"
  | "offer"
  | "free-move"
  | "breeches"
  | "fork"
  | "attack"
  | "no-safe-move"
  | "quiet"
  | "must-capture"
  | "gives-up"
  | "defence";

export interface Puzzle {
  /** Such as "2026-12-01-easy" for a daily puzzle, or "fork-easy-12" for practice. */
  name: string;
  rules: Rules;
  date?: string;
  tier: Tier;
  fen: string;
  solution: string[];
  /** Other accepted moves, each as PLY:MOVE. */
  alternatives: string[];
  /** The main one first. */
  themes: [Theme, ...Theme[]];
  /** One a move of the solution. */
  roles: Role[];
  /** In pieces, at the end of the solution. */
  lead: number;
  winsGame: boolean;
  difficulty: number;
  /** On the Elo scale. */
  rating: number;
}

export interface PracticeFile {
  theme: Theme;
  tier: Tier;
  count: number;
  path: string;
}

export interface BankIndex {
  first: string;
  /** The minimum difficulty of each tier. */
  tiers: Record<Tier, number>;
  /** The minimum rating of each tier. */
  ratings: Record<Tier, number>;
  /** Those with enough puzzles to offer. The others' files still open by an old link. */
  themes: Theme[];
  practice: PracticeFile[];
}

export type Answer = "wrong" | "right" | "solved";

export interface Refutation {
  setback: "loses-game" | "loses-pieces" | "even-trade" | "no-gain" | "not-enough";
  /** Starts with the reply to the wrong move. */
  line: string[];
}

export function isTier(value: unknown): value is Tier {
  return TIERS.includes(value as Tier);
}

export function isTheme(value: unknown): value is Theme {
  return THEMES.includes(value as Theme);
}

export function isOneMoveTheme(value: unknown): value is OneMoveTheme {
  return ONE_MOVE_THEMES.includes(value as OneMoveTheme);
}
