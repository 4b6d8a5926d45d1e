// A game as played, its analysis and a study's chapter are three records.
import { readFileSync } from "node:fs";
import { button } from "./support/play";
import {
  chooseFile,
  comment,
  downloaded,
  listedMoves,
  paste,
  rows,
  tab,
  visitReview,
} from "./support/review";
import { expect, playMove, test, visit } from "./support/site";

// Written by the site of release 8933209.
const RELEASED = JSON.parse(readFileSync("tests/fixtures/studies-1.json", "utf8"));

async function addToStudy(page, name) {
  await button(page, "To study").click();
  await page.getByLabel("Name of a new study").fill(name);
  await button(page, "Create the study").click();
}

test("studies, analyses and the library of release 1 open whole", async ({ page }) => {
  await page.goto("/404.html");
  await page.evaluate(async (released) => {
    Object.assign(localStorage, released.localStorage);
    const request = indexedDB.open("makhos");
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("large");
      for (const [key, value] of Object.entries(released.large)) {
        for (const field of value.bytes ? ["bytes", "index"] : []) {
          value[field] = new Uint8Array(value[field].bytes);
        }
        store.put(value, key);
      }
    };
    await new Promise((resolve) => request.addEventListener("success", resolve));
  }, RELEASED);
  await visit(page, "/study");
  await expect(page.getByRole("list", { name: "Your studies" })).toContainText(
    /กับดัก2 chapters.*published/,
  );

  // Release 1 cut this game to four plies when its chapter was trimmed.
  await page.getByRole("list", { name: "Your games" }).getByRole("button").click();
  await expect(listedMoves(page)).toHaveCount(43);
  await expect(page.locator(".comment")).toHaveText("on my game");
  await page.goBack();
  await button(page, /^กับดัก/).click();
  await expect(listedMoves(page)).toHaveText(["9-14"]);
  await button(page, "Previous chapter").click();
  await expect(listedMoves(page)).toHaveCount(4);

  await visit(page, "/study?rules=american");
  await button(page, /Computer, level 1/)
    .nth(1)
    .click();
  await expect(page.locator(".comment")).toHaveText(["a visitor's note", "on my game"]);
  await visitReview(page, { moves: "11-15 22-18", black: "Nok" });
  await expect(page.locator(".comment")).toHaveCount(0);
  await button(page, "Show your notes on this game").click();
  await expect(page.locator(".comment")).toHaveText("on a link");

  await visit(page, "/study?rules=thai");
  await button(page, /^games.pdn/).click();
  expect(await downloaded(page, "Save as PDN")).toMatch(/สมชาย.*on a file.*Dao"\] 26-22 7-11/s);
  await button(page, "Read under Thai rules").click();
  await expect(rows(page)).toContainText([/สมชาย.*American/, /Dao.*1 move/]);
});

test("chapters are copies, each with its own Undo", async ({ page }) => {
  await visitReview(page);
  await paste(page, "A: 11-15\nB: 22-18");
  await button(page, "Go to the latest move").click();
  await tab(page, "Analysis").check();
  await page.getByRole("checkbox", { name: "Best lines" }).uncheck();
  await expect(button(page, "Delete")).toBeDisabled();
  await playMove(page, "15x22");
  await comment(page, "earlier");
  await expect(page.locator(".variation")).toHaveText(/22-18.*15x22.*earlier/);
  await addToStudy(page, "First");
  await listedMoves(page).first().click();
  await button(page, "Delete").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(listedMoves(page)).toHaveCount(0);

  await button(page, "Study").click();
  await button(page, "Add a game").click();
  await paste(page, "9-13 21-17");
  await expect(page.locator(".study-bar")).toContainText("First2/2");
  await expect(listedMoves(page)).toHaveText(["9-13", "21-17"]);
  await button(page, "Previous chapter").click();
  await button(page, "Undo").click();
  await expect(listedMoves(page)).toHaveCount(4);

  await button(page, "Study").click();
  await page.getByText("Rename, reorder or delete").click();
  await button(page, "Delete study").click();
  await button(page, "Delete").last().click();
  await page.getByRole("list", { name: "Your analysis" }).getByRole("button").first().click();
  await expect(page.locator(".comment")).toHaveText("earlier");
  for (const name of ["Second", "Third"]) {
    await addToStudy(page, name);
    await expect(page.locator(".study-bar")).toContainText(`${name}1/1`);
    await page.goBack();
  }
});

test("Save as PDN keeps a game with an error, and files of one name stay apart", async ({
  page,
}) => {
  const broken = '[Event "B"]\n1. 11-15 22-18 2. 9-13 {a comment} 18x11 *';
  const createFile = (name) => Buffer.from(`[Black "${name}"] 9-13 *\n${broken}\n`);
  await visitReview(page);
  await chooseFile(page, createFile("Nok"));
  await expect(rows(page)).toHaveCount(2);
  expect(await downloaded(page, "Save as PDN")).toContain(broken);
  await button(page, /^#2/).click();
  await tab(page, "Analysis").check();
  await comment(page, "my note");
  await button(page, "Game list").click();
  expect(await downloaded(page, "Save as PDN")).toMatch(/my note.*9-13\s\(a\scomment\)\s18x11/s);
  await page.keyboard.press("Escape");
  for (const name of ["Lek", "Nok"]) {
    await button(page, "Open").click();
    await chooseFile(page, createFile(name));
    await expect(rows(page).filter({ hasText: new RegExp(`#1${name}`) })).toHaveCount(1);
    await button(page, /^#1/).click();
  }
  await button(page, "Open").click();
  await expect(button(page, /^games.pdn/)).toHaveCount(2);
});

test("a Thai position that shows no numbering asks for it", async ({ page }) => {
  await visitReview(page);
  await paste(page, '[White "Anan"][Black "Mali"][GameType "31"][FEN "W:W6,7:B30"] 7-11 1-0');
  await button(page, "The Thai association’s").click();
  await expect(listedMoves(page)).toContainText(["7-11"]);
  await expect(page.locator('.scorecard [data-side="black"]')).toContainText("Anan");
  await expect(page.locator(".scorecard caption")).toHaveText("Black wins");
});
