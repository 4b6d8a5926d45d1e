// Downloads the bank's small files as they are needed, and has the C core read them.
import { callCore } from "../core/core";
import { engine } from "../core/engine";
import type { GameText, Rules } from "../core/types";
import { link } from "../links";
import { download } from "../network/download";
import { cacheFiles } from "../offline/register";
import { getMonthStart, today } from "./dates";
import { getBankPath, INDEX_PATH } from "./paths";
import {
  type Answer,
  type BankIndex,
  isOneMoveTheme,
  type PracticeFile,
  type Puzzle,
  type Refutation,
  type Theme,
} from "./types";

export interface Bank extends BankIndex {
  rules: Rules;
  indexText: string;
}

declare module "../core/calls" {
  interface CoreCalls {
    puzzle_index(rules: Rules, index: string): BankIndex;
    puzzle_month_path(rules: Rules, index: string, date: string): string;
    puzzle_day(rules: Rules, index: string, date: string, month: string): Puzzle[];
    puzzle_practice(
      rules: Rules,
      index: string,
      theme: Theme,
      tier: string,
      file: string,
    ): Puzzle[];
    puzzle_judge(solution: GameText, ply: number, move: string, alternatives: string): Answer;
    puzzle_refute(game: GameText): Refutation;
  }
}

const downloaded = new Map<string, string>();

async function loadFileText(rules: Rules, path: string): Promise<string> {
  const url = link(getBankPath(rules, path));
  const known = downloaded.get(url);
  if (known) return known;
  const text = new TextDecoder().decode(await download(url));
  downloaded.set(url, text);
  return text;
}

export async function openBank(rules: Rules): Promise<Bank> {
  const indexText = await loadFileText(rules, INDEX_PATH);
  return { rules, indexText, ...callCore("puzzle_index", rules, indexText) };
}

function getMonthPath({ rules, indexText }: Bank, date: string): string {
  return callCore("puzzle_month_path", rules, indexText, date);
}

/** Easy, medium and hard. */
export async function loadDay(bank: Bank, date: string): Promise<Puzzle[]> {
  const { rules, indexText } = bank;
  const month = await loadFileText(rules, getMonthPath(bank, date));
  const puzzles = callCore("puzzle_day", rules, indexText, date, month);
  return puzzles.map((puzzle) => ({ ...puzzle, rules, name: `${date}-${puzzle.tier}` }));
}

export async function loadPractice(bank: Bank, file: PracticeFile): Promise<Puzzle[]> {
  const { rules, indexText } = bank;
  const { theme, tier, path } = file;
  const text = await loadFileText(rules, path);
  const puzzles = callCore("puzzle_practice", rules, indexText, theme, tier, text);
  return puzzles.map((each, index) => ({ ...each, rules, name: `${theme}-${tier}-${index + 1}` }));
}

/** A practice puzzle by a name such as "fork-easy-12". */
export async function loadNamed(bank: Bank, name: string): Promise<Puzzle | undefined> {
  const file = bank.practice.find(({ theme, tier }) => name.startsWith(`${theme}-${tier}-`));
  return file && (await loadPractice(bank, file)).find((each) => each.name === name);
}

/** Keeps this month, the next, and all practice or only what a beginner starts with. */
export function cacheBankForOffline(bank: Bank, scope: "starter" | "all" = "starter"): void {
  const months = [today(), getMonthStart(today(), 1)].map((date) => getMonthPath(bank, date));
  const practice = bank.practice
    .filter((file) => scope === "all" || file.theme === "two-for-one" || isOneMoveTheme(file.theme))
    .map(({ path }) => path);
  cacheFiles([INDEX_PATH, ...months, ...practice].map((path) => getBankPath(bank.rules, path)));
}

export function judgeMove(
  { rules, fen, solution, alternatives }: Puzzle,
  ply: number,
  move: string,
): Answer {
  return callCore(
    "puzzle_judge",
    { rules, start: fen, moves: solution },
    ply,
    move,
    alternatives.join(" "),
  );
}

/** The last of the moves is the wrong one. It needs no download, so it answers at once. */
export function refute({ rules, fen }: Puzzle, moves: readonly string[]): Promise<Refutation> {
  return engine.call({
    name: "puzzle_refute",
    args: [{ rules, start: fen, moves }],
    rules,
    needs: [],
  });
}
