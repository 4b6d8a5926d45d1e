// A class in the browser: its teacher, and two pupils who share one computer.
import type { Page } from "@playwright/test";
import { button, confirm, test } from "./support/rooms";
import { expect, expectAccessible, PHONE, playMove, ready, visit } from "./support/site";
import { readRecords } from "./support/storage";

const START = "B:W21-32:B1-12";
const NAMES = ["น้ำฝน ใจดี", "Ben <b>&", "Cy"];

const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name });
const heading = (page: Page) => page.getByRole("heading", { level: 1 });

/** Creates a class through the page, and returns its URL and each pupil's card. */
async function createClass(page: Page) {
  await visit(page, "/teach");
  await page.getByLabel("Name of the class").fill("ป.5/1");
  await page.getByLabel("Paste the pupils’ names").fill(NAMES.join("\n"));
  await button(page, "Create the class").click();
  await link(page, "Print the cards").click();
  await expect(page.locator(".pupil-card")).toHaveCount(NAMES.length);
  const urls = await page
    .locator(".pupil-card")
    .evaluateAll((all) => all.map((card) => card.dataset.url));
  const codes = await page.locator(".pupil-card .room-code").allTextContents();
  await link(page, "ป.5/1").click();
  await link(page, "Homework").click();
  return { url: page.url().split("?")[0], urls, codes };
}

async function addItem(page: Page, kind: string, choose: (dialog) => Promise<unknown>) {
  await button(page, kind).click();
  const dialog = page.getByRole("dialog");
  await choose(dialog);
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
}

