import type { Page } from "@playwright/test";
import { expect, expectAccessible, pieces, playMove, square, test, visit } from "./support/site";
import { stored } from "./support/storage";

// Black's man on 9 is under threat, and only 2-6 saves it.
const THREAT = "/?fen=B:W13,17,28:B2,9,20";

const status = (page: Page) => page.locator(".status");
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const pieceOn = (page: Page, number: number) => square(page, number).locator("[data-piece]");

function isAssisted(page: Page) {
  return stored(page, "play").then((games) => games.some(({ assisted }) => assisted));
}

// The game waits only seconds for the coach. Long waits never end here, so that a slow run
// cannot silence a warning.
test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const schedule = window.setTimeout;
    window.setTimeout = (action, delay, ...rest) =>
      delay >= 4000 ? 0 : schedule(action, delay, ...rest);
  }),
);

test("a hint comes in steps: the piece, the move, then why", async ({ page }) => {
  await visit(page, "/?fen=B:W13,15,25:B1,6,18&level=1");
  await press(page, "Hint");
  await expect(square(page, 6)).toHaveClass(/mark-hint/);
  await expect(page.locator(".arrow")).toHaveCount(0);
  await press(page, "Where to?");
  await expect(page.locator(".arrow")).toHaveCount(1);
  await expect(status(page)).toContainText("From 6 to 9.");
  await press(page, "Why?");
  await expect(status(page)).toContainText("This wins 2 pieces for 1.");
  await press(page, "Show me");
  await expect(pieceOn(page, 19)).toBeVisible();
  await playMove(page, "6-9");
  expect(await isAssisted(page)).toBe(true);
});

test("a losing move is shown on the board and can be taken back", async ({ page }) => {
  await visit(page, `${THREAT}&level=3`);
  const before = await pieces(page);
  await playMove(page, "2-7");
  await expect(status(page)).toContainText("no support");
  await expectAccessible(page);
  expect(await isAssisted(page)).toBe(false);
  await press(page, "Show me");
  await expect(pieceOn(page, 9)).toHaveCount(0);
  await press(page, "Take it back");
  await expect.poll(() => pieces(page)).toEqual(before);
  expect(await isAssisted(page)).toBe(true);
});

test("playing on lets the computer answer, and costs no star", async ({ page }) => {
  await visit(page, `${THREAT}&level=1`);
  await playMove(page, "2-7");
  await press(page, "Play on");
  await expect(pieceOn(page, 6)).toHaveAttribute("data-piece", "red-man");
  expect(await isAssisted(page)).toBe(false);
});

test("from level 4 warnings are off until chosen, and threats can be marked", async ({ page }) => {
  await visit(page, `${THREAT}&level=4`);
  await page.getByLabel("Mark pieces under threat").check();
  await expect(page.locator(".mark-danger")).toHaveAttribute("data-square", "9");
  await playMove(page, "2-7");
  await expect(pieceOn(page, 6)).toHaveAttribute("data-piece", "red-man");

  await press(page, "Undo");
  await page.getByLabel("Coach warns me of mistakes").check();
  await playMove(page, "2-7");
  await expect(page.getByRole("button", { name: "Take it back" })).toBeVisible();
});

test("the game goes on when the coach's data will not load", async ({ page, context }) => {
  await context.route(/endgames/, (route) => route.abort());
  await visit(page, `${THREAT}&level=1`);
  await press(page, "Hint");
  await expect(status(page)).toContainText("could not be loaded");
  await playMove(page, "2-7");
  await expect(pieceOn(page, 6)).toHaveAttribute("data-piece", "red-man");
  await expect(status(page)).toContainText("cannot warn you");
  expect(await isAssisted(page)).toBe(false);
});

test("under Thai rules the coach sees a king's long reach, and says so in Thai", async ({
  page,
}) => {
  await visit(page, "/?rules=thai&fen=B:W12,K29:B17,22,30&level=1&lang=th");
  await playMove(page, "30-26");
  await expect(status(page)).toContainText("เบี้ยไม่มีตัวหนุนหลัง แดงจึงกินได้ฟรี");
});
