// FEN, read and written by the core. A board that is being edited need not be a legal position.
import { callCore } from "./core";
import type { Piece, Side } from "./types";

declare module "./calls" {
  interface CoreCalls {
    read_fen(fen: string): { turn: Side; pieces: [number, Piece][] };
    write_fen(turn: Side, black: number, red: number, kings: number): string;
  }
}

export type Pieces = ReadonlyMap<number, Piece>;

// A board asks for the same FEN once for each square that it draws.
let cached: { fen: string; turn: Side; pieces: Pieces } | undefined;

function readFen(fen: string): { turn: Side; pieces: Pieces } {
  if (cached?.fen !== fen) {
    const { turn, pieces } = callCore("read_fen", fen);
    cached = { fen, turn, pieces: new Map(pieces) };
  }
  return cached;
}

export function turnOf(fen: string): Side {
  return readFen(fen).turn;
}

export function piecesOf(fen: string): Pieces {
  return readFen(fen).pieces;
}

/** Needs the full core. */
export function writeFen(turn: Side, pieces: Pieces): string {
  const toSquareSet = (word: string) =>
    [...pieces].reduce(
      (set, [square, piece]) => set + (piece.includes(word) ? 2 ** (square - 1) : 0),
      0,
    );
  return callCore("write_fen", turn, toSquareSet("black"), toSquareSet("red"), toSquareSet("king"));
}

export function sideOf(piece: Piece): Side {
  return piece.startsWith("black") ? "black" : "red";
}

export function countPieces(fen: string, side: Side): number {
  return [...piecesOf(fen).values()].filter((piece) => sideOf(piece) === side).length;
}

/** The squares of a move such as 9x18x25. */
export function routeOf(move: string): number[] {
  return move.split(/[-x]/).map(Number);
}
