// The games that "Review all" takes: a file's, or the user's own.
import { storeOwnFindings } from "../../../features/review/own-findings";
import { findAnalysisOf } from "../../../features/studies/analyses.section";
import { applyNotes } from "../../../features/studies/notes";
import { listMainMoves } from "../../../features/studies/record";
import { findGameError } from "../../../platform/core/rules";
import type { SavedGame } from "../../../platform/storage/games.section";
import type { Listing } from "../pdn";
import { openSavedGame, toSavedRecord } from "../state/open";
import { openListing, toSavedGame } from "./listings";
import type { ReviewItem } from "./review-all";

/** A game with an error is not reviewed, but it is saved with the others. */
export function toListingItem(listing: Listing): ReviewItem {
  const { number, rules, start, result, tags, error } = listing;
  return {
    ...{ number, result, tags },
    game: { rules, start, moves: error ? [] : listMainMoves(listing) },
    getRecord: () => toSavedGame(listing),
    open: () => openListing(listing),
  };
}

export function listOwnItems(games: readonly SavedGame[]): ReviewItem[] {
  return games
    .filter((game) => game.moves.length > 0 && !findGameError(game))
    .map((saved, index) => {
      const { id, rules, start, moves, result, side } = saved;
      const record = toSavedRecord(saved);
      return {
        ...{ number: index + 1, game: { rules, start, moves }, result, side, tags: record.tags },
        getRecord: () => applyNotes(record, findAnalysisOf({ kind: "played", id, game: record })),
        open: () => openSavedGame(saved),
        onReview: (review) => storeOwnFindings(saved, review),
      };
    });
}
