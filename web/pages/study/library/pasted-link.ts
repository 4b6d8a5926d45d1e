// Finds a link to one of our pages in pasted text.

const TAG = /\[\s*\w+\s*["“]/;
const COMMENT = /\{[^}]*\}/g;
const LINK = /https?:\/\/[^\s<>"“”]+/g;
/** Punctuation that ends the sentence around a link. */
const TRAILING_PUNCTUATION = /[.,;:!?'’)\]}»…。*_]+$/;
const STUDY_OR_ROOM_PATH = /\/[rs]\/[\w-]+\/?$/;

export interface PastedLink {
  url: URL;
  /** Whether its query holds a game. Otherwise it leads to a study or a room of this site. */
  hasGame: boolean;
}

/** A link in a game's tags or comments does not count. */
export function findPastedLink(text: string, origin: string): PastedLink | undefined {
  if (TAG.test(text)) return undefined;
  for (const match of text.replace(COMMENT, " ").match(LINK) ?? []) {
    try {
      const url = new URL(match.replace(TRAILING_PUNCTUATION, ""));
      const hasGame = ["game", "moves", "fen"].some((name) => url.searchParams.has(name));
      if (hasGame || (url.origin === origin && STUDY_OR_ROOM_PATH.test(url.pathname))) {
        return { url, hasGame };
      }
    } catch {
      // Not a URL: try the next match.
    }
  }
  return undefined;
}
