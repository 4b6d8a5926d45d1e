// URLs within the site, which a static host may serve from any directory. Links for other people
// come from sharedLink in network/host.ts.
import type { GameText, Reason, Result, Rules, Side } from "./core/types";
import { languageInUrl } from "./i18n/language";

// Fixed at load, since a page may change its URL later.
let root =
  typeof document === "undefined"
    ? "/"
    : new URL(document.documentElement.dataset.root ?? "/", location.href).pathname;

export function prerenderAt(rootPath: string): void {
  root = rootPath;
}

/** The URL of a file, from a path such as "/host.json". */
export function link(path: string): string {
  return root + path.slice(1);
}

export function absoluteLink(path: string): string {
  return new URL(link(path), location.href).href;
}

export type Query = Record<string, string | number | null | undefined>;

/** A query string with its "?", or "". Empty parameters are omitted. */
export function formatQuery(query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value || value === 0 ? [[name, `${value}`]] : [],
  );
  const search = new URLSearchParams(pairs).toString().replace(/%2C/g, ",").replace(/%3A/g, ":");
  return search && `?${search}`;
}

/** The URL of a page, for navigation in this browser. Keeps a ?lang= override. */
export function pageLink(path: string, query: Query = {}): string {
  return link(path) + formatQuery({ lang: languageInUrl(), ...query });
}

/** Whether this page is the one at a path such as "/online". Codes are typed in either case. */
export function isAt(path: string): boolean {
  return location.pathname.toLowerCase().endsWith(path.toLowerCase());
}

export interface PlayOptions {
  rules?: Rules;
  fen?: string;
  moves?: readonly string[];
  level?: number;
  /** An American three-move ballot's number. */
  ballot?: number | "random";
  /** The player's side, or "both" for two people. By default, the side to move. */
  side?: Side | "both";
}

/** Starts a new game on the play page. */
export function playLink({ moves, ...options }: PlayOptions): string {
  return pageLink("/", { ...options, moves: moves?.join(" ") });
}

interface Reviewed extends GameText {
  id?: string;
  side?: Side | null;
  result?: Result | null;
  reason?: Reason | null;
  names?: Partial<Record<Side, string>>;
  time?: number;
}

/** Holds the whole game, so that it opens without storage and on another device. */
export function reviewLink(game: Reviewed): string {
  const { id, rules, start, moves, side, result, reason, names, time } = game;
  // Swedish writes a local date as YYYY-MM-DD.
  const date = time && new Date(time).toLocaleDateString("sv");
  const record = { result, reason, ...names, date };
  return pageLink("/review", {
    game: id,
    rules,
    fen: start,
    moves: moves.join(" "),
    side,
    ...record,
  });
}
