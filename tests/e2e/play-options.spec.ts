// Games with odds, a ballot or a clock.
import { button, movesOf, statusOf } from "./support/play";
import { expect, expectAccessible, pieces, playMove, ready, test, visit } from "./support/site";

async function resign(page) {
  await button(page, "Resign").click();
  await button(page.getByRole("dialog"), "Resign").click();
}

test("a ballot is named, and played with both colors in turn", async ({ page }) => {
  await visit(page, "/");
  await button(page, "New game").click();
  await page.getByText("More: clock, odds and openings").click();
  await page.getByLabel("Start with").selectOption("ballot");
  await page.getByLabel("Which ballot").selectOption("68");
  await expectAccessible(page);
  await button(page, "Start").click();
  await expect(page.locator(".opening-name")).toContainText("White Doctor · Ballot 68");
  await expect(movesOf(page)).toHaveText(["10-14", "22-18", "12-16", /\d/]);
  await expect(button(page, "Undo")).toBeDisabled();

  await resign(page);
  await button(page, "Same ballot, other color").click();
  await expect(movesOf(page)).toHaveText(["10-14", "22-18", "12-16"]);
  await expect(statusOf(page)).toContainText("Your turn");
  await resign(page);
  await expect(statusOf(page)).toContainText("Red resigned. You lost the first game");
  await button(page, "Draw a new ballot").click();
  await expect(page.locator(".opening-name")).toContainText("Ballot");
  await button(page, "New game").click();
  await expect(page.getByRole("radio", { name: "Level 1, Newcomer", exact: true })).toBeChecked();
});

test("odds take a man off, and the clock runs only in view and outlasts a reload", async ({
  page,
}) => {
  await page.clock.install();
  await visit(page, "/?rules=thai&level=4");
  await button(page, "New game").click();
  await page.getByText("More: clock, odds and openings").click();
  await page.getByRole("radio", { name: "10+5" }).check();
  await page.getByLabel("Start with").selectOption("take");
  await button(page, "Start").click();
  await expect
    .poll(async () => Object.keys(await pieces(page)).join())
    .toBe("1,2,3,5,6,7,8,25,26,27,28,29,30,31,32");

  const clock = page.getByRole("timer");
  const hide = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 50)));
    }, hidden);
  await page.clock.fastForward("20:00");
  await expect(clock).toHaveText("10:00");
  await playMove(page, "25-21");
  await expect(clock).toHaveText(/^9:/);
  await page.clock.fastForward("02:00");
  await expect(clock).toHaveText(/^7:/);
  await hide(true);
  await page.clock.fastForward("20:00");
  await hide(false);
  await page.clock.fastForward("02:00");
  await page.reload();
  await ready(page);
  await expect(clock).toHaveText(/^[45]:/);
  await hide(false);
  await page.clock.fastForward("07:00");
  await expect(statusOf(page)).toContainText("Black ran out of time");
  await expect(clock).toHaveText("0:00");
});
