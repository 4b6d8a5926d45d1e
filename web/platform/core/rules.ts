// The rules, asked of the C core. Each function throws CoreError for a bad FEN or move.
import { callCore } from "./core";
import { CoreError, type Message } from "./instance";
import type { GameState, GameText, Move, Rejection, Rules } from "./types";

/** Plays the moves. As in a recorded game, they may go on past a draw. */
export function replay(game: GameText): GameState {
  return callCore("replay", game);
}

/** Why a game cannot be replayed, or undefined if it can. */
export function findGameError(game: GameText): Message | undefined {
  try {
    replay(game);
    return undefined;
  } catch (error) {
    if (error instanceof CoreError) return error.rejection;
    throw error;
  }
}

/** Each route apart. The draw rules, which need a history, are left to `replay`. */
export function legalMoves(rules: Rules, fen: string): Move[] {
  return callCore("legal_moves", rules, fen);
}

/** Why a piece cannot take this route, or with its square alone, why it cannot move. */
export function explainRoute(
  rules: Rules,
  fen: string,
  route: readonly number[],
): Rejection | null {
  return callCore("explain_route", rules, fen, ...route);
}

/** The position after the first plies of a game. */
export function fenAt(state: GameState, plies: number): string {
  return state.played[plies - 1]?.fen ?? state.start;
}

export function isCaptureDue(rules: Rules, fen: string): boolean {
  return Boolean(legalMoves(rules, fen)[0]?.victims.length);
}
