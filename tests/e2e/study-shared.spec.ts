// Studies and boards in other people's hands: published, and framed.
import { once } from "node:events";
import { createServer } from "node:http";
import { button, statusOf } from "./support/play";
import { paste, visitReview } from "./support/review";
import { expect, expectAccessible, pieces, playMove, test, visit } from "./support/site";

test("a published study is read, guessed and copied, and its owner updates and removes it", async ({
  page,
  browser,
}) => {
  test.skip(Boolean(process.env.MAKHOS_WEB), "a static host publishes nothing");
  await visit(page, "/study");
  await paste(
    page,
    '[StudyName "<b>กับดัก</b>"] {<img src=x>} 11-15 {[%cal R2218]} 22-18 15x22 25x18 8-11 1-0',
  );
  await button(page, "Study").click();
  await button(page, "Publish").click();
  const link = await page.getByLabel("Link to the study").inputValue();

  const reader = await browser.newPage();
  await visit(reader, link);
  await expect(reader.locator(".study-bar")).toContainText("<b>กับดัก</b>");
  await expect(reader.locator(".prose")).toHaveText("<img src=x>");
  await button(reader, "Next move").click();
  await expect(reader.locator(".layout-board .arrow")).toHaveClass([/danger/]);
  await button(reader, "Guess the move").click();
  await playMove(reader, "9-13");
  await expect(statusOf(reader)).toContainText("The move was 11-15");
  await playMove(reader, "11-15");
  await playMove(reader, "8-11");
  await expect(statusOf(reader)).toContainText("You found 1 of 2 moves");
  await reader.goBack();

  await button(reader, "Comment").click();
  await reader.getByRole("textbox", { name: "Comment" }).fill("my own note");
  await button(reader, "Done").click();

  await button(page, "Close").click();
  await playMove(page, "9-14");
  await button(page, "Study").click();
  await button(page, "Update the link").click();
  await expect(page.getByText("The link shows the study as it is now")).toBeVisible();
  await reader.reload();
  await expect(reader.locator(".variation")).toHaveText("1. 9-14");
  await button(reader, "Copy to my studies").click();
  await expect(button(reader, "Copy to my studies")).toHaveCount(0);
  await expect(reader.locator(".move-tree")).toContainText("my own note");

  await button(page, "Unpublish").click();
  await button(page, "Unpublish").last().click();
  await expect(button(page, "Publish")).toBeEnabled();
  await visit(reader, link);
  await expect(reader.getByRole("alert")).toContainText("There is no study at this link");
  await reader.getByRole("link", { name: "Your studies" }).click();
  await expect(reader.getByRole("list", { name: "Your studies" })).toContainText("กับดัก");
  await reader.context().close();
});

test("a club's page frames a game and a puzzle", async ({ page, baseURL }) => {
  await visitReview(page, { moves: "11-15 22-18", ply: "1", black: '"><b>Nok', result: "draw" });
  await button(page, "Share").click();
  const html = await page.getByRole("textbox", { name: "HTML for your own site" }).inputValue();
  const puzzle = `<iframe title="Puzzle" width="400" height="580" src="${baseURL}/embed?puzzle=daily&rules=thai">`;
  const club = createServer((_, reply) =>
    reply.setHeader("Content-Type", "text/html").end(html + puzzle),
  );
  await once(club.listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://localhost:${club.address().port}/`).finally(() => club.close());

  const [game, daily] = [0, 1].map((at) => page.frameLocator("iframe").nth(at).locator("main"));
  await expect(game).toContainText('"><b>Nok – ? · Draw');
  await game.getByRole("button", { name: "Next move" }).click();
  await expect.poll(async () => (await pieces(game))[18]).toBe("red-man");
  await daily.getByRole("button", { name: "Solution" }).click();
  await expect(daily.locator(".puzzle-solution")).toBeVisible();
  const [opened] = await Promise.all([
    page.context().waitForEvent("page"),
    game.getByRole("link", { name: "Open in Makhos" }).click(),
  ]);
  await expect(opened.locator('.move-tree [aria-current="true"]')).toHaveText("22-18");

  await visit(page, "/embed?moves=11-15+22-18+9-13");
  await expect(page.getByRole("alert")).toContainText("a capture is compulsory");
  await visit(page, "/embed?moves=11-15");
  await expectAccessible(page);
});
