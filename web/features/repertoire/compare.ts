// Finds where played games left a repertoire.
import { turnOf } from "../../platform/core/position";
import { findGameError, replay } from "../../platform/core/rules";
import type { Side } from "../../platform/core/types";
import { givenPlies, type SavedGame } from "../../platform/storage/games.section";
import { getPositionKey, type RepertoirePosition } from "./positions";

export interface Deviation {
  position: RepertoirePosition;
  move: string;
  /** False if the opponent played a move that the repertoire does not cover. */
  isOwn: boolean;
  /** In the order given, each with the plies played before the move. */
  games: { game: SavedGame; ply: number }[];
}

export interface Comparison {
  /** The most frequent first. */
  deviations: Deviation[];
  /** The games that reached a position of the repertoire. */
  gameCount: number;
}

/** Only the games in which the player had `side` count, each for its first deviation. */
export function compareWithGames(
  positions: ReadonlyMap<string, RepertoirePosition>,
  side: Side,
  games: readonly SavedGame[],
): Comparison {
  const deviations = new Map<string, Deviation>();
  let gameCount = 0;
  for (const game of games) {
    if (game.side !== side || findGameError(game)) continue;
    const { start, played } = replay(game);
    let isInRepertoire = false;
    for (const [ply, { move, fen }] of played.entries()) {
      const position = positions.get(getPositionKey(game.rules, played[ply - 1]?.fen ?? start));
      // A ballot's moves were nobody's choice.
      if (!position || ply < givenPlies(game)) continue;
      isInRepertoire = true;
      if (position.continuations.some((node) => node.fen === fen)) continue;
      const key = `${position.key} ${move}`;
      const isOwn = turnOf(position.node.fen) === side;
      const deviation = deviations.get(key) ?? { position, move, isOwn, games: [] };
      deviation.games.push({ game, ply });
      deviations.set(key, deviation);
      break;
    }
    gameCount += Number(isInRepertoire);
  }
  const sorted = [...deviations.values()].sort(
    (one, other) => other.games.length - one.games.length,
  );
  return { deviations: sorted, gameCount };
}
