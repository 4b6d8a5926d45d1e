import { button, statusOf } from "./support/play";
import { downloaded, GIFTS, listedMoves, tab, visitReview } from "./support/review";
import { expect, expectAccessible, PHONE, pieces, playMove, ready, test } from "./support/site";
import { readRecords } from "./support/storage";

for (const [rules, { fen, moves }] of Object.entries(GIFTS)) {
  test(`${rules}: a review finds the mistake, and it can be tried again`, async ({ page }) => {
    await visitReview(page, { rules, fen, moves: moves.join(" "), side: "black" });
    await button(page, "See what decided it").click();
    await expect(statusOf(page)).toContainText(/(Mistake|Blunder)\..*no support.*was better/);
    await expect(page.locator(".layout-board .arrow")).toHaveClass([/danger/, /good/]);
    await expect(page.locator(".move-tree .verdict")).toHaveCount(moves.length);
    await expect(page.locator(".accuracy")).toHaveText([/^\d\d?%$/, /^\d+%$/]);
    await expect(page.locator(".graph-dot").first()).toBeAttached();
    const [, best] = /(\S+) was better/.exec(await statusOf(page).innerText());
    await expectAccessible(page);

    await button(page, "Show why").click();
    await expect.poll(async () => Object.keys(await pieces(page)).length).toBeLessThan(12);

    // Back returns to the review as it was.
    await button(page, /Try your mistakes again/).click();
    await page.goBack();
    await expect(statusOf(page)).toContainText(`${best} was better`);
    await page.goForward();
    await playMove(page, moves[0]);
    await expect(statusOf(page)).toContainText("That is the move from the game.");
    await expectAccessible(page);
    await button(page, "Hint").click();
    await expect(page.locator(".mark-hint")).toHaveAttribute("data-number", best.split("-")[0]);
    // Thai rules show the association's numbers.
    await playMove(
      page,
      rules === "thai" ? best.replace(/\d+/g, (shown) => `${33 - Number(shown)}`) : best,
    );
    await expect(statusOf(page)).toContainText("Yes, that is the best move!");
  });
}

test("the current move stays in view when the summary takes the list's room", async ({ page }) => {
  const moves = "11-15 22-18 15x22 25x18 10-15 18x11 8x15 24-19 15x24 28x19 9-14 23-18 14x23 27x18";
  await visitReview(page, { moves: `${moves} 12-16` });
  await expect(button(page, "See what decided it")).toBeVisible();
  await expect(listedMoves(page).last()).toBeInViewport();
});

