// Helpers for the play page.
import type { Page } from "@playwright/test";
import { expect, type Input, playMove, visit } from "./site";

export const statusOf = (page: Page) => page.locator(".status");

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });

export const movesOf = (page: Page) => page.locator(".move-rows button");

/** Two people at one device, so that a test makes every move. */
export function setUp(page: Page, fen: string, rules = "american") {
  return visit(page, `/?rules=${rules}&side=both&fen=${fen}`);
}

/** Waits for the player's turn, and returns false if the game ends instead. */
export async function awaitTurn(page: Page) {
  await page.locator(".board[data-movable], .next-steps").waitFor();
  return page.locator(".board[data-movable]").isVisible();
}

export async function playToTheEnd(page: Page, input: Input, choose: (moves: string[]) => string) {
  while (await awaitTurn(page)) {
    const moves = await movesOf(page).allTextContents();
    const move = choose(moves);
    await playMove(page, move, input);
    await expect(movesOf(page).nth(moves.length)).toHaveText(move);
  }
  return movesOf(page).allTextContents();
}

/** Game ids seed the computer, so this makes a game against it the same in every run. */
export function fixRandomness(page: Page) {
  return page.addInitScript(() => {
    let calls = 0;
    crypto.getRandomValues = (array) => array.fill(++calls);
  });
}
