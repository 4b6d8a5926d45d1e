// Stores what a review found in the player's own game, for training and the after-game summary.
import { fenAt, replay } from "../../platform/core/rules";
import { givenPlies, type SavedGame } from "../../platform/storage/games.section";
import { type BlamedMove, storeFindings } from "../progress/mistakes.section";
import type { Judgment } from "./judgment";
import type { GameReview } from "./runner";

function getLoss(judgment: Judgment | undefined): number {
  return judgment ? judgment.before - judgment.after : 0;
}

function findMax<T>(items: readonly T[], getValue: (item: T) => number): T | undefined {
  return [...items].sort((one, other) => getValue(other) - getValue(one))[0];
}

/** Does nothing for a game in which the player had both sides. */
export function storeOwnFindings(game: SavedGame, review: GameReview): void {
  const { id, rules, time, side } = game;
  if (!side) return;
  const { judgments, accuracy, deciding } = review;
  const state = replay(game);
  // A ballot's moves were nobody's choice.
  const chosen = judgments.filter(({ ply }) => ply > givenPlies(game));
  const own = chosen.filter(({ ply }) => state.played[ply - 1]?.side === side);
  const mistakes = own.flatMap(({ ply, best, verdict, why }): BlamedMove[] => {
    if (verdict !== "mistake" && verdict !== "blunder") return [];
    const played = state.played[ply - 1]?.move ?? "";
    return [{ ply, fen: fenAt(state, ply - 1), played, best, verdict, why: why?.code ?? null }];
  });
  // The best move is the one that exploited the largest error of the opponent.
  const best = findMax(
    own.filter(({ verdict }) => verdict === "best"),
    ({ ply }) => getLoss(judgments[ply - 2]) + (state.played[ply - 1]?.victims.length ?? 0),
  );
  const turningPoints = chosen.filter(({ verdict }) => ["mistake", "blunder"].includes(verdict));
  const highlights = {
    best: best?.ply ?? null,
    deciding: deciding === null ? (findMax(turningPoints, getLoss)?.ply ?? null) : deciding + 1,
  };
  const summary = { id, rules, time, accuracy: accuracy[side] ?? null, moves: own.length };
  storeFindings({ ...summary, mistakes, highlights });
}
