// Finds the puzzle that a URL asks for.
import { useEffect, useState } from "preact/hooks";
import { choosePuzzle } from "../../features/puzzles/practice";
import { attemptAt, getProgress } from "../../features/puzzles/progress.section";
import type { Rules } from "../../platform/core/types";
import {
  type Bank,
  cacheBankForOffline,
  loadDay,
  loadNamed,
  openBank,
} from "../../platform/puzzles/bank";
import { isDate } from "../../platform/puzzles/dates";
import { isTheme, type Puzzle } from "../../platform/puzzles/types";
import { replaceUrl } from "../../platform/storage/history";
import { formatUrl, type UrlState } from "./url-state";

export type ErrorNotice = "bad-date" | "unknown-puzzle" | "not-downloaded";

export interface Loaded {
  bank?: Bank;
  puzzle?: Puzzle;
  error?: ErrorNotice;
}

async function loadDaily(
  bank: Bank,
  date: string,
  { tier }: UrlState,
): Promise<Puzzle | undefined> {
  const puzzles = await loadDay(bank, date);
  const requested = (each: Puzzle) =>
    tier ? each.tier === tier : attemptAt(each).state === "open";
  return puzzles.find(requested) ?? puzzles[0];
}

let lastChosen: string | undefined;

function choosePractice(bank: Bank, { practice }: UrlState): Promise<Puzzle | undefined> {
  const theme = isTheme(practice) ? practice : undefined;
  return choosePuzzle(bank, getProgress(bank.rules), { theme, last: lastChosen });
}

async function loadPuzzle(rules: Rules, date: string, url: UrlState): Promise<Loaded> {
  const bank = await openBank(rules).catch(() => undefined);
  if (!bank) return { error: "not-downloaded" };
  cacheBankForOffline(bank, "all");
  if (!url.practice && !isDate(date)) return { bank, error: "bad-date" };
  try {
    const practice = () => (url.puzzle ? loadNamed(bank, url.puzzle) : choosePractice(bank, url));
    const puzzle = await (url.practice ? practice() : loadDaily(bank, date, url));
    return puzzle ? { bank, puzzle } : { bank, error: "unknown-puzzle" };
  } catch {
    return { bank, error: "not-downloaded" };
  }
}

/** What was shown stays until the next is ready. Each load gives a new puzzle object. */
export function usePuzzle(rules: Rules, date: string, url: UrlState): Loaded {
  const [loaded, setLoaded] = useState<Loaded>({});
  const dailyDate = url.practice ? "" : date;
  useEffect(() => {
    let requested = true;
    loadPuzzle(rules, dailyDate, url).then((result) => {
      if (!requested) return;
      if (url.practice && result.puzzle) {
        lastChosen = result.puzzle.name;
        replaceUrl(formatUrl({ ...url, rules, puzzle: lastChosen }));
      }
      setLoaded(result);
    });
    return () => {
      requested = false;
    };
  }, [rules, dailyDate, url]);
  return loaded;
}
