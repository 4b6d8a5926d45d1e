// Reviews the player's finished games on the device, so that their mistakes reach training.

import { isFullGame } from "../../platform/activity/work-days";
import type { Rules } from "../../platform/core/types";
import { pastGames, type SavedGame } from "../../platform/storage/games.section";
import { storeOwnFindings } from "../review/own-findings";
import { reviewGame } from "../review/runner";
import { findReviewedGame } from "./mistakes.section";

/** Older games are left alone, so that an imported history does not drain the battery. */
const RECENT_GAME_COUNT = 10;

/** Does nothing if the game has a complete review already. */
export async function ensureReviewed(game: SavedGame): Promise<void> {
  if (findReviewedGame(game.id)?.highlights) return;
  const review = await reviewGame({ game, result: game.result });
  // A deeper review may have been stored meanwhile.
  if (!findReviewedGame(game.id)?.highlights) storeOwnFindings(game, review);
}

/** Newest first. A game that fails, as it does offline without the data, waits for the next call. */
export async function reviewRecentGames(rules: Rules): Promise<void> {
  const games = pastGames().filter((game) => game.rules === rules && game.side && isFullGame(game));
  for (const game of games.slice(0, RECENT_GAME_COUNT)) {
    await ensureReviewed(game).catch(() => undefined);
  }
}
