import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { load } from "../web/load.mjs";
import { expect, expectAccessible, PHONE, ready, test, visit } from "./support/site";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });
const choose = (page: Page, name: string) => page.getByRole("radio", { name }).first().check();
const board = (page: Page, number: number) => page.locator(`.pairing[data-board="${number}"]`);
const dialog = (page: Page) => page.getByRole("dialog").last();

const { readWorkbook, writeWorkbook } = await load("web/features/roster/workbook.ts");

test.use(PHONE);

test("an association event, from a workbook to scoresheets and certificates", async ({ page }) => {
  await visit(page, "/tournament");
  await choose(page, "Thai");
  await choose(page, "Association: round robin");
  await page.getByLabel("Games in a pairing").first().selectOption({ label: "4" });
  const workbook = await writeWorkbook([
    ["No.", "Name", "Class", "House"],
    [1, "Ploy", "6/1", "Red"],
    [2, "Ploy", "6/1", "Red"],
    ["", "Total 2", "", ""],
  ]);
  await page.locator("input[type=file]").setInputFiles({
    name: "class.xlsx",
    mimeType: workbook.type,
    buffer: Buffer.from(await workbook.arrayBuffer()),
  });
  const names = page.locator("[data-roster-name]");
  await expect(names).toHaveText(["Ploy", "Ploy"]);
  await page.getByLabel("Enter Total 2").check();
  await expect(names).toHaveCount(3);
  await page.getByLabel("Enter Total 2").uncheck();
  await expectAccessible(page);
  await button(page, "Start round 1").click();

  // The taps come faster than the replies.
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/actions", (route) => held.then(() => route.continue()));
  for (let tap = 0; tap < 4; tap++) await button(page, "Ploy 6/1 #2 wins").tap();
  release();
  await expect(board(page, 1)).toContainText("0–4");

  await button(page, "Change board 1").click();
  await button(page, "Type in a scoresheet").click();
  await dialog(page).getByRole("textbox").fill("1. 8 – 11 25 – 22 2. 11 – 15 22 – 18 3. 15 x 30");
  await expect(dialog(page).getByRole("status")).toContainText("4 moves read.");
  await expect(button(page, "Save")).toBeDisabled();
  await dialog(page).getByRole("textbox").fill("1. 8 – 11 25 – 22 2. 11 – 15 22 – 18 3. 15 x 22");
  await button(page, "Save").click();
  await expect(board(page, 1)).toContainText("Moves typed in");
  const pdn = await page.request.get(
    `${new URL(page.url()).pathname.replace("/t/", "/api/v1/tournaments/")}/pdn`,
  );
  expect(await pdn.text()).toContain("1. 25-22 8-11 2. 22-18 11-15 3. 18x11");

  await choose(page, "More");
  const download = page.waitForEvent("download");
  await button(page, "Standings (Excel)").click();
  const [sheet] = await readWorkbook(readFileSync(await (await download).path()));
  expect(sheet.text).toContain("\n1\tPloy\t6/1\t1\t4\t0\t0");

  await page.getByRole("link", { name: "Scoresheets" }).click();
  await expect(page.locator(".scoresheet")).toHaveCount(4);
  await expect(page.locator('.scoresheet [data-square="25"]').first()).toHaveAttribute(
    "data-number",
    "8",
  );
  await page.goBack();
  await page.getByRole("link", { name: "Certificates" }).click();
  await page.getByLabel("Signed by").fill("Kru Somsri");
  await expect(page.locator(".certificate .signed").first()).toHaveText("Kru Somsri");
  await page.reload();
  await expect(page.locator(".certificate .signed").first()).toHaveText("Kru Somsri");
  await expect(page.locator(".certificate h2")).toHaveText(["Ploy", "Ploy"]);
});

test("an organiser who plays is taken to the game, and is asked before it is deleted", async ({
  page,
}) => {
  await visit(page, "/tournament");
  await page.getByRole("textbox").first().fill("Ann\nBen\nCy");
  await choose(page, "Online");
  await button(page, "Create the tournament").click();
  await button(page, "Change Cy").click();
  await button(page, /^Remove$/).click();
  await dialog(page).getByRole("button", { name: "Remove" }).last().click();
  await expect(page.getByText("Cy")).toBeHidden();
  await button(page, "Change Ann").click();
  await page.getByLabel("This is me").check();
  await page.keyboard.press("Escape");
  const eventUrl = page.url();
  await button(page, "Pair round 1").click();
  await page.locator(".board[data-movable]").waitFor();

  await page.goto(eventUrl);
  await ready(page);
  await expect(page.getByRole("link", { name: "Go to my game" })).toBeVisible();
  await button(page, "Change board 1").click();
  await button(page, "Play this one on a real board").click();
  await button(page, "End the online game").click();
  await expect(button(page, "Ann wins")).toBeVisible();
  await choose(page, "More");
  await button(page, "Finish now").click();
  await expect(dialog(page)).toContainText("1 board has no result");
  await dialog(page).getByRole("button", { name: "Finish now" }).click();
  await expect(button(page, "Go on playing")).toBeVisible();
});
