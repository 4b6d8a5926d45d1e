// Entering moves, and the reasons for those that are refused.
import { button, movesOf, setUp, statusOf } from "./support/play";
import { centerOf, expect, PHONE, pieces, playMove, square, test, visit } from "./support/site";

async function click(page, ...squares) {
  for (const number of squares) await square(page, number).click();
}

test("two routes are never guessed between, and a jump can be cancelled midway", async ({
  page,
}) => {
  await setUp(page, "B:W6,7,14,15:B2");
  await click(page, 2, 18);
  await expect(statusOf(page)).toContainText("Tap each landing square");
  await click(page, 9);
  await expect(square(page, 6)).toHaveAccessibleName("6, red man, captured");
  await click(page, 9);
  expect((await pieces(page))[2]).toBe("black-man");
  await click(page, 2, 9);
  await page.keyboard.press("Escape");
  await expect(movesOf(page)).toHaveCount(0);

  await playMove(page, "2x11x18");
  await expect(movesOf(page)).toHaveText(["2x11x18"]);
  expect(await pieces(page)).toEqual({ 6: "red-man", 14: "red-man", 18: "black-man" });
  await expect(page.getByRole("img", { name: "2 captured" })).toBeVisible();
});

test("the last square is enough when one route leads there", async ({ page }) => {
  await setUp(page, "B:W6,14,30:B2");
  await click(page, 2, 18);
  await expect(movesOf(page)).toHaveText(["2x9x18"]);
});

test("a king circles back to its own square, by any input", async ({ page }) => {
  await setUp(page, "B:W14,15,22,23,32:BK10");
  for (const input of ["click", "drag", "keyboard"] as const) {
    await playMove(page, "10x19x26x17x10", input);
    await expect(movesOf(page)).toHaveText(["10x19x26x17x10"]);
    expect(await pieces(page)).toEqual({ 10: "black-king", 32: "red-man" });
    await button(page, "Undo").click();
  }
});

test("a flying king turns back over the square it has cleared", async ({ page }) => {
  await setUp(page, "B:W15,25:BK18", "thai");
  await playMove(page, "18x11x29");
  expect(await pieces(page)).toEqual({ 29: "black-king" });
  await expect(statusOf(page)).toContainText("Black wins Red has no pieces left.");
});

test("crowning in mid-jump ends the turn, and says so", async ({ page }) => {
  await setUp(page, "B:W26,27:B22");
  await playMove(page, "22x31");
  await expect(statusOf(page)).toContainText("Crowning ends the turn");
  expect(await pieces(page)).toEqual({ 27: "red-man", 31: "black-king" });
});

test("each refused move is explained", async ({ page }) => {
  await setUp(page, "B:W30,K32:B1,5,6,15,K12");
  for (const [squares, reason] of [
    [[20], "First choose one of your pieces"],
    [[30], "the other side’s piece"],
    [[1], "That piece is blocked"],
    [[15, 10], "cannot move or capture backward"],
    [[15, 22], "A man moves one square"],
    [[15, 23], "only along the diagonals"],
    [[15, 30], "That square is taken"],
    [[12, 19], "a king does not fly"],
  ]) {
    await click(page, ...squares);
    await expect(statusOf(page)).toContainText(reason);
    await page.keyboard.press("Escape");
  }

  await setUp(page, "B:W18,30:B1,15");
  await click(page, 1);
  await expect(statusOf(page)).toContainText("Capturing is compulsory");
  await expect(page.locator(".square.refused")).toHaveAttribute("data-square", "15");

  await setUp(page, "B:W18:BK29", "thai");
  await click(page, 29, 11);
  await expect(statusOf(page)).toContainText("must land right behind");
  await expect(movesOf(page)).toHaveCount(0);
});

test("the arrow keys reach a piece and its target", async ({ page }) => {
  await visit(page, "/?side=both");
  await page.locator('.board [tabindex="0"]').focus();
  await expect(page.locator(":focus")).toHaveAccessibleName("11, black man, can move");
  for (const key of ["Enter", "ArrowUp"]) await page.keyboard.press(key);
  await expect(page.locator(":focus")).toHaveAccessibleName("15, empty, move here");
  await page.keyboard.press("Space");
  await expect(movesOf(page)).toHaveText(["11-15"]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger drags a piece, and the page does not scroll", async ({ page, context }) => {
    await visit(page, "/?side=both");
    const touch = await context.newCDPSession(page);
    const send = (type, touchPoints) =>
      touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    await send("touchStart", [await centerOf(square(page, 11))]);
    await send("touchMove", [await centerOf(square(page, 16))]);
    await send("touchMove", [await centerOf(square(page, 15))]);
    await send("touchEnd", []);
    await expect(movesOf(page)).toHaveText(["11-15"]);
    expect(await page.evaluate("scrollY")).toBe(0);
    await playMove(page, "22-18", "tap");
    await expect(movesOf(page)).toHaveCount(2);
  });
});

test("the computer's jumps play hop by hop, unless motion is reduced", async ({ page }) => {
  await page.addInitScript(() => {
    window.journeys = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, timing) {
      const stops = new Set(Array.from(frames, (frame) => frame.transform));
      if (stops.size > 1) window.journeys.push(stops.size);
      return animate.call(this, frames, timing);
    };
  });
  for (const [reducedMotion, journeys] of [
    ["no-preference", [3]],
    ["reduce", []],
  ]) {
    await page.emulateMedia({ reducedMotion });
    await visit(page, "/?side=red&fen=B:W6,14,30:B2");
    await expect(movesOf(page)).toHaveText(["2x9x18"]);
    expect(await page.evaluate("journeys")).toEqual(journeys);
    await expect(page.locator(".board-effects > *")).toHaveCount(0);
  }
});
