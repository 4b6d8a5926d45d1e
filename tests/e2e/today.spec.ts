// The first minute, Today, the path, the opponents, badges and the summary after a game.
import { button, statusOf } from "./support/play";
import { puzzleOnBoard, solve } from "./support/puzzles";
import {
  expect,
  expectAccessible,
  PHONE,
  pieces,
  playMove,
  ready,
  test,
  visit,
} from "./support/site";
import { stored } from "./support/storage";

test.use({ ...PHONE, timezoneId: "Asia/Bangkok", reducedMotion: "reduce" });

const link = (page, name) => page.getByRole("link", { name });
const setClock = (page, time) => page.clock.setSystemTime(`${time}+07:00`);

/** Black gives two men for one at the ninth ply. */
const BLUNDER_GAME = {
  id: "game",
  mode: "computer",
  rules: "american",
  start: "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12",
  side: "black",
  level: 1,
  moves: "11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 18-23 27x18 12-16 19x12".split(" "),
  result: null,
  reason: null,
};

async function storeSection(page, name, data) {
  await page.goto("/host.json");
  const text = JSON.stringify({ version: 1, data });
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [`makhos:${name}`, text]);
}

test("a picture chooses the game everywhere, and a day's work starts the streak", async ({
  page,
  context,
}) => {
  await setClock(page, "2027-01-10T23:50");
  await visit(page, "/");
  await expect(page.locator(".tools")).toBeInViewport({ ratio: 1 });
  await button(page, "8 caps").click();
  await expect.poll(async () => Object.keys(await pieces(page)).length).toBe(16);
  await expect(page.locator("html")).toHaveAttribute("data-pieces", "caps");
  await visit(page, "/learn");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Thai");

  await link(page, /^Today$/).click();
  await expectAccessible(page);
  await link(page, "Start the puzzles").click();
  for (let index = 0; index < 6; index++) {
    await expect(page.locator(".step-meter")).toContainText(`${index + 1} of 6`);
    const puzzle = await puzzleOnBoard(page, "thai");
    if (index === 0) expect(puzzle.solution).toHaveLength(1);
    await solve(page, puzzle);
    await button(page, "Next").press("Enter");
  }
  await expect(page.locator("main")).toContainText(/1-day streak.*6 of 6 right/);
  await button(page, "Use board").click();
  await expect(page.locator("html")).toHaveAttribute("data-board", "jade");

  // Left open overnight, the page offers the new day's exercises, and files them under that day.
  await setClock(page, "2027-01-11T07:00");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(page.locator(".step-meter")).toContainText("1 of 6");
  await solve(page, await puzzleOnBoard(page, "thai"));
  await expect(link(page, "Today: 2-day streak")).toBeVisible();
  expect((await stored(page, "training")).filter(({ date }) => date === "2027-01-11")).toHaveLength(
    1,
  );

  // After a rest day, the first page is Today, and the streak is intact.
  const tab = await context.newPage();
  await setClock(tab, "2027-01-13T08:00");
  await tab.goto("/");
  await expect(tab).toHaveURL(/\/today$/);
  await expect(tab.locator("main")).toContainText("2-day streak");
  await link(tab, /^Play$/).click();
  await expect(button(tab, "Resign")).toBeVisible();
});

test("placement moves the path and the opponent", async ({ page }) => {
  await visit(page, "/");
  await link(page, "I know how to play").click();
  for (let index = 0; index < 5; index++) {
    await expect(page.locator(".step-meter")).toContainText(`${index + 1} of 5`);
    if (index < 2) await solve(page, await puzzleOnBoard(page));
    await button(page, index < 2 ? "Next" : "Skip").press("Enter");
  }
  await expect(link(page, "Play Ton")).toHaveAttribute("href", /level=2/);
  await visit(page, "/learn/lessons");
  await expect(page.locator(".road .opponent")).toHaveCount(12);
  await expect(page.locator(".road [aria-current=step]")).toContainText("You are here");
});

test("a finished game is reviewed by itself, and its deciding move can be tried again", async ({
  page,
}) => {
  await storeSection(page, "play", [{ ...BLUNDER_GAME, time: Date.now() }]);
  await visit(page, "/today");
  await link(page, /Your game is not over/).click();
  await expect(page.locator(".speech")).toHaveText("I got one!");
  await expect(page.locator(".opponent .face")).toHaveAttribute("data-mood", "happy");
  await button(page, "Resign").click();
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).press("Enter");
  await expect(page.locator(".after-game")).toContainText(/Your best move.*The deciding move/, {
    timeout: 30_000,
  });
  await expect(page.locator(".next-steps")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await link(page, "Try it again").click();
  await expect(statusOf(page)).toContainText("Find a better move");

  await button(page, "Settings").click();
  await page.getByLabel("Talking opponents").uncheck();
  await visit(page, "/?level=1");
  await expect(page.locator(".speech")).toHaveCount(0);
});

test("yesterday's finished game leaves the board, and its mistake comes back", async ({ page }) => {
  const game = {
    ...BLUNDER_GAME,
    result: "red",
    reason: "resignation",
    time: Date.now() - 86_400_000,
  };
  await storeSection(page, "games", [game]);
  await storeSection(page, "play", [game]);
  await page.goto("/");
  await expect(page).toHaveURL(/\/today$/);
  await ready(page);
  await expect.poll(() => stored(page, "mistakes"), { timeout: 30_000 }).toHaveLength(1);
  await link(page, "Start the puzzles").click();
  await expect(statusOf(page)).toContainText("Find a better move");
  await link(page, /^Play$/).click();
  await playMove(page, "11-15");
});
