// Which games a search means, as people type one: "Tinsley, M", "tinsley vs chinook", "draw".
import messages from "#locales/library";
import { formatPlayers, getPlayerName } from "../../../features/studies/record";
import { callCore } from "../../../platform/core/core";
import type { IndexHit } from "../../../platform/core/openings";
import type { Rules } from "../../../platform/core/types";
import type { Listing } from "../pdn";
import { matchPlayerNames, removeLatinAccents } from "./player-summary";

const TERM = /#\d+|[01]-[01]\b|1\/2(?:-1\/2)?|½(?:-½)?|[\p{L}\p{M}\p{N}]+/gu;
const SCORES = { black: ["1-0"], red: ["0-1"], draw: ["1/2", "1/2-1/2", "½", "½-½"] };
const INITIALS = /^\p{sc=Latin}{1,2}$|^\p{sc=Cyrillic}{1,2}$/u;
const LONGEST_INITIALS = 3;
const MAX_NAME_WORDS = 3;

function foldText(text: string): string {
  return removeLatinAccents(text).toLowerCase();
}

function splitTerms(text: string): string[] {
  return foldText(text).match(TERM) ?? [];
}

const tagTexts = new WeakMap<Listing, string>();

function getTagText(game: Listing): string {
  const text = tagTexts.get(game) ?? foldText(game.tags.map(([, value]) => value).join(" "));
  tagTexts.set(game, text);
  return text;
}

/** One or two letters are in nearly every game, so they must be a player's initials or a word. */
function hasInitials(game: Listing, letters: string): boolean {
  const names = splitTerms((formatPlayers(game.tags) ?? "").replace(/\b(\w)\. ?(?=\w\b)/g, "$1"));
  const fits = (word: string) =>
    word.length > LONGEST_INITIALS ? word.startsWith(letters) : word.includes(letters);
  return names.some(fits) || splitTerms(getTagText(game)).includes(letters);
}

function createFilter(term: string): (game: Listing) => boolean {
  if (term.startsWith("#")) return (game) => `#${game.number}` === term;
  const scored = (["black", "red", "draw"] as const).find((each) => SCORES[each].includes(term));
  if (scored) return (game) => game.result === scored;
  if (INITIALS.test(term)) return (game) => hasInitials(game, term);
  const meansDraw = splitTerms(messages().drawWords).includes(term);
  return (game) => (meansDraw && game.result === "draw") || getTagText(game).includes(term);
}

function listPlayers({ tags }: Listing): string[] {
  return [getPlayerName(tags, "black") ?? [], getPlayerName(tags, "red") ?? []].flat();
}

/** For each term, the players that it names together with its neighbors, as in "Marion Tinsley". */
function findNamedPlayers(
  games: readonly Listing[],
  terms: readonly string[],
  joining: readonly string[],
): Set<string | undefined>[] {
  const players = terms.map(() => new Set<string | undefined>());
  let names: string[] | undefined;
  for (let first = 0; first < terms.length; first++) {
    for (let last = first + 1; last < Math.min(terms.length, first + MAX_NAME_WORDS); last++) {
      const words = terms.slice(first, last + 1);
      if (words.some((word) => joining.includes(word) || /\d/.test(word))) break;
      names ??= [...new Set(games.flatMap(listPlayers))];
      for (const name of matchPlayerNames(words.join(" "), names)) {
        // A longer phrase excuses only an initial in its middle.
        const isExcused = (index: number) =>
          index === first || index === last || terms[index]?.length === 1;
        for (let index = first; index <= last; index++)
          if (isExcused(index)) players[index]?.add(name);
      }
    }
  }
  return players;
}

/** The games that match every term. */
export function searchGames(games: readonly Listing[], query: string): readonly Listing[] {
  const joining = splitTerms(messages().joiningWords);
  const terms = splitTerms(query);
  const players = findNamedPlayers(games, terms, joining);
  const filters = terms
    .map((term, index) => ({ term, matches: createFilter(term), named: players[index] }))
    .filter(({ term }) => !joining.includes(term))
    // Long words first, since they are quick to test and leave few games.
    .sort((one, other) => other.term.length - one.term.length);
  return filters.reduce(
    (found, { matches, named }) =>
      found.filter(
        (game) =>
          matches(game) || (named?.size && listPlayers(game).some((name) => named.has(name))),
      ),
    games,
  );
}

export function findPosition(index: Uint8Array | string, rules: Rules, fen: string): IndexHit[] {
  return callCore("index_find", index, rules, fen);
}
