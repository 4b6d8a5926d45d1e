// Reviewing a whole file, and a repertoire.
import { button, statusOf } from "./support/play";
import { chooseFile, downloaded, GIFTS, paste, tab, visitReview } from "./support/review";
import { expect, expectAccessible, playMove, test, visit } from "./support/site";

const GIFT = `[FEN "${GIFTS.american.fen}"] 14-18 22x15`;

test("Review all sums up a player, saves the verdicts, and resumes after a reload", async ({
  page,
}) => {
  const file = `[Black "Tinsley, M"]${GIFT} 0-1\n[Black "Tinsley, B"] 9-13 *\n[Black "M Tinsley"]${GIFT} 1-5 0-1`;
  const reviewAll = async () => {
    await page.getByRole("searchbox").fill("Marion Tinsley");
    await button(page, "Review all").click();
    await expect(page.locator(".player-summary")).toContainText("2 games · 0 won, 0 drawn, 2 lost");
  };
  await visitReview(page);
  await chooseFile(page, Buffer.from(file));
  await reviewAll();
  await expectAccessible(page);
  expect((await downloaded(page, "Save with the verdicts")).match(/14-18\?/g)).toHaveLength(2);

  // Without the network no game could be reviewed again.
  await page.context().route(/network/, (route) => route.abort());
  await page.reload();
  await button(page, /^games.pdn/).click();
  await reviewAll();
  await button(page, /^Black Move 1: 14-18 instead of/).click();
  await expect(statusOf(page)).toContainText(/Black 14-18: (Mistake|Blunder)/);
});

test("Cancel in Set up forgets a change of rules", async ({ page }) => {
  await visitReview(page);
  await button(page, "Set up").click();
  await button(page, "American rules").click();
  await button(page, /^Thai/).click();
  await button(page, "Cancel").click();
  await visit(page, "/study?new");
  await expect(page.locator(".layout-header")).toContainText("American rules");
});

test("the explorer says what each move does", async ({ page }) => {
  await visitReview(page, { fen: "B:WK14:BK5" });
  await tab(page, "Explore").check();
  await expect(page.locator(".explorer tbody tr")).toHaveText(["5-1Draws Only move", "5-9Loses"]);
});

test("a repertoire is checked and drilled, and holds every ballot", async ({ page }) => {
  await visitReview(page);
  await paste(page, `[StudyName "Mine"]${GIFT} *\n[StudyName "Mine"] 11-15 {center} *`);
  await button(page, "Study").click();
  await page.getByRole("radio", { name: "Black" }).check();
  await button(page, "Check with the engine").click();
  await expect(page.getByRole("list", { name: "Moves that the engine doubts" })).toHaveText(
    /^\?+14-18 · \S+ was better.ply 1$/,
  );
  await button(page, "Compare with my games").click();
  await expect(page.getByText("None of your games")).toBeVisible();
  await expectAccessible(page);

  await button(page, "Drill 2 positions").click();
  await playMove(page, "1-5");
  await expect(statusOf(page)).toContainText("Your repertoire plays 14-18");
  await expectAccessible(page);
  await visit(page, "/study?drill=american");
  await playMove(page, "11-15");
  await expect(page.locator(".prose")).toContainText("center");
  await button(page, "Next").click();
  await expect(page.getByText("That is all of your repertoire for today")).toBeVisible();

  await visit(page, "/study");
  await button(page, /^Mine/).click();
  await button(page, "Study").click();
  await button(page, "Add 156 ballots as chapters").click();
  await expect(page.getByRole("list", { name: "Chapters" }).getByRole("listitem")).toHaveCount(158);
  await expect(button(page, "Drill 8 positions")).toBeEnabled();
});
