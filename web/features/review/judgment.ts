// What the review says of a move and of a game.
import type { GameText, Result, Side } from "../../platform/core/types";
import type { Why } from "../coach/why";

/** In the order of the core's Grade. */
export const VERDICTS = ["forced", "best", "good", "inaccuracy", "mistake", "blunder"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const BLAMED = ["inaccuracy", "mistake", "blunder"] as const;

/** Expected results count in thousandths of a win. */
export const CERTAIN_WIN = 1000;

export interface Judgment {
  ply: number;
  verdict: Verdict;
  best: string;
  why: Why | null;
  /** The mover's expected result with the best move, and with this one. */
  before: number;
  after: number;
  /** By the endgame tables. */
  exact: boolean;
}

export type Effort = "quick" | "deep";

/** Plies count from 0. */
export interface ReviewSummary {
  accuracy: Partial<Record<Side, number>>;
  moments: number[];
  /** The loser's losing move, which is one of the moments. */
  deciding: number | null;
  /** The recorded loser could still hold the last position. */
  resignedEarly: boolean;
}

export interface GameReview extends ReviewSummary {
  effort: Effort;
  /** One for each ply, in the order of the game. */
  judgments: Judgment[];
}

export interface ReviewRequest {
  game: GameText;
  /** As recorded. */
  result: Result | null;
  effort?: Effort;
  /** For a review that the user is waiting for. The verdicts are the same. */
  usesAllCores?: boolean;
  /** Aborting rejects with an error that `wasCancelled` recognizes. */
  signal?: AbortSignal | undefined;
  /** Receives each verdict as it is found, the last ply first. */
  onJudgment?: (judgment: Judgment) => void;
}

export function isBlamed(judgment: Judgment | undefined): boolean {
  return BLAMED.some((verdict) => verdict === judgment?.verdict);
}
