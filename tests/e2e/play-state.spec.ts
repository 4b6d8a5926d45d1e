// State of the play page that must not outlive its cause, or be lost with it.
import { button, movesOf, setUp, statusOf } from "./support/play";
import { centerOf, expect, PHONE, playMove, ready, square, test, visit } from "./support/site";
import { stored } from "./support/storage";

const START = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12";

async function openGame(page, fields) {
  const game = {
    id: "game",
    mode: "computer",
    rules: "american",
    start: START,
    side: "black",
    level: 1,
    moves: [],
    result: null,
    reason: null,
    time: Date.now(),
    ...fields,
  };
  await page.goto("/host.json");
  const text = JSON.stringify({ version: 1, data: [game] });
  await page.evaluate((text) => localStorage.setItem("makhos:play", text), text);
  await visit(page, "/");
}

test("the next level after a win with odds starts without them", async ({ page }) => {
  await openGame(page, { odds: "take", start: "B:W18:B14" });
  await playMove(page, "14x23");
  await button(page, "Next level").click();
  await expect(page.locator("button[data-square] [data-piece]")).toHaveCount(24);
});

test("a move replayed after stepping back and undoing shows the present", async ({ page }) => {
  await setUp(page, START);
  await playMove(page, "11-15");
  await playMove(page, "23-19");
  await movesOf(page).first().click();
  await button(page, "Undo").click();
  await playMove(page, "23-19");
  await expect(square(page, 19).locator("[data-piece]")).toHaveCount(1);
  await expect(statusOf(page)).not.toContainText("earlier move");
});

test("a rejected move leaves the next step of a hint", async ({ page }) => {
  await visit(page, "/");
  await button(page, "Hint").click();
  const nextStep = statusOf(page).getByRole("button");
  await expect(nextStep).toBeVisible({ timeout: 20_000 });
  const hint = await statusOf(page).textContent();
  await square(page, 1).click();
  await expect(statusOf(page)).not.toHaveText(hint);
  await nextStep.click();
  await expect(statusOf(page)).toContainText("Follow the arrow");
});

test("switching rules charges the time that was running", async ({ page }) => {
  await page.clock.install();
  await openGame(page, {
    moves: ["11-15", "23-19"],
    clock: { seconds: 180, increment: 2, spent: [] },
  });
  await page.clock.fastForward("01:00");
  for (const [current, next] of [
    ["American rules", /Thai checkers/],
    ["Thai rules", /American checkers/],
  ]) {
    await button(page, current).press("Enter");
    await button(page, next).press("Enter");
  }
  await expect(page.locator(".clocks")).toContainText(/1:[345]\d|2:00/);
});

test("cancelling Set up keeps the rules as they were", async ({ page }) => {
  await visit(page, "/review?setup=1&rules=american&back=friend");
  await button(page, "American rules").click();
  await button(page, /Thai checkers/).click();
  await button(page, "Cancel").click();
  await expect(page).toHaveURL(/friend/);
  await visit(page, "/");
  await expect(button(page, "American rules")).toBeVisible();
});

test("a solved lesson that is reopened after Clear stays cleared", async ({ page }) => {
  await visit(page, "/learn/lessons?id=must-capture");
  await playMove(page, "15x24");
  await expect.poll(() => stored(page, "lessons")).toEqual({ american: ["must-capture"] });
  // The solved position stays in the earlier history entry.
  await visit(page, "/today");
  await button(page, "Settings").click();
  await button(page, "Clear").click();
  await Promise.all([page.waitForEvent("load"), button(page, "Clear everything").press("Enter")]);
  await page.goBack();
  await ready(page);
  await expect(page.locator(".lesson-actions")).toBeVisible();
  expect(await stored(page, "lessons")).toBeUndefined();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("taps 250 ms apart are not swallowed without end", async ({ page }) => {
    await page.clock.install();
    await visit(page, "/puzzle");
    const { x, y } = await centerOf(button(page, "Hint"));
    await page.clock.pauseAt(Date.now() + 60_000);
    const session = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    for (let index = 0; index < 3; index++) {
      const timestamp = start + 0.25 * index;
      for (const [type, touchPoints] of [
        ["touchStart", [{ x, y }]],
        ["touchEnd", []],
      ]) {
        await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      }
      await page.clock.runFor(250);
    }
    // The first and the third count, and the second hint marks the piece.
    await expect(page.locator(".mark-hint")).toHaveCount(1);
  });
});
