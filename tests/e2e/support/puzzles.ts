// Reads the bank's files without the product's help, and plays puzzles on the page.
import { readdirSync, readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { pieces, playMove, square } from "./site";

export function bankFile(rules: string, name: string) {
  const rows = readFileSync(`data/${rules}/puzzles/${name}.tsv`, "utf8").trim().split("\n");
  return rows.slice(1).map((row) => {
    const [key, tier, , fen, solution, themes] = row.split("\t");
    return { key, tier, fen, solution: solution.split(" "), themes: themes.split(" ") };
  });
}

export function dayOf(date: string, rules = "american") {
  return bankFile(rules, date.slice(0, 7)).filter(({ key }) => key === date);
}

/** The practice puzzle that the page's address names. */
export function practicePuzzle(page: Page) {
  const query = new URL(page.url()).searchParams;
  const [, file, number] = /^(.*)-(\d+)$/.exec(query.get("puzzle"));
  return bankFile(query.get("rules"), file)[Number(number) - 1];
}

export function piecesIn(fen: string) {
  const lists = fen.split(":").slice(1);
  return Object.fromEntries(
    lists.flatMap((list) =>
      [...list.matchAll(/(K?)(\d+)/g)].map(([, king, number]) => [
        number,
        `${list[0] === "B" ? "black" : "red"}-${king ? "king" : "man"}`,
      ]),
    ),
  );
}

/** The practice puzzle whose position is on the board, once it takes a move. */
export async function puzzleOnBoard(page: Page, rules = "american") {
  await page.locator(".board[data-movable]").waitFor();
  const shown = JSON.stringify(await pieces(page));
  const files = readdirSync(`data/${rules}/puzzles`).filter((name) =>
    /^[a-z-]+-[a-z]+\.tsv/.test(name),
  );
  return files
    .flatMap((name) => bankFile(rules, name.replace(".tsv", "")))
    .find(({ fen }) => JSON.stringify(piecesIn(fen)) === shown);
}

export function status(page: Page) {
  return page.locator(".layout-panel > .status");
}

export async function solve(page: Page, { solution }) {
  for (const move of solution.filter((_, ply) => ply % 2 === 0)) await playMove(page, move);
  await expect(page.locator(".puzzle-solution")).toBeVisible();
}

/** Plays a first move that is not the answer, and returns it. */
export async function playWrongMove(page: Page, { solution }) {
  const numbers = (kind) =>
    page.locator(`.square.${kind}`).evaluateAll((all) => all.map((each) => each.dataset.square));
  await page.locator(".board[data-movable]").waitFor();
  for (const from of await numbers("movable")) {
    await square(page, from).click();
    await expect(square(page, from)).toHaveClass(/chosen/);
    const to = (await numbers("target")).find((each) => `${from}-${each}` !== solution[0]);
    if (to) {
      await square(page, to).click();
      return `${from}-${to}`;
    }
  }
  throw new Error("the puzzle has only one move");
}