test("a review shows its progress, and can be cancelled and resumed", async ({ page }) => {
  let release: () => void;
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.context().route(/endgames-4/, async (route) => {
    await held;
    await route.continue().catch(() => undefined);
  });
  await visitReview(page, { moves: "11-15 22-18 15x22" });
  await expect(page.getByRole("progressbar")).toHaveAttribute("max", "3");
  await button(page, "Cancel").click();
  await expect(page.locator(".review-progress")).toContainText("Review stopped 0 of 3");
  await expectAccessible(page);
  release();
  await button(page, "Resume").click();
  await expect(page.locator(".move-tree .verdict").last()).toHaveAccessibleName("Forced");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("inside the tables a verdict is exact, and goes into the PDN", async ({ page }) => {
  await visitReview(page, { fen: "B:WK19:BK10,K18", moves: "10-15 19x10" });
  await button(page, "See the key moments").click();
  await expect(statusOf(page)).toContainText("Proved by the endgame tables.");
  await button(page, "Share").click();
  await page.getByLabel("Add the review’s verdicts").check();
  expect(await downloaded(page, "Download PDN")).toMatch(/1\. 10-15\?+ \{[^}]+\}\s\(1\. \d+-\d+\)/);
});

test("the analysis board keeps variations and comments, through a reload", async ({ page }) => {
  await visitReview(page);
  await playMove(page, "11-15");
  await expect(tab(page, "Analysis")).toBeChecked();
  await playMove(page, "22-18");
  await button(page, "Previous move").click();
  await playMove(page, "23-19");
  await button(page, "Comment").click();
  await page.getByRole("textbox", { name: "Comment" }).fill("<b>solid</b> } 9-13");
  await button(page, "Done").click();
  await expect(page.locator(".engine-lines li")).toHaveCount(3);
  await expectAccessible(page);

  await page.reload();
  await ready(page);
  await expect(page.locator(".comment")).toHaveText("<b>solid</b> ) 9-13");
  await button(page, "Main line").click();
  await button(page, "Share").click();
  expect(await downloaded(page, "Download PDN")).toContain(
    "1. 11-15 23-19 {<b>solid</b> ) 9-13} (1... 22-18) *",
  );
  await expectAccessible(page);

  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const position = await pieces(page);
  await button(page, "Close").click();
  await button(page, "Delete").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(listedMoves(page)).toHaveText(["11-15", "22-18"]);

  await page.goto(link);
  await ready(page);
  expect(await pieces(page)).toEqual(position);
  await page.locator(".engine-lines button").first().click();
  await expect(listedMoves(page)).toHaveCount(3);
});

test("a position is set up, judged by the tables, and played on", async ({ page }) => {
  const square = (number: number) => page.locator(`button[data-square="${number}"]`);
  await visitReview(page, { setup: "" });
  await button(page, "Clear").click();
  await square(30).click();
  await expect(page.locator(".notice")).toContainText("Square 30 has an uncrowned man");
  await expect(button(page, "Done")).toBeDisabled();
  await expectAccessible(page);
  await page.getByLabel("Or paste a position (FEN)").fill("b: wk19: bk9");
  await page.getByRole("radio", { name: "black king" }).check();
  await square(22).click();
  await expect(page.getByLabel("Or paste a position (FEN)")).toHaveValue("B:WK19:BK9,K22");
  await button(page, "Done").click();
  await expect(statusOf(page)).toContainText("Black wins with best play, by the endgame tables.");
  await expect(page.locator(".engine-lines:not(.table-moves) .score")).toHaveText(["Wins"]);

  await button(page, "Play on").click();
  await page.getByRole("combobox").selectOption("9");
  await page.getByRole("dialog").getByRole("link", { name: "Play", exact: true }).click();
  await expect(page.getByText("Level 9").first()).toBeVisible();
  await expect
    .poll(() => pieces(page))
    .toEqual({ 9: "black-king", 19: "red-king", 22: "black-king" });
});

test("a finished game is one tap from its review", async ({ page }) => {
  await page.goto("/?fen=B:W6:B2&level=1&side=black");
  await ready(page);
  await playMove(page, "2x9");
  await page
    .getByRole("link", { name: /Review/ })
    .first()
    .click();
  await expect(page.locator(".scorecard")).toContainText("Computer, level 1");
  await expect(page.locator(".scorecard caption")).toHaveText("Black wins");
  await expect(page.locator(".move-tree .verdict")).toHaveAccessibleName("Forced");
  // Training hears of it.
  await expect
    .poll(async () => Object.values(await readRecords(page)).join())
    .toContain('"moves":1');
});

test("a link with an illegal move says why", async ({ page }) => {
  await visitReview(page, { moves: "11-15 22-18 9-13" });
  await expect(page.getByRole("alert")).toContainText("a capture is compulsory");
});

test.describe("on a phone, in Thai", () => {
  test.use(PHONE);

  test("the verdict is in sight with the board, and nothing is too wide", async ({ page }) => {
    const { fen, moves } = GIFTS.thai;
    // The widest header is the empty board's, in English.
    await visitReview(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await visitReview(page, { lang: "th", rules: "thai", fen, moves: moves.join(" ") });
    await expect(button(page, "ดูตาที่ตัดสินเกม")).toBeInViewport({ ratio: 1 });
    await page.locator(".moments button").first().tap();
    await expect(statusOf(page)).toContainText("ควรเดิน");
    await expect(statusOf(page)).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".layout-board")).toBeInViewport({ ratio: 0.99 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await expectAccessible(page);
    await button(page, "ตั้งหมาก").tap();
    await expect(button(page, "เสร็จ")).toBeInViewport({ ratio: 1 });

    // A score's sign, and not just its color, says that the side to move is behind.
    await page.getByLabel("FEN").fill("B:W1-8:B27-32");
    await button(page, "เสร็จ").tap();
    await expect(page.locator(".engine-lines .score").first()).toHaveText(/^−\d/);
  });
});
