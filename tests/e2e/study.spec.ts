import { button, statusOf } from "./support/play";
import {
  chooseFile,
  comment,
  downloaded,
  GIFTS,
  listedMoves,
  paste,
  rows,
  tab,
  visitReview,
} from "./support/review";
import { expect, expectAccessible, pieces, playMove, square, test, visit } from "./support/site";

const FILE = Buffer.from(`[Black "Nok"][White "Lek"] 1. 9-13 22-18 2. 10-14 18x9 3. 5x14 1-0
[Black "Dao"][White "Fah"] 1. 10-14 22-18 2. 9-13 18x9 1/2-1/2
[Black "Mek"][White "Fon"] 1. 11-15 23-19 0-1`);

test("a file and its analysis stay on the device, and are searched by position", async ({
  page,
  context,
}) => {
  await visitReview(page);
  await chooseFile(page, FILE);
  await button(page, /Nok – Lek/).click();
  await expect(page.locator(".opening-name")).toContainText("Edinburgh");
  await button(page, "Go to the latest move").click();
  await playMove(page, "23-19");
  await comment(page, "what if");
  await expect(page.locator(".variation")).toHaveText(/5x14.*23-19.*what if/);
  await page.close();

  const next = await context.newPage();
  await visit(next, "/study");
  await expect(next.getByRole("list", { name: "Your analysis" })).toContainText("Nok – Lek");
  await button(next, /^games.pdn/).click();
  expect(await downloaded(next, "Save as PDN")).toMatch(
    /"1-0"[^*]*3\. 5x14 \(3\. 5x14 23-19 \{what if\}\)/,
  );
  await button(next, /^#1 Nok/).click();
  await expect(next.locator(".comment")).toHaveText("what if");

  await tab(next, "Explore").check();
  await expect(
    next.locator(".explorer tbody tr", { hasText: "11-15" }).getByRole("img"),
  ).toHaveAccessibleName(/Black wins 0, Draw 0, Red wins 1/);
  await listedMoves(next).nth(2).click();
  await expect(next.locator(".explorer tbody")).toHaveText(/18x9.*2/);
  await expectAccessible(next);
  await button(next, "2 games in games.pdn").click();
  await expect(rows(next)).toHaveText([/Nok/, /Dao/]);
  await button(next, /Dao – Fah/)
    .last()
    .click();
  await expect(next.locator('.move-tree [aria-current="true"]')).toHaveText("9-13");
});

test("a study saves itself, is undone, and goes to PDN and back", async ({ page, context }) => {
  await visit(page, "/study");
  await button(page, "New study").click();
  await page.getByLabel("Name of a new study").fill("<i>Shots</i>");
  await button(page, "Create the study").click();
  await page.getByRole("checkbox", { name: "Best lines" }).uncheck();
  await playMove(page, "11-15");
  await button(page, "Arrows").click();
  for (const number of [22, 18, 15, 15]) await square(page, number).click();
  await expectAccessible(page);
  await button(page, "Done").click();
  await expect(square(page, 15)).toHaveClass(/mark-good/);
  await button(page, "Undo").click();
  await expect(page.locator(".mark-good")).toHaveCount(0);
  await button(page, "Redo").click();

  // A second tab follows, and neither writes over the other.
  const other = await context.newPage();
  await visit(other, "/study");
  await button(other, /^<i>Shots/).click();
  await comment(other, "from the other tab");
  await expect(page.locator(".comment")).toHaveText("from the other tab");
  await other.close();

  await button(page, "Study").click();
  await button(page, "Add a position").click();
  await page.getByLabel("FEN").fill("W:WK19:BK9,K22");
  await page.reload();
  await button(page, "Done").click();
  await expect(page.locator(".study-bar")).toContainText("<i>Shots</i>2/2");
  await button(page, "Study").click();
  const pdn = await downloaded(page, "Download PDN");
  expect(pdn).toMatch(/\{from the other tab\}\s1\. 11-15 \{\[%cal G2218\]\} \{\[%csl G15\]\}/);
  await page.getByText("Rename, reorder or delete").click();
  await expectAccessible(page);
  await button(page, "Delete study").click();
  await button(page, "Delete").last().click();
  await expect(page.getByRole("list", { name: "Your studies" })).toHaveCount(0);

  await chooseFile(page, Buffer.from(pdn));
  await button(page, "Study").click();
  expect(await downloaded(page, "Download PDN")).toBe(pdn);
});

test("a recorded game keeps its result, and the review says what decided it", async ({ page }) => {
  const { fen, moves } = GIFTS.american;
  const record = {
    result: "red",
    reason: "resignation",
    black: "น้ำ",
    red: "Lek",
    date: "2026-03-04",
  };
  await visitReview(page, { fen, moves: moves.join(" "), ...record });
  await button(page, "See what decided it").click();
  await expect(statusOf(page)).toContainText(/Black 14-18.*This move lost the game/);
  const before = await pieces(page);
  await button(page, "Set up").click();
  await expect(page.getByLabel("FEN")).toHaveValue(fen);
  await page.goBack();
  await expect(statusOf(page)).toContainText("Black 14-18");
  expect(await pieces(page)).toEqual(before);

  await button(page, "Share").click();
  const pdn = await downloaded(page, "Download PDN");
  for (const tag of ['Result "0-1"', 'Black "น้ำ"', 'White "Lek"', 'Date "2026.03.04"'])
    expect(pdn).toContain(tag);
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await button(page, "Close").click();

  // The winner's 19-15 is the first key moment, but not the one that decided.
  await paste(page, '[FEN "B:WK19,K27:BK10,K14"] 14-9 19-15 10x19 27-31 9-14 31-27 19-23 27x18x9');
  await expect(page.locator(".moments button")).toContainText(["19-15", "19-23"]);
  await button(page, "See what decided it").click();
  await expect(statusOf(page)).toContainText("Black 19-23");

  await paste(page, '[FEN "B:WK19:BK9"] 1. 9-14 19-23 0-1');
  await expect(statusOf(page)).toContainText(
    "Black resigned in a position that could still be held",
  );
  await button(page, "Look deeper").click();
  await expect(page.getByText("After a deeper look")).toBeVisible();
  await paste(page, `look: ${link}`);
  await expect(listedMoves(page)).toContainText(moves);
});

test("the reader's guesses are told, and an encoding can be chosen", async ({ page }) => {
  await visitReview(page);
  await paste(page, '[GameType "31"][FEN "W:W25-32:B1-6"] 26-22');
  await expect(page.getByRole("alert")).toContainText("the colors are swapped");
  await page.reload();
  await expect(page.locator('[data-piece="red-man"]')).toHaveCount(6);
  await page.goBack();
  await chooseFile(page, Buffer.from('[Black "\xc8\xe2\xe0\xed\xee\xe2"] 11-15 *', "latin1"));
  await page.getByLabel("is not UTF-8 text").selectOption("windows-1251");
  await expect(rows(page)).toContainText("Иванов");
});

test("a download that stalls ends in a message, and a retry", async ({ page }) => {
  await page.clock.install();
  await page.context().route(/assets\/worker/, () => undefined);
  await visitReview(page, { moves: "11-15", ply: "1" });
  await expect(async () => {
    await page.clock.runFor(16_000);
    await expect(statusOf(page)).toContainText("The engine could not be loaded", { timeout: 200 });
  }).toPass();
  await page.context().unrouteAll({ behavior: "ignoreErrors" });
  await button(page, "Retry").click();
  await page.getByLabel("How many lines").selectOption("5");
  await page.getByLabel("Think without limit").check();
  await expect(page.locator(".engine-lines li")).toHaveCount(5);
});
