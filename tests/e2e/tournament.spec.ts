import type { Page } from "@playwright/test";
import {
  expect,
  expectAccessible,
  PHONE,
  playMove,
  ready,
  tapTwice,
  test,
  visit,
} from "./support/site";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });
const tab = (page: Page, name: string) => page.getByRole("radio", { name }).check();
const board = (page: Page, number: number) => page.locator(`.pairing[data-board="${number}"]`);

async function linkIn(page: Page, name: string) {
  await button(page, name).click();
  const address = await page.getByRole("dialog").getByRole("textbox").last().inputValue();
  await page.keyboard.press("Escape");
  return address;
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a teacher goes from Excel's CSV to certificates, with a helper", async ({
    page,
    browser,
  }) => {
    await visit(page, "/tournament");
    const csv =
      "Sports day\r\nNo.,Name,Class\r\n1,\xb9\xe9\xd3,6/1\r\n2,<b>Ben</b>,6/1\r\n\r\n3,Cy,6/2\r\n4,Di,6/2\r\n";
    await page.locator("input[type=file]").setInputFiles({
      name: "class.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(csv, "latin1"),
    });
    await page
      .getByLabel("This file is not in UTF-8")
      .selectOption({ label: "Thai (Windows-874)" });
    await expect(page.locator(".roster-table tr:has([data-roster-name]) th")).toHaveText([
      "น้ำ 6/1",
      "<b>Ben</b> 6/1",
      "Cy 6/2",
      "Di 6/2",
    ]);
    await expectAccessible(page);
    await page.getByLabel("Title").fill("Sports day");
    await tapTwice(button(page, "Start round 1"));
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Sports day");
    await expect(page.getByRole("heading", { level: 2 })).toHaveText("Round 1 of 3");
    await expectAccessible(page);

    await tab(page, "More");
    const helper = await browser.newPage();
    await visit(helper, await linkIn(page, "Helper’s link"));
    await tab(page, "Round");
    await button(page, "Change board 1").click();
    await button(helper, "น้ำ 6/1 wins").click();
    await expect(board(page, 1)).toContainText("1–0");
    await button(page, "น้ำ did not come").click();
    await expect(page.getByText("Someone else has just changed this")).toBeVisible();
    await helper.close();

    await button(page, "Draw on board 2").tap();
    for (const round of [2, 3]) {
      await button(page, `Pair round ${round}`).click();
      await button(page, "น้ำ 6/1 wins").click();
      await expect(page.getByText("1 board to go")).toBeVisible();
      await button(page, /^Draw on board/).click();
    }
    await page.getByRole("link", { name: "Print certificates" }).click();
    await expect(page.locator(".certificate").first()).toContainText(/น้ำ.*First place.*Sports day/);
    const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
    expect(pdf.match(/\/MediaBox \[0 0 84\d[.\d]* 59\d/g)).toHaveLength(4);

    await page.goBack();
    await tab(page, "More");
    await button(page, /^Log$/).click();
    await expect(page.locator(".log li").filter({ hasText: "Helper" })).toContainText(
      "Round 1, board 1: น้ำ",
    );
    await page.keyboard.press("Escape");
    await button(page, "Delete").click();
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await expect(page).toHaveURL(/\/tournament(\?|$)/);
    await ready(page);
    await expect(page.getByText("Sports day")).toBeHidden();
  });
});

test("pupils join by the QR code, and their links take them to each game", async ({
  page,
  browser,
}) => {
  await visit(page, "/tournament");
  await page.getByRole("radio", { name: "ACF three-move" }).check();
  await tab(page, "Online");
  await button(page, "Create the tournament").click();
  const invitation = await page.getByRole("textbox", { name: "Let players join" }).inputValue();
  const pupils = [];
  for (const name of ["Ann", "Ben"]) {
    const pupil = await browser.newPage();
    await visit(pupil, invitation);
    await pupil.getByLabel("Name", { exact: true }).fill(name);
    await button(pupil, "Join").click();
    await expect(pupil.getByText("Keep this page open")).toBeVisible();
    pupils.push(pupil);
  }
  const [ann, ben] = pupils;
  await button(page, "Pair round 1").click();
  await page.getByRole("link", { name: "Projector" }).click();
  await expect(page.locator(".live-boards [data-piece]").first()).toBeVisible();
  await expectAccessible(page);

  // After a ballot's three moves it is Red's turn.
  await expect(ben).toHaveURL(/\/r\//);
  const first = ben.url();
  const room = await (await page.request.get(first.replace("/r/", "/api/v1/rooms/"))).json();
  await playMove(ben, room.legal[0]);
  await button(ann, "Resign").click();
  await ann.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await expect(page.locator(".pairing-table")).toContainText("0–1");
  for (const pupil of pupils)
    await pupil.waitForURL(
      (url) => url.pathname.startsWith("/r/") && !first.includes(url.pathname),
    );
  await ann.locator(".board[data-movable]").waitFor();
  await Promise.all(pupils.map((pupil) => pupil.close()));
});
