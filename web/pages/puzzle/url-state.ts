// What the page shows is in its URL, so that every puzzle has a link and Back works.
import { useEffect, useState } from "preact/hooks";
import { isRules, type Rules } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import { isTheme, isTier, type Puzzle, type Theme, type Tier } from "../../platform/puzzles/types";

export interface UrlState {
  /** The remembered choice if absent. */
  rules?: Rules | undefined;
  /** Today if absent. It may be any text. */
  date?: string | undefined;
  /** The easiest one not yet done if absent. */
  tier?: Tier | undefined;
  practice?: Theme | "all" | undefined;
  /** A practice puzzle's name. One is chosen if it is absent. */
  puzzle?: string | undefined;
}

function readUrl(): UrlState {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const { rules, date, tier, practice, puzzle } = query;
  const practising = practice !== undefined || puzzle !== undefined;
  return {
    rules: isRules(rules) ? rules : undefined,
    date,
    tier: isTier(tier) ? tier : undefined,
    practice: practising ? (isTheme(practice) ? practice : "all") : undefined,
    puzzle,
  };
}

export function formatUrl(url: UrlState): string {
  return pageLink("/puzzle", { ...url });
}

export function urlOf({ rules, date, tier, name }: Puzzle): UrlState {
  return date ? { rules, date, tier } : { rules, puzzle: name };
}

/** The URL, and a function that goes to another. Each visit gives a new object. */
export function useUrl(): [UrlState, (url: UrlState) => void] {
  const [url, setUrl] = useState(readUrl);
  useEffect(() => {
    const read = () => setUrl(readUrl());
    addEventListener("popstate", read);
    return () => removeEventListener("popstate", read);
  }, []);
  const go = (next: UrlState) => {
    history.pushState(null, "", formatUrl(next));
    setUrl({ ...next });
    scrollTo(0, 0);
  };
  return [url, go];
}