test("homework is done offline on a shared computer, and reported once for each pupil", async ({
  page,
  newPerson,
}) => {
  const { urls, codes } = await createClass(page);
  await link(page, "New assignment").click();
  await page.getByLabel("Title").fill("Week 1");
  await addItem(page, "Your own problem", async (dialog) => {
    await dialog.getByLabel("FEN").fill(START);
    await button(page, "Next: the solution").click();
    for (const move of ["11-15", "22-18", "15x22"]) await playMove(dialog, move);
  });
  await addItem(page, "Lessons", (dialog) => dialog.getByRole("checkbox").nth(2).check());
  await page.reload();
  await expect(page.getByRole("heading", { name: "2 items" })).toBeVisible();
  await expectAccessible(page);
  await button(page, "Assign").click();
  await expect(link(page, "Week 1")).toBeVisible();

  const shared = await newPerson({ ...PHONE, serviceWorkers: "allow" });
  await shared.goto(urls[0]);
  await expect(heading(shared)).toHaveText(NAMES[0]);
  await expectAccessible(shared);
  await shared.waitForFunction(() => navigator.serviceWorker.controller);
  await shared.context().setOffline(true);
  await shared.reload();
  await link(shared, /Week 1/).click();
  await link(shared, "Start").click();
  await playMove(shared, "9-13");
  await button(shared, "Try again").click();
  await playMove(shared, "11-15");
  await playMove(shared, "15x22");
  await button(shared, "Next").click();
  await link(shared, "Continue").click();
  await playMove(shared, "15x24");
  await link(shared, "Back to your homework").last().click();
  await expect(shared.getByText("goes to your teacher when it is online")).toBeVisible();
  await shared.context().setOffline(false);
  await expect(shared.getByText("Your teacher can see it now")).toBeVisible();

  await link(shared, NAMES[0]).click();
  await button(shared, "Change pupil").click();
  await shared.getByLabel("The code on your card").fill(codes[1].toLowerCase());
  await button(shared, "Enter").click();
  await expect(heading(shared)).toHaveText(NAMES[1]);
  expect(JSON.stringify(await readRecords(shared))).not.toMatch(/น้ำฝน|must-capture"\]/);
  await visit(shared, "/today");
  await link(shared, /Week 1.*0 of 2 done/).click();
  await link(shared, "Start").click();
  await playMove(shared, "9-13");
  await button(shared, "Solution").click();
  await button(shared, "Next").click();
  await expect(link(shared, /Solution seen/)).toBeVisible();
  await link(shared, NAMES[1]).click();
  await button(shared, "Change pupil").click();
  await button(shared, NAMES[0]).click();
  await expect(shared.getByText("You have finished all your homework")).toBeVisible();

  await page.reload();
  await expect(page.locator("tbody td")).toHaveText(["2/2", "1/2 1 seen", "–"]);
  await expectAccessible(page);
  await link(page, "Week 1").click();
  await expect(page.locator(".name-tags")).toHaveText("Cy");
  await link(page, "Item 1: 2 pupils played 9-13").click();
  await expect(page.locator(".arrow-counts")).toHaveText("2");
  await page.goBack();
  await link(page, NAMES[0]).click();
  await expect(page.locator(".history-list li")).toHaveCount(3);
  await page.goBack();
  await link(page, "Print as a worksheet").click();
  await expect(page.locator(".exercise")).toHaveCount(2);
  await expect(page.locator(".answers")).toContainText("15x22");
});

test("a lesson in the room adds up to the term's reports", async ({ page, newPerson }) => {
  const { url, urls } = await createClass(page);
  const pupils = [await newPerson(), await newPerson()];
  for (const [index, pupil] of pupils.entries()) {
    await pupil.goto(urls[index]);
    await expect(heading(pupil)).toHaveText(NAMES[index]);
  }
  await link(page, "In class").click();
  await button(page, "Live question").click();
  await page.getByLabel("Set one up").check();
  await button(page, "Starting position").click();
  await button(page, "Ask the class").click();
  for (const pupil of pupils) await playMove(pupil, "11-15");
  await expect(page.getByText("2 of 3 answered")).toBeVisible();
  await expect(page.locator(".arrow")).toHaveCount(0);
  await button(page, "Reveal the answers").click();
  for (const each of [page, pupils[0]]) await expect(each.locator(".arrow-counts")).toHaveText("2");
  await button(page, "Close").click();

  await button(page, "Puzzle race").click();
  const started = page.waitForResponse(/\/assignments\//);
  await button(page, "Start the race").click();
  const [, classId] = /\/c\/(\w+)/.exec(url);
  const authorization = await (await started).request().headerValue("authorization");
  const live = await page.request.get(`/api/v1/classes/${classId}/activity`, {
    headers: { authorization },
  });
  await playMove(pupils[1], (await live.json()).activity.items[0].solution[0]);
  await expect(page.locator(".race-leaders li")).toHaveText([`${NAMES[1]}1`]);
  await button(page, "Close").click();

  await page.getByLabel("Cy").uncheck();
  await page.getByLabel("Online").check();
  await button(page, "Pair those present").click();
  await expect(link(pupils[0], "Go to your game")).toBeVisible();
  if (await pupils[0].getByText("You play Red").isVisible()) pupils.reverse();
  await link(pupils[0], "Go to your game").click();
  await ready(pupils[0]);
  await playMove(pupils[0], "11-15");
  await expect(page.locator('.board-cards [data-square="15"] .piece')).toBeVisible();
  await expectAccessible(page);
  await button(page, "Draw").click();
  await expect(pupils[1].getByText(/^Drew with/)).toBeVisible();

  await link(page, "Term").click();
  await expect(page.locator("tbody tr").first()).toContainText("½0–1–01/1");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Season and attendance").click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/Season and attendance\.xlsx$/);
  await link(page, "Pages for parents").click();
  await expect(page.locator(".report-sheet")).toHaveCount(NAMES.length);
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(NAMES.length);

  await visit(page, `${url}?tab=pupils`);
  await confirm(page, "Delete the class");
  await expect(
    pupils[1].getByText("Only its pupils and teachers can open this class"),
  ).toBeVisible();
  expect(JSON.stringify(await readRecords(pupils[1]))).not.toMatch(/น้ำฝน|Ben/);
});

for (const rules of ["American", "Thai"]) {
  test(`the 16-week plan under ${rules} rules is assigned whole, and edited`, async ({ page }) => {
    await visit(page, "/class");
    await page.getByLabel("Name of the class").fill("Club");
    await page.getByLabel(`${rules} rules`).check();
    await button(page, "Create the class").click();
    await link(page, "16-week plan").click();
    await button(page, "Assign 16 weeks").click();
    await expect(page.locator(".link-list li")).toHaveCount(15);
    await link(page, /^Week 2:/).click();
    await page.getByLabel("Title").fill("Sports day");
    await page
      .getByRole("button", { name: /^Remove Lesson/ })
      .first()
      .click();
    await button(page, "Save").click();
    await expect(link(page, /^Sports day/)).toBeVisible();
  });
}

test("a composed problem is printed, and assigned with the engine's solution", async ({ page }) => {
  const query = `?rules=american&title=Shot&fen=${encodeURIComponent("W:W18,26,27,28,32:B3,4,6,8,19")}`;
  await visit(page, `/worksheet${query}`);
  await expect(page.locator(".answers")).toContainText("27-24");
  await visit(page, `/teach${query}`);
  await page.getByLabel("Name of the class").fill("Club");
  await button(page, "Create the class").click();
  await button(page, "Let the computer find it").click();
  await expect(page.getByRole("dialog")).toContainText("27-24");
  await button(page, "Add").click();
  await button(page, "Assign").click();
  await expect(link(page, "Shot")).toBeVisible();
});
