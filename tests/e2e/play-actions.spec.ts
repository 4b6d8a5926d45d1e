// The buttons around the board, the draws, and links that start a game.
import { awaitTurn, button, movesOf, setUp, statusOf } from "./support/play";
import { expect, pieces, playMove, square, test, visit } from "./support/site";

async function offerDraw(page) {
  await button(page, "Offer draw").click();
  await button(page.getByRole("dialog"), "Offer a draw").click();
}

test("undo takes back a move with its reply, and the list steps through the game", async ({
  page,
}) => {
  await visit(page, "/?level=4");
  const start = await pieces(page);
  await expect(button(page, "Undo")).toBeDisabled();
  await playMove(page, "11-15");
  await expect(movesOf(page)).toHaveCount(2);
  const latest = await pieces(page);

  await button(page, "Go to the start").click();
  expect(await pieces(page)).toEqual(start);
  await page.keyboard.press("ArrowRight");
  await expect(movesOf(page).first()).toHaveAttribute("aria-current", "true");
  await button(page, "Back to the game").click();
  expect(await pieces(page)).toEqual(latest);

  await button(page, "Undo").click();
  await expect(movesOf(page)).toHaveCount(0);
  expect(await pieces(page)).toEqual(start);
});

test("undo while the computer thinks cancels its move, and it plays on afterwards", async ({
  page,
}) => {
  let release: () => void;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.context().route("**/*endgames*", (route) => released.then(() => route.continue()));
  await visit(page, "/?level=10");
  await playMove(page, "11-15");
  await expect(statusOf(page)).toContainText("thinking");
  await button(page, "Undo").click();
  release();
  await playMove(page, "9-13");
  await expect(movesOf(page)).toHaveText(["9-13", /\d/]);
});

test("a level whose data does not load says so, and tries again", async ({ page, context }) => {
  await context.route("**/*endgames*", (route) => route.abort());
  await visit(page, "/?level=10&side=red");
  await expect(statusOf(page)).toContainText("did not load");
  await context.unrouteAll();
  await button(page, "Try again").click();
  await expect(movesOf(page)).toHaveCount(1);
});

test("while a download stalls, a draw offer stands and can be withdrawn, and thinking ends", async ({
  page,
  context,
}) => {
  await page.clock.install();
  await context.route("**/makhos-simd*", () => undefined);
  await visit(page, "/?level=4&fen=B:WK32:BK1");
  await offerDraw(page);
  await expect(statusOf(page)).toContainText("You have offered a draw");
  await button(page, "Withdraw").click();
  await playMove(page, "1-5");
  await expect(statusOf(page)).toContainText("Aunt Noi is thinking");
  await expect(async () => {
    await page.clock.fastForward(20_000);
    expect(await statusOf(page).textContent()).toContain("did not load");
  }).toPass();
  await context.unrouteAll({ behavior: "ignoreErrors" });
  await button(page, "Try again").click();
  await expect(movesOf(page)).toHaveCount(2);
  await expect(statusOf(page)).toContainText("Your turn");
});

test("the computer declines an early draw, accepts a dead one, and takes a resignation", async ({
  page,
}) => {
  await visit(page, "/");
  await offerDraw(page);
  await expect(statusOf(page)).toContainText("wants to play on");
  await button(page, "Resign").click();
  await button(page.getByRole("dialog"), "Resign").click();
  await expect(statusOf(page)).toContainText("The computer wins Black resigned.");

  await visit(page, "/?fen=B:WK32:BK1");
  await offerDraw(page);
  await expect(statusOf(page)).toContainText("Draw Both sides agreed.");
  // A game from a set-up position is not on the ladder.
  await button(page, /^Level 1 /).click();
  await expect(page.getByLabel("Level 1, Newcomer, Won 0, drawn 0, lost 1")).toBeVisible();
});

test("a third repetition is a draw", async ({ page }) => {
  await setUp(page, "B:WK32:BK1");
  for (const move of "1-5 32-28 5-1 28-32 ".repeat(2).trim().split(" ")) {
    await playMove(page, move, "keyboard");
  }
  await expect(statusOf(page)).toContainText("Draw The same position came up three times.");
});

test("a no-progress draw is counted down for its last ten moves", async ({ page }) => {
  await setUp(page, "B:WK2:BK1", "thai");
  // The kings never meet, and go rounds of different lengths.
  const black = [1, 5, 32, 28];
  const red = [2, 7, 11, 16, 20];
  for (let turn = 0; turn < 16; turn++) {
    if (turn === 5) await expect(statusOf(page)).not.toContainText("A draw in");
    if (turn === 6) await expect(statusOf(page)).toContainText("A draw in 10 moves");
    if (turn === 15) await expect(statusOf(page)).toContainText("A draw in 1 move,");
    for (const round of [black, red]) {
      const [from, to] = [turn, turn + 1].map((index) => round[index % round.length]);
      await playMove(page, `${from}-${to}`);
    }
  }
  await expect(statusOf(page)).toContainText("Draw Too long without a capture");
});

test("the player's side is at the bottom, with a dark corner, until it is flipped", async ({
  page,
}) => {
  const bottomLeft = async () => {
    const board = await page.locator(".board-squares").boundingBox();
    const corner = [board.x + 5, board.y + board.height - 5];
    return page.evaluate(([x, y]) => document.elementFromPoint(x, y).dataset.square, corner);
  };
  await visit(page, "/");
  expect(await bottomLeft()).toBe("4");
  await button(page, "Flip the board").click();
  expect(await bottomLeft()).toBe("29");
  await visit(page, "/?rules=thai");
  expect(await bottomLeft()).toBe("29");
  expect((await pieces(page))[29]).toBe("black-man");
});

test("a bad link names the cause and leaves the game alone", async ({ page }) => {
  await visit(page, "/?side=both");
  await playMove(page, "11-15");
  for (const [query, cause] of [
    ["fen=B:W33:B1", "33"],
    ["moves=11-15+22-18+9-13", "15x22"],
    ["ballot=3", "no ballot"],
    ["level=13", "1 to 12"],
    ["rules=<b>", "not played here"],
    ["fen=B:W18:B", "already over"],
  ]) {
    await visit(page, `/?${query}`);
    await expect(page.locator(".toast")).toContainText(cause);
    await expect(movesOf(page)).toHaveText(["11-15"]);
  }
});

test("a link asks before it replaces a game, which can then be continued", async ({ page }) => {
  await visit(page, "/?side=both");
  await playMove(page, "11-15");
  await visit(page, "/learn");
  await page.locator(".guide-start a").first().click();
  await button(page, "Go on with mine").click();
  await expect(movesOf(page)).toHaveText(["11-15"]);
  await visit(page, "/?level=3");
  await button(page, "Start the new game").click();
  await expect(movesOf(page)).toHaveCount(0);
  await button(page, "Past games").click();
  await button(page, "Continue").click();
  await expect(movesOf(page)).toHaveText(["11-15"]);
  expect(await awaitTurn(page)).toBe(true);
});

test("taps made before the page is live are not lost", async ({ page }) => {
  const held = new Promise((resolve) => page.route("**/*light*.wasm", resolve));
  await page.goto("/", { waitUntil: "domcontentloaded" });
  for (const number of [11, 15]) await page.locator(`[data-square="${number}"]`).click();
  await expect(square(page, 11)).toHaveCount(0);
  await (await held).continue();
  await expect(movesOf(page).first()).toHaveText("11-15");
});
