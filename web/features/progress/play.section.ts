// The games on the play page's board: the first of each rule set is the one shown. There are
// others only after an import, until the next new game moves them to the past games.
import type { Rules } from "../../platform/core/types";
import {
  findPastGame,
  furtherGame,
  givenPlies,
  readGames,
  type SavedGame,
  storePastGame,
} from "../../platform/storage/games.section";
import { defineSection, mergeById } from "../../platform/storage/section";

export function isUnderWay(game: SavedGame): boolean {
  return game.moves.length > givenPlies(game) && !game.result;
}

const section = defineSection<SavedGame[]>({
  name: "play",
  version: 1,
  initial: [],
  read: readGames,
  // This browser's games stay first, and so stay on the board.
  merge: (mine, theirs) => mergeById(mine, theirs, furtherGame),
});

/** The same game may have gone further, or ended, on another device. */
export function currentGame(rules: Rules): SavedGame | undefined {
  const game = section.get().find((each) => each.rules === rules);
  const past = game && findPastGame(game.id);
  return past ? furtherGame(game, past) : game;
}

export function gamesUnderWay(): SavedGame[] {
  return section.get().filter(isUnderWay);
}

/** Puts a game on the board. An unfinished one that it replaces can be continued later. */
export function saveCurrentGame(game: SavedGame): void {
  for (const other of section.get()) {
    const leaves = other.rules === game.rules && other.id !== game.id;
    if (leaves && (other.result || isUnderWay(other))) storePastGame(other);
  }
  if (game.result) storePastGame(game);
  section.update((games) => [game, ...games.filter(({ rules }) => rules !== game.rules)]);
}
