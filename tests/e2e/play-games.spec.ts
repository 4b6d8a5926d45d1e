// Whole games through the real page.
import { loadCore } from "./support/core";
import { button, fixRandomness, playToTheEnd, statusOf } from "./support/play";
import { expect, expectAccessible, PHONE, ready, test, visit } from "./support/site";

test.describe("on a phone set to Thai", () => {
  test.use({ ...PHONE, locale: "th-TH" });

  test("a win by touch earns a star and leads up the ladder", async ({ page }) => {
    const core = await loadCore("american");
    await fixRandomness(page);
    await visit(page, "/");
    await playToTheEnd(page, "tap", (moves) => core.levelMove(moves, 10));
    await expect(statusOf(page)).toContainText("คุณชนะ! ฝ่ายแดง");
    await expect(statusOf(page)).toContainText("รับดาว");
    await expect(page.getByRole("link", { name: "ทบทวนเกม" })).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);

    await button(page, "ระดับถัดไป").tap();
    await page.reload();
    await ready(page);
    await button(page, /^ระดับ 2/).tap();
    await expect(
      page.getByLabel("ระดับ 1, มือใหม่, ชนะโดยไม่ใช้ตัวช่วย, ชนะ 1 เสมอ 0 แพ้ 0"),
    ).toBeVisible();
    await expectAccessible(page);
    await button(page, "ปิด").tap();
    await button(page, "เกมที่ผ่านมา").tap();
    const buddhistYear = String(new Date().getFullYear() + 543);
    await expect(page.locator(".past-games li")).toContainText([buddhistYear]);
    await expectAccessible(page);
  });
});

test("a loss by mouse, as Red under Thai rules, counts for those rules alone", async ({ page }) => {
  const core = await loadCore("thai");
  await fixRandomness(page);
  // The test reads the move list, and the core takes PDN's numbers.
  await page.addInitScript(() =>
    localStorage.setItem("makhos:settings", '{"version":1,"data":{"numbering":"pdn"}}'),
  );
  await visit(page, "/");
  await button(page, "American rules").click();
  await expectAccessible(page);
  await button(page, /^Thai checkers/).click();
  await button(page, "New game").click();
  await page.getByRole("radio", { name: "Red" }).check();
  await page.getByLabel("Level 10,").check();
  await button(page, "Start").click();

  const firstLegal = (moves) => core.call("legal_moves", "thai", core.replay(moves).fen)[0].move;
  await playToTheEnd(page, "drag", firstLegal);
  await expect(statusOf(page)).toContainText("The computer wins Red has no");
  await button(page, /^Level 10/).click();
  await expect(page.getByLabel("Level 10, Master, Won 0, drawn 0, lost 1")).toBeChecked();
  await page.keyboard.press("Escape");

  await button(page, "Thai rules").click();
  await button(page, /^American checkers/).click();
  await button(page, /^Level 1 /).click();
  await expect(page.getByLabel("Level 10, Master", { exact: true })).toBeVisible();
});

test("two people play a whole game by keyboard, and each move is announced", async ({ page }) => {
  const core = await loadCore("american");
  await visit(page, "/");
  await button(page, "New game").press("Enter");
  await page.getByLabel("Two players").press("Space");
  await button(page, "Start").press("Enter");

  const moves = await playToTheEnd(page, "keyboard", (moves) =>
    core.levelMove(moves, moves.length % 2 ? 9 : 1),
  );
  await expect(statusOf(page)).toContainText("Red wins");
  const squares = moves.at(-1).split(/[-x]/).join(" to ");
  await expect(page.getByRole("log").locator("p").last()).toContainText(squares);
});
