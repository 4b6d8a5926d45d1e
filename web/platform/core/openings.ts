// Openings and ballots, and the calls that search games by position: see src/teaching/opening/.
import { callCore } from "./core";
import type { GameText, Rules } from "./types";

/** One of the ACF's three-move openings. */
export interface Ballot {
  number: number;
  /** The others are barred as lost. */
  accepted: boolean;
  /** "9-13 21-17 5-9" */
  moves: string;
  /** After those moves. */
  fen: string;
}

export interface Opening {
  name: string | null;
  ballot: Ballot | null;
}

/** The score is in hundredths of a man, for the side to move. */
export interface BookMove {
  move: string;
  score: number;
  /** About as good as the best. */
  sound: boolean;
}

/** A game's number, the moves played when it first gets there, and its next move. If the game
 * has the position with colors reversed, `next` is turned to fit the position that was asked for. */
export type IndexHit = [game: number, ply: number, next: string | null, isReversed?: true];

declare module "./calls" {
  interface CoreCalls {
    opening_name(game: GameText): Opening;
    opening_ballots(): Ballot[];
    /** The moves of each named opening. */
    opening_named_lines(): string[];
    /** Best first. It needs the book. */
    opening_book(rules: Rules, fen: string): BookMove[];
    /** A line of an index. Lines can be stored, and joined in any order. */
    index_game(number: number, game: GameText): string;
    index_find(index: string | Uint8Array, rules: Rules, fen: string): IndexHit[];
  }
}

/** By the game's positions, so whatever the order of its moves. */
export function openingOf(game: GameText): Opening {
  return callCore("opening_name", game);
}

/** Those that may be played. */
export function acceptedBallots(): Ballot[] {
  return callCore("opening_ballots").filter(({ accepted }) => accepted);
}
