// From an image to a position, to a shared problem that someone else solves.
import { output } from "../cli/run.mjs";
import { button, test } from "./support/rooms";
import {
  expect,
  expectAccessible,
  PHONE,
  pieces,
  playMove,
  ready,
  square,
  visit,
} from "./support/site";

test.use(PHONE);

const FEN = "B:W14,15:B3,6,7";

function drawFile(...flags: string[]) {
  const buffer = output(["diagram", "--format", "png", ...flags], { encoding: "buffer" });
  return { name: "board.png", mimeType: "image/png", buffer };
}

test("an image opens in the editor, and is shared as a problem", async ({ page, newPerson }) => {
  await visit(page, "/study");
  await page.locator("input[type=file]").setInputFiles(drawFile("--fen", "B:W14,15:B3,7,K32"));
  await page.waitForURL(/\/scan/);
  await expect
    .poll(() => pieces(page))
    .toMatchObject({ 14: "red-man", 7: "black-man", 32: "black-king" });
  await expectAccessible(page);
  await button(page, "Swap colors").tap();
  expect(await pieces(page)).toMatchObject({ 19: "black-man", 1: "red-king" });
  await button(page, "Swap colors").tap();
  for (const number of [32, 32, 6]) await square(page, number).click();
  await page.reload();
  await ready(page);
  await button(page, "Share it as a problem").tap();

  await expect(page.locator(".status")).toContainText("The side to move wins. That is proved.");
  expect(new URL(page.url()).searchParams.get("fen")).toBe(FEN);
  await expectAccessible(page);
  await button(page, "Share").tap();
  await expect(page.getByRole("img", { name: "Black to play and win" })).toBeVisible();
  const link = await page.getByLabel("Link to the problem").inputValue();

  const solver = await newPerson(PHONE);
  await visit(solver, link);
  await expect(solver.locator(".status")).toHaveText("Black to play and win");
  await expect(solver.locator("main")).not.toContainText("7-10");
  await playMove(solver, "6-9");
  await expect(solver.locator(".status")).not.toHaveText(/and win|thinking/);
  await button(solver, "Again").tap();
  await playMove(solver, "7-10");
  await playMove(solver, "3x10x19");
  await expect(solver.locator(".status")).toContainText("Solved");
  await expectAccessible(solver);
  await button(solver, "Solution").tap();
  await expect(solver.locator(".status")).toContainText(/\d+x\d+/);

  await visit(page, link);
  const results = page.getByRole("region", { name: "What people tried" });
  await expect(results).toContainText(/1 tried, 1 solved.*6-9.*7-10/s);
});

test("with no board found, the corners can be dragged, and no position is shown first", async ({
  page,
}) => {
  await visit(page, "/scan");
  await page.locator("input[type=file]").setInputFiles("web/public/icon-192.png");
  await expect(page.locator(".notice")).toContainText("No board was found");
  await expect(page.locator(".board")).toHaveCount(0);

  await page.locator("input[type=file]").setInputFiles(drawFile("--fen", FEN));
  await expect.poll(() => pieces(page)).toMatchObject({ 3: "black-man" });
  await square(page, 3).click();
  await page.getByLabel("Top left corner").press("ArrowLeft");
  await expect.poll(() => pieces(page)).toMatchObject({ 3: "black-man" });
});
