import type { Page } from "@playwright/test";
import {
  expect,
  expectAccessible,
  PHONE,
  pieces,
  playMove,
  ready,
  square,
  test,
  visit,
} from "./support/site";

const status = (page: Page) => page.locator(".status");
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the guide and the Thai rules read in both languages", async ({ page }) => {
    await page.goto("/learn");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("How to play checkers");
    await expect(page.getByRole("heading", { level: 3 })).toHaveCount(4);
    await expect(page.locator("figure").first().locator("[data-piece]")).toHaveCount(24);
    await expect(page.getByRole("button", { name: "Watch" })).toHaveCount(0);
    await expect(page.locator('link[rel="alternate"][hreflang="th"]')).toHaveCount(1);
    await page.getByRole("link", { name: "ไทย", exact: true }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("วิธีเล่นหมากฮอส");

    await page.getByRole("link", { name: "อ่านกติกาไทย" }).click();
    await expect(page.locator("html")).toHaveAttribute("lang", "th");
    await expect(page.locator("figure").first().locator("[data-piece]")).toHaveCount(16);
    await expect(page.locator("article")).toContainText("รวม 32 ตา");
  });
});

test("a diagram plays its line, and leads to its lesson", async ({ page }) => {
  await visit(page, "/learn");
  const figure = page.locator("figure", { hasText: "Three men in one turn." });
  await figure.getByRole("button", { name: "Watch" }).click();
  await expect.poll(() => pieces(figure)).toEqual({ 26: "black-man", 32: "red-man" });
  await figure.getByRole("button", { name: "Reset" }).click();
  await expect(figure.locator("[data-piece]")).toHaveCount(5);
  await figure.getByRole("link", { name: "Try it" }).click();
  await expect(page.locator(".lesson-header")).toContainText("Keep jumping");
});

test("a wrong move is refuted on the board, and a finished lesson is remembered", async ({
  page,
}) => {
  await visit(page, "/learn/lessons?id=support");
  await playMove(page, "9-14");
  await expect(status(page)).toContainText("no support");
  await expect(square(page, 9).locator("[data-piece=red-man]")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Try again");
  await playMove(page, "1-6", "keyboard");
  await press(page, "Next");
  await page.reload();
  await expect(page.locator(".lesson-header")).toContainText("2 of 2");
  await press(page, "Hint");
  await expect(square(page, 2)).toHaveClass(/mark-hint/);
  await press(page, "Show the move");
  await expect(status(page)).toContainText("From 2 to 6.");
  await playMove(page, "2-6");
  await expect(page.getByRole("link", { name: "Next lesson" })).toBeFocused();

  await page.getByRole("link", { name: "All lessons" }).click();
  await expect(page.getByText(/^1 of \d+ done$/)).toBeVisible();
  await expect(page.locator("li.done")).toContainText("Support your pieces");
});

test("an ending takes any winning move, and only its lesson loads the large table", async ({
  page,
}) => {
  const files = [];
  page.context().on("request", (request) => files.push(request.url()));
  await visit(page, "/learn/lessons?id=two-kings");
  await playMove(page, "10-6");
  await expect(status(page)).toContainText("This loses a piece");
  await press(page, "Try again");
  await playMove(page, "10-7");
  await expect(square(page, 6).locator("[data-piece=red-king]")).toBeVisible();
  expect(files.join()).not.toMatch(/3v2|thai-(network|endgames)/);

  await visit(page, "/learn/lessons?id=three-kings");
  await playMove(page, "14-9");
  await expect(page.locator(".board[data-movable]")).toBeVisible();
  await expect(page.getByRole("button", { name: "Start over" })).toBeEnabled();
  expect(files.join()).toContain("3v2");
});

test("a lesson whose tables will not load says so, and recovers", async ({ page, context }) => {
  await context.route(/endgames/, (route) => route.abort());
  await visit(page, "/learn/lessons?id=opposition");
  await playMove(page, "14-18");
  await expect(status(page)).toContainText("could not be loaded");
  await context.unroute(/endgames/);
  await press(page, "Try again");
  await playMove(page, "14-18");
  await expect(square(page, 26).locator("[data-piece]")).toHaveCount(0);
});

test("a reload keeps the moves, and the way back leads to the lesson's own course", async ({
  page,
}) => {
  await visit(page, "/learn/lessons?id=king-bait");
  await playMove(page, "26-23");
  await expect(square(page, 27).locator("[data-piece=red-king]")).toBeVisible();
  await page.reload();
  await ready(page);
  await playMove(page, "32x23");
  await press(page, "Next");
  await page.getByRole("link", { name: "All lessons" }).click();
  await expect(page.getByRole("button", { name: "Thai rules" })).toBeVisible();
  await page.getByRole("link", { name: "Catching a flying king" }).click();
  await expect(page.locator(".lesson-header")).toContainText("1 of");
});

test("a Thai opening refuses only the losing move, and Back shows the Thai course", async ({
  page,
}) => {
  await visit(page, "/learn/lessons?rules=thai");
  await page.getByRole("link", { name: "Safe first moves" }).click();
  await ready(page);
  await playMove(page, "22-18");
  await expect(status(page)).toContainText("This loses 2 pieces");
  await press(page, "Try again");
  await playMove(page, "28-24");
  await press(page, "Next");
  await playMove(page, "26-22");
  await expect(page.getByRole("link", { name: "Next lesson" })).toBeVisible();
  await page.goBack();
  await expect(page.locator("li.done")).toContainText("Safe first moves");
  await expect(page.getByText("1 of 61 done")).toBeVisible();
});

test("an unknown lesson opens the list", async ({ page }) => {
  await visit(page, "/learn/lessons?id=nothing");
  await expect(page.getByText("There is no lesson at that address")).toBeVisible();
});

test.describe("in Thai on a phone", () => {
  test.use({ ...PHONE, locale: "th-TH" });

  test("the flying king's landing square is taught without scrolling", async ({ page }) => {
    await visit(page, "/learn/lessons?id=landing-square");
    await expect(page.getByRole("button", { name: "คำใบ้" })).toBeInViewport({ ratio: 1 });
    await playMove(page, "29x8", "tap");
    await expect(status(page)).toContainText("ต้องลงช่อง");
    await square(page, 11).tap();
    await press(page, "ข้อต่อไป");
    await playMove(page, "29x11x20", "tap");
    await page.getByRole("link", { name: "บทต่อไป" }).tap();
    await ready(page);
    await expect(page.locator(".lesson-header")).toContainText("กินแล้วย้อนกลับ");
  });
});
