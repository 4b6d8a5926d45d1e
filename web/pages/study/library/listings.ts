// The games of a file, joined to the user's analyses of them.
import messages from "#locales/library";
import { type AnalysisSource, findAnalysisOf } from "../../../features/studies/analyses.section";
import { applyNotes } from "../../../features/studies/notes";
import type { GameRecord } from "../../../features/studies/record";
import { describeGameError } from "../errors";
import { type Listing, listGames, writePdn } from "../pdn";
import { atPly, openGame } from "../state/open";
import type { StudyState } from "../state/state";
import type { Library } from "./library-store";

function getSource({ rules, start, tags, result, items }: Listing): AnalysisSource {
  return { kind: "imported", game: { rules, start, tags, result, items } };
}

/** With `plies`, it opens the explorer after that many moves. */
export function openListing(listing: Listing, plies?: number): StudyState {
  const { number, error, notes } = listing;
  const listSentences = () => [
    ...(error ? [describeGameError(number, error), messages().shownSoFar] : []),
    ...notes.map((note) => describeGameError(number, note)),
  ];
  const warning = error || notes.length ? () => listSentences().join(" ") : undefined;
  const source = getSource(listing);
  const state = { ...openGame(source, findAnalysisOf(source)), warning };
  return plies === undefined ? state : { ...atPly(state, plies), tab: "explore" };
}

/**
 * The game with the user's notes. One with an error ends with its original text as a comment.
 * Undefined if not even its first position could be read.
 */
export function toAnnotatedRecord(listing: Listing): GameRecord | undefined {
  if (!listing.start) return undefined;
  const source = getSource(listing);
  const game = applyNotes(source.game, findAnalysisOf(source));
  // A bracket could make a reader take the comment's tags for the next game.
  const comment = listing.text?.replace(/\[/g, "(").replace(/\]/g, ")");
  return comment ? { ...game, items: [...game.items, { comment }] } : game;
}

/** Release 1 stored no text for a game with an error, so this reads it from the file again. */
export async function addMissingText(
  library: Library,
  listings: readonly Listing[],
): Promise<void> {
  const incomplete = listings.filter(({ error, text }) => error && text === undefined);
  if (incomplete.length === 0) return;
  const byLine = new Map(incomplete.map((listing) => [listing.line, listing]));
  await listGames(await library.loadBytes(), library, ({ games }) => {
    for (const game of games) {
      const stored = byLine.get(game.line);
      if (stored) stored.text = game.text ?? writePdn(game);
    }
  });
}

/** For `savePdn`. A game with an error and no notes is saved exactly as it was written. */
export function toSavedGame(listing: Listing): GameRecord | string {
  const isVerbatim = listing.text && !(listing.start && findAnalysisOf(getSource(listing)));
  return (
    (isVerbatim ? undefined : toAnnotatedRecord(listing)) ?? `${listing.text?.trim() ?? ""}\n\n`
  );
}
