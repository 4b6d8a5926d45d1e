// What holds for every control: a second tap does no harm, and the keyboard keeps its place.
import { button, movesOf, statusOf } from "./support/play";
import { expect, PHONE, pieces, playMove, tapTwice, test, visit } from "./support/site";

/** Black's one move wins. */
const WIN_IN_ONE = "/?fen=B:W18:B14";
/** The coach warns of 2-7. */
const LOOSE_MAN = "/?level=1&fen=B:W13,17,28:B2,9,20";

test.describe("on a short phone", () => {
  test.use({ ...PHONE, viewport: { width: 360, height: 600 } });

  test("the second of two taps does nothing, unless the control is made for it", async ({
    page,
  }) => {
    await visit(page, "/?side=both&moves=11-15");
    for (const move of ["22-17", "9-13", "17-14"]) await playMove(page, move, "tap");
    await tapTwice(button(page, "Undo"));
    await expect(movesOf(page)).toHaveCount(1);

    await button(page, "Settings").tap();
    await tapTwice(button(page, "Clear"));
    await button(page, "Cancel").tap();
    await button(page, "Close").tap();
    await expect(movesOf(page)).toHaveCount(1);

    await tapTwice(button(page, "Resign"));
    await tapTwice(button(page.getByRole("dialog"), "Resign"));
    await expect(statusOf(page)).toContainText("Black resigned");
    await expect(page).toHaveURL("/");

    await visit(page, WIN_IN_ONE);
    await playMove(page, "14x23", "tap");
    await tapTwice(button(page, "Next level"));
    await expect(button(page, /^Level 2 /)).toBeVisible();
    expect(Object.keys(await pieces(page))).toHaveLength(24);
    await expect(statusOf(page)).toContainText("Your turn");

    await visit(page, LOOSE_MAN);
    await playMove(page, "2-7", "tap");
    await tapTwice(button(page, "Take it back"));
    await expect(statusOf(page)).toContainText("Your turn");
    await expect(page.getByRole("dialog")).toHaveCount(0);

    await visit(page, "/puzzle");
    await tapTwice(button(page, "Solution"));
    await tapTwice(button(page, "Next"));
    await expect(page).toHaveURL(/puzzle.*tier=medium/);
    await expect(button(page, "Hint")).toBeVisible();
  });
});

test("the focus goes to the board when its button vanishes, and stays near a disabled one", async ({
  page,
}) => {
  await visit(page, WIN_IN_ONE);
  await playMove(page, "14x23", "keyboard");
  await button(page, "Go to the start").press("Enter");
  await expect(page.locator(".stepper")).toBeFocused();
  await button(page, "Next level").press("Enter");
  await expect(page.locator(".board :focus")).toHaveCount(1);
  await button(page, "Resign").press("Enter");
  await button(page.getByRole("dialog"), "Resign").press("Enter");
  await expect(page.locator(".board :focus")).toHaveCount(1);

  await visit(page, LOOSE_MAN);
  await playMove(page, "2-7", "keyboard");
  await button(page, "Take it back").press("Enter");
  await expect(page.locator(".board :focus")).toHaveCount(1);
});
