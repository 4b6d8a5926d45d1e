import { readFileSync } from "node:fs";
import { button } from "./support/play";
import { chooseFile, downloaded, listedMoves, paste, rows, visitReview } from "./support/review";
import { expect, expectAccessible, pieces, test } from "./support/site";

const CLUB = readFileSync("tests/data/pdn/club.pdn", "utf8");
const THAI = readFileSync("tests/data/pdn/thai.pdn", "utf8");

test("a game from a file is written back as it was", async ({ page }) => {
  await visitReview(page);
  await chooseFile(page, Buffer.from(`\ufeff${CLUB.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(rows(page)).toHaveCount(3);
  expect(await downloaded(page, "Save as PDN")).toBe(CLUB);
  await button(page, /Renée Müller – Kit "the King" Lane/).click();
  await expect(page.locator(".variation .variation")).toContainText("3. 9-14?too early");
  await button(page, "Share").click();
  expect(await downloaded(page, "Download PDN")).toBe(CLUB.slice(0, CLUB.indexOf("[Event", 1)));
});

test("thousands of games can be searched, and a faulty one is named", async ({ page }) => {
  const games = Array.from({ length: 3000 }, (_, index) => {
    const moves = index === 1499 ? "11-15 22-18 9-13" : "11-15 22-18";
    const black = index === 2499 ? "Zoë <img src=x onerror=alert(1)>" : `Player ${index + 1}`;
    return `[Black "${black}"]\n${moves} *\n`;
  });
  await visitReview(page);
  await chooseFile(page, Buffer.from(games.join("")));
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText("3,000 games");
  await page.getByRole("searchbox").fill("ZOE");
  await expect(rows(page)).toHaveText([/#2500.*Zoë <img src=x onerror=alert\(1\)>/]);
  await page.getByRole("searchbox").fill("");
  await page.getByLabel("Only the 1 game with a problem").check();
  await expect(rows(page)).toHaveText([/Game 1500, line 3000: 9-13 is illegal/]);
  await expectAccessible(page);
  await rows(page).getByRole("button").click();
  await expect(page.getByRole("alert")).toContainText("The moves before it are shown.");
  await expect(listedMoves(page)).toHaveCount(2);
});

test("a file may be dropped and text pasted, and Back returns to the last game", async ({
  page,
}) => {
  await visitReview(page);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "thai.pdn"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, THAI);
  await expect(page.locator(".scorecard")).toContainText("น้ำฝน");
  await expect(page.locator(".layout-header")).toContainText("Thai rules");
  await paste(page, " w: wk5 : bk20, 22 ");
  await expect
    .poll(() => pieces(page))
    .toEqual({ 5: "red-king", 20: "black-king", 22: "black-man" });
  await page.goBack();
  await expect(page.locator(".comment")).toHaveText("กินแล้วโต้กลับ");
});

test("moves under other rules are never taken silently", async ({ page }) => {
  await visitReview(page);
  await page.getByLabel("Or paste moves").fill("๒๖–๒๒ ๗–๑๑");
  await button(page, "Open this text").click();
  await expect(rows(page)).toContainText("legal under Thai rules");
  await button(page, "Read under Thai rules").click();
  await expect(listedMoves(page)).toHaveText(["7-11", "26-22"]);
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("each error is worded in Thai", async ({ page }) => {
  const errors = [
    ["11-15 22-18 9-13", "เดิน 9-13 ไม่ได้ เพราะตานี้บังคับกิน"],
    ['[GameType "20"]', "หมากฮอสสากล 10x10"],
    ['[FEN "B:W6,7,14,15:B2"] 2x18', "กินได้มากกว่าหนึ่งทาง"],
    ['[FEN "B:W1:B5"]', "เบี้ยช่อง 1 อยู่แถวสุดแล้ว"],
    ['[FEN "B:W5:B5"]', "ระบุช่อง 5 ซ้ำ"],
    ['[FEN "B:W5:B60"]', "ไม่มีช่อง 60"],
    ['[FEN "B:W20-32:B1"]', "ฝ่ายแดงมี 13 ตัว"],
    ['[FEN "B:W:B"]', "กระดานยังว่าง"],
    ['[FEN "?:W20:B1"]', "ตาของฝ่ายไหน"],
  ];
  await visitReview(page, { lang: "th" });
  await paste(page, errors.map(([text]) => `[Event "A"] ${text} *`).join("\n"));
  await expect(rows(page)).toContainText(errors.map(([, cause]) => cause));
  await paste(page, "สวัสดี");
  await expect(page.getByRole("alert")).toContainText("ไม่พบเกม");
});
