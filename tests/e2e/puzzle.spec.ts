// The puzzle page: solving, help, days, practice, sharing and working offline.
import { readFileSync } from "node:fs";
import { button } from "./support/play";
import { dayOf, piecesIn, playWrongMove, practicePuzzle, solve, status } from "./support/puzzles";
import {
  centerOf,
  expect,
  expectAccessible,
  PHONE,
  pieces,
  playMove,
  ready,
  square,
  startSite,
  test,
  visit,
} from "./support/site";

const TODAY = "2026-12-10";
const [easy, medium, hard] = dayOf(TODAY);

test.use({ timezoneId: "Asia/Bangkok" });

const setClock = (page, time) => page.clock.setSystemTime(`${time}+07:00`);

function expectPuzzle(page, { fen }) {
  return expect.poll(() => pieces(page)).toEqual(piecesIn(fen));
}

test.beforeEach(({ page }) => setClock(page, `${TODAY}T09:00`));

test("a day is solved, with a wrong move, hints and a result that spoils nothing", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(page, "/puzzle");
  await expectPuzzle(page, easy);
  await expect(status(page)).toContainText(`You are ${easy.fen[0] === "B" ? "Black" : "Red"}.`);
  const [one, thirtyTwo] = await Promise.all([1, 32].map((each) => centerOf(square(page, each))));
  expect(one.y > thirtyTwo.y).toBe(easy.fen[0] === "B");

  const wrong = await playWrongMove(page, easy);
  await expect(status(page)).toContainText(/^\s*That /);
  const touched = await page
    .locator(".square.last")
    .evaluateAll((all) => all.map((each) => each.dataset.square));
  expect(touched.sort()).not.toEqual(wrong.split("-").sort());
  await button(page, "Try again").click();
  await expectPuzzle(page, easy);

  await button(page, "Hint").click();
  await expect(page.locator(".mark-hint")).toHaveCount(0);
  await button(page, "More help").click();
  await expect(page.locator(".mark-hint")).toHaveAttribute(
    "data-square",
    easy.solution[0].split("-")[0],
  );
  await button(page, "More help").click();
  await expect(status(page)).toContainText(
    `Follow the arrow. From ${easy.solution[0].replace("-", " to ")}.`,
  );
  await solve(page, easy);
  await expect(status(page)).toContainText(/Solved!.*1-day streak/);
  await expectAccessible(page);

  await button(page, "Next").click();
  await expectPuzzle(page, medium);
  await solve(page, medium);
  await expect(status(page)).toContainText("first try");
  await button(page, "Next").click();
  await expectPuzzle(page, hard);
  await button(page, "Solution").click();
  await expect(page.locator(".puzzle-solution b")).toHaveText(hard.solution);

  await button(page, "Share").click();
  await expectAccessible(page);
  await button(page, "Copy the result").click();
  await expect(page.getByRole("dialog")).toContainText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^Makhos daily puzzles\nDec 10, 2026 · American rules\n✅ Easy {2}⭐ Medium {2}👀 Hard\nhttp:[^?]+\?rules=american&date=2026-12-10&openExternalBrowser=1$/,
  );
  await button(page, "Close").click();

  await page.locator(".puzzle-solution li button").nth(1).click();
  const position = await pieces(page);
  expect(position).not.toEqual(piecesIn(hard.fen));
  await page.getByRole("link", { name: "Play on from here" }).click();
  await expect(button(page, "Resign")).toBeVisible();
  await ready(page);
  expect(await pieces(page)).toEqual(position);
});

test("midnight leaves an open puzzle, which counts on the day it is solved", async ({ page }) => {
  const wake = () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await visit(page, "/puzzle");
  await expectPuzzle(page, easy);
  await setClock(page, "2026-12-11T00:05");
  await wake();
  await expect(button(page, "Go to today’s puzzles")).toBeVisible();
  await solve(page, easy);
  await button(page, "Go to today’s puzzles").click();
  await expectPuzzle(page, dayOf("2026-12-11")[0]);
  await solve(page, dayOf("2026-12-11")[0]);
  await expect(status(page)).toContainText("1-day streak");

  await button(page, "Calendar").click();
  await expect(button(page, "December 12, 2026, 0 of 3 solved")).toBeDisabled();
  await expect(button(page, "December 10, 2026, 1 of 3 solved")).toBeEnabled();
  await expectAccessible(page);
  await button(page, "December 9, 2026, 0 of 3 solved").click();
  await expect(page).toHaveURL(/date=2026-12-09/);
  await expectPuzzle(page, dayOf("2026-12-09")[0]);
  await solve(page, dayOf("2026-12-09")[0]);
  await expect(page.locator(".puzzle-summary")).toContainText("1-day streak");
  await page.goBack();
  await expectPuzzle(page, dayOf("2026-12-11")[1]);
});

test("a puzzle solved after its solution was seen does not count", async ({ page }) => {
  await visit(page, "/puzzle");
  await button(page, "Solution").click();
  await button(page, "Solve again").click();
  await solve(page, easy);
  await expect(status(page)).toContainText("does not count");
  await expect(page.getByRole("radio", { name: /Easy.*solution seen/ })).toBeChecked();
  await expect(page.locator(".puzzle-summary")).toContainText("start a streak");
});

