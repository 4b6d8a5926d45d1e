// The square numbers that the user sees. State, FEN, links and `data-square` keep PDN's numbers:
// convert only when displaying, or when reading what the user typed. The table comes from
// src/game/notation/numbering.c at build time, and each conversion is its own inverse.
import { settings } from "../storage/settings.section";
import { ruleSet } from "./facts";
import type { Rules } from "./types";

export type Numbering = "tca" | "pdn";

/** The user's setting, or "pdn" under rules that have one numbering. */
export function getNumbering(rules: Rules): Numbering {
  return ruleSet(rules).tcaNumbers[0] === 1 ? "pdn" : settings().numbering;
}

export function displaySquare(rules: Rules, square: number): number {
  return getNumbering(rules) === "tca" ? (ruleSet(rules).tcaNumbers[square - 1] ?? square) : square;
}

/** `moves` holds moves alone, such as "11-15" or "11-15, 9x18x25": every number is a square. */
export function displayMoves(rules: Rules, moves: string): string {
  return moves.replace(/\d+/g, (square) => `${displaySquare(rules, Number(square))}`);
}
