// The shapes that the C core speaks in.

export const RULES = ["american", "thai"] as const;
export type Rules = (typeof RULES)[number];
export type Side = "black" | "red";
export type Result = Side | "draw";
export type Piece = `${Side}-${"man" | "king"}`;

export const REASONS = [
  "no-pieces",
  "no-moves",
  "repetition",
  "no-progress",
  "resignation",
  "agreement",
  "time",
  "abandoned",
] as const;
export type Reason = (typeof REASONS)[number];

export interface RuleSet {
  name: Rules;
  /** The starting position's FEN. */
  start: string;
  men: number;
  noProgressPlies: number;
  flyingKings: boolean;
  blackStartsHigh: boolean;
  /** The Thai association's number for each PDN square, from square 1. */
  tcaNumbers: number[];
}

/** A game as text: a FEN, and the moves played from it. */
export interface GameText {
  rules: Rules;
  start: string;
  moves: readonly string[];
}

export interface Move {
  /** With every landing square: 9x18x25. */
  move: string;
  side: Side;
  /** The start, then each landing. */
  route: number[];
  /** One a jump, in order. */
  victims: number[];
  crowns: boolean;
  /** A king on the last square could have jumped on, but crowning ends the turn. */
  stoppedByCrown: boolean;
  /** The position after it. */
  fen: string;
}

export interface GameState {
  /** The start, as the core writes it. */
  start: string;
  played: Move[];
  fen: string;
  turn: Side;
  result: Result | null;
  reason: Reason | null;
  /** Since the last capture or man move. */
  quietPlies: number;
}

export interface Rejection {
  code:
    | "empty-square"
    | "not-your-piece"
    | "must-capture"
    | "must-continue"
    | "piece-blocked"
    | "occupied"
    | "not-diagonal"
    | "backward"
    | "too-far"
    | "king-cannot-fly"
    | "own-piece"
    | "two-in-a-row"
    | "landing"
    | "crowned"
    | "move-over";
  squares: number[];
}

/** A file in data/RULES/, without its ".bin". */
export type DataName = "network" | "book" | `endgames-${string}`;

/** The light module holds only the rules. The other two hold everything. */
export type ModuleName = "light" | "plain" | "simd";

/** What the build knows and the pages need. Paths start at the site's root. */
export interface SiteFacts {
  ruleSets: Record<Rules, RuleSet>;
  data: Record<Rules, Partial<Record<DataName, string>>>;
  wasm: Record<ModuleName, string>;
  worker: string;
}

export function opponent(side: Side): Side {
  return side === "black" ? "red" : "black";
}

export function isRules(value: unknown): value is Rules {
  return RULES.includes(value as Rules);
}

export function isSide(value: unknown): value is Side {
  return value === "black" || value === "red";
}