test("stored progress opens, is exported, and has one streak for both rule sets", async ({
  page,
}) => {
  await visit(page, "/puzzle");
  await button(page, "Settings").click();
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Import").click();
  await (await chooser).setFiles("tests/fixtures/puzzles-1.json");
  await expect(page.getByRole("dialog")).toContainText("Imported");
  const download = page.waitForEvent("download");
  await button(page, "Export").click();
  const readPuzzles = (path) => JSON.parse(readFileSync(path, "utf8")).sections.puzzles.data;
  const exported = readPuzzles(await (await download).path());
  const expected = Object.entries(readPuzzles("tests/fixtures/puzzles-1.json")).flatMap(
    ([rules, { attempts }]) =>
      Object.entries(attempts).map(([name, attempt]) => [`${rules} ${name}`, attempt]),
  );
  expect(Object.fromEntries(exported.map(({ id, attempt }) => [id, attempt]))).toEqual(
    Object.fromEntries(expected),
  );
  await button(page, "Close").click();
  await expect(status(page)).toContainText("2-day streak");

  await button(page, "American rules").click();
  await button(page, /Thai checkers/).click();
  await expectPuzzle(page, dayOf(TODAY, "thai")[0]);
  await expect(status(page)).toContainText("2-day streak");
});

test("links open their puzzle, and bad ones say what is wrong", async ({ page }) => {
  await visit(page, "/puzzle?date=2026-12-03&tier=medium&rules=thai");
  await expectPuzzle(page, dayOf("2026-12-03", "thai")[1]);
  await page.getByRole("radio", { name: "Medium" }).press("ArrowRight");
  await expectPuzzle(page, dayOf("2026-12-03", "thai")[2]);
  await expect(page.getByRole("radio", { name: "Hard" })).toBeFocused();

  await visit(page, "/puzzle?date=2032-01-01");
  await expectPuzzle(page, dayOf("2026-12-01")[0]);
  await visit(page, "/puzzle?date=2027-02-29");
  await expect(status(page)).toContainText("no such date");
  await visit(page, "/puzzle?puzzle=fork-easy-99999");
  await expect(status(page)).toContainText("no such puzzle");
  await button(page, "Go to today’s puzzles").click();
  await expectPuzzle(page, easy);
});

test.describe("on a Thai phone", () => {
  test.use({ ...PHONE, locale: "th-TH" });

  test("practice keeps to its theme, and adapts", async ({ page }) => {
    await visit(page, "/puzzle?rules=thai");
    await expect(page.locator(".tools")).toBeInViewport({ ratio: 1 });
    await button(page, "ฝึกซ้อม").click();
    await expectAccessible(page);
    const index = readFileSync("data/thai/puzzles/index.tsv", "utf8");
    const counts = {};
    for (const [, theme, count] of index.matchAll(/^practice\t(\S+)\t\S+\t(\d+)/gm)) {
      counts[theme] = (counts[theme] ?? 0) + Number(count);
    }
    const offered = Object.values(counts).filter((count) => count >= 30);
    await expect(page.locator(".puzzle-theme")).toHaveCount(offered.length + 1);
    await button(page, /^ดักจับ/).click();
    const seen = new Set();
    for (const last of [false, false, true]) {
      await page.waitForURL((url) => url.searchParams.has("puzzle") && !seen.has(url.href));
      seen.add(page.url());
      const puzzle = practicePuzzle(page);
      expect([puzzle.themes[0], puzzle.tier]).toEqual(["trap", "easy"]);
      await expectPuzzle(page, puzzle);
      if (last) break;
      await solve(page, puzzle);
      await button(page, "ข้อต่อไป").click();
    }
    await page.reload();
    await ready(page);
    await expectPuzzle(page, practicePuzzle(page));
    const rating = async () => Number(await page.locator(".puzzle-figure").textContent());
    const risen = await rating();
    expect(risen).toBeGreaterThan(880);
    await button(page, "เฉลย").click();
    await expect.poll(rating).toBeLessThan(risen);
  });
});

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("a visit to any page keeps this month and the next, and little else", async ({
    page,
    context,
  }) => {
    const site = await startSite();
    const keptPuzzles = () =>
      page.evaluate(async () => {
        const requests = await (await caches.open((await caches.keys())[0])).keys();
        return requests.flatMap(({ url }) => /\/data\/(.*)\.tsv/.exec(url)?.[1] ?? []).sort();
      });
    const names = [
      "2026-12",
      "2027-01",
      "crown-easy",
      "double-jump-easy",
      "escape-easy",
      "index",
      "take-piece-easy",
      "two-for-one-easy",
      "two-for-one-hard",
      "two-for-one-medium",
    ];
    try {
      await visit(page, site.url);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      await expect.poll(keptPuzzles).toEqual(names.map((name) => `american/puzzles/${name}`));
    } finally {
      await site.stop();
    }
    await context.setOffline(true);
    await visit(page, `${site.url}/puzzle?date=2027-01-31`);
    await playMove(page, dayOf("2027-01-31")[0].solution[0]);
    await expect(status(page)).toContainText(/Right so far|Solved/);
    await visit(page, `${site.url}/puzzle?practice=all`);
    await expect(page).toHaveURL(/puzzle=[a-z-]+-easy/);
    await visit(page, `${site.url}/puzzle?date=2027-06-01`);
    await expect(status(page)).toContainText("not on this device yet");
  });
});

test("a second solution solves the puzzle", async ({ page }) => {
  await visit(page, "/puzzle?rules=american&date=2028-03-22&tier=easy");
  await playMove(page, "1-5");
  await expect(status(page)).toContainText(/first try.*works too/);
  await page.locator(".puzzle-solution li button").last().click();
  await expect(status(page)).toContainText("You take a piece");
});
