// What the browser keeps: reloads, tabs, files, and storage that fails.
import { readFileSync } from "node:fs";
import { button, movesOf } from "./support/play";
import { expect, expectAccessible, pieces, playMove, ready, test, visit } from "./support/site";
import { readRecords } from "./support/storage";

const FIXTURE = "tests/fixtures/progress-1.json";

async function importFile(page, text: string) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Import").click();
  const file = { name: "file.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await (await chooser).setFiles(file);
  return page.getByRole("dialog").getByRole("status");
}

async function exportFile(page) {
  const download = page.waitForEvent("download");
  await button(page, "Export").click();
  return readFileSync(await (await download).path(), "utf8");
}

test("a game survives a reload, and two tabs share it", async ({ page, context }) => {
  await visit(page, "/?level=4");
  await playMove(page, "12-16");
  await page.reload();
  await ready(page);
  await expect(movesOf(page)).toHaveText(["12-16", /\d/]);

  const other = await context.newPage();
  await visit(other, "/");
  expect(await pieces(other)).toEqual(await pieces(page));
  await button(other, "Undo").click();
  await expect(movesOf(page)).toHaveCount(0);
  await playMove(page, "9-13");
  await expect(movesOf(page)).toHaveText(["9-13", /\d/]);
  await expect(movesOf(other)).toHaveText(await movesOf(page).allTextContents());
});

test("the first release's file opens whole, and joins what is here", async ({ page }) => {
  const text = readFileSync(FIXTURE, "utf8");
  await visit(page, "/?lang=en");
  await button(page, "Resign").click();
  await button(page.getByRole("dialog"), "Resign").click();
  await button(page, "Settings").click();
  await expectAccessible(page);
  await expect(await importFile(page, text)).toContainText("Imported");
  const once = await readRecords(page);

  const exported = await exportFile(page);
  const { sections } = JSON.parse(exported);
  const { rooms, classes, puzzles, ...progress } = JSON.parse(text).sections;
  const { attempts, kept, skill, rated } = puzzles.data.american;
  expect(sections.puzzles.data).toEqual(
    Object.entries(attempts).map(([name, attempt]) => ({ id: `american ${name}`, attempt })),
  );
  expect(sections.days.data).toEqual(Object.entries(kept).map(([id, at]) => ({ id, ...at })));
  expect(sections["puzzle-start"].data).toEqual([{ id: "american", skill, rated }]);
  for (const { token, id } of [...rooms.data.seats, ...classes.data]) {
    expect(JSON.stringify(once)).toContain(token ?? id);
    expect(exported).not.toContain(token ?? id);
  }
  for (const [name, { data }] of Object.entries(progress)) {
    if (Array.isArray(data)) expect(sections[name].data).toEqual(expect.arrayContaining(data));
    else expect(sections[name].data).toMatchObject(data);
  }
  await expect(await importFile(page, "")).toContainText("not a Makhos");
  const resavedOnWindows = `\uFEFF${text.replace(/\n/g, "\r\n")}`;
  await expect(await importFile(page, resavedOnWindows)).toContainText("Imported");
  expect(await readRecords(page)).toEqual(once);

  await button(page, "Clear").click();
  await Promise.all([page.waitForEvent("load"), button(page, "Clear everything").click()]);
  await ready(page);
  await button(page, "Settings").click();
  expect(await readRecords(page)).toEqual({});
  await expect(await importFile(page, exported)).toContainText("Imported");
  expect(JSON.parse(await exportFile(page)).sections).toEqual(sections);

  await button(page, "Close").click();
  await expect(page.locator("html")).toHaveAttribute("data-pieces", "caps");
  await expect(page.locator(".status")).toContainText("Black resigned");
  await button(page, "Past games").click();
  await button(page, "Continue").first().click();
  await expect(movesOf(page)).toHaveText(["11-15", "23-19"]);
  await button(page, "New game").click();
  const record = "Level 1, Newcomer, beaten without help, Won 1, drawn 0, lost 1";
  await expect(page.getByLabel(record)).toBeVisible();
  await expect(page.getByLabel("Level 2, Learner, beaten, Won 1")).toBeVisible();
});

test.describe("early in a Bangkok morning", () => {
  test.use({ timezoneId: "Asia/Bangkok" });

  test("progress is protected or said to be unsafe, and exported under the local date", async ({
    page,
  }) => {
    await page.clock.setFixedTime("2027-01-02T03:00+07:00");
    await page.addInitScript(() => {
      navigator.storage.persisted = async () => false;
      navigator.storage.persist = async () => {
        window.askedToPersist = true;
        return false;
      };
    });
    await visit(page, "/?fen=B:W18:B14");
    expect(await page.evaluate("window.askedToPersist")).toBeUndefined();
    await playMove(page, "14x23");
    await expect.poll(() => page.evaluate("window.askedToPersist")).toBe(true);
    await button(page, "Settings").click();
    await expect(page.getByRole("dialog")).toContainText("has not promised to keep");
    const download = page.waitForEvent("download");
    await button(page, "Export").click();
    expect((await download).suggestedFilename()).toBe("makhos-2027-01-02.json");
  });
});

test("a file that cannot be read whole changes nothing", async ({ page }) => {
  const text = readFileSync(FIXTURE, "utf8");
  const file = JSON.parse(text);
  const withGames = (games) => JSON.stringify({ ...file, sections: { ...file.sections, games } });
  await visit(page, "/");
  await button(page, "Settings").click();
  for (const [bad, cause] of [
    [text.slice(0, -40), "damaged or cut short"],
    ["1. 11-15 22-18", "not a Makhos progress file"],
    [JSON.stringify({ ...file, version: 2 }), "newer version"],
    [withGames({ version: 1, data: [{ id: 5 }] }), "damaged"],
    [withGames({ version: 99, data: [] }), "newer version"],
  ]) {
    await expect(await importFile(page, bad)).toContainText(cause);
    expect(await readRecords(page)).toEqual({});
  }
});

test("damage to another page's section does not spoil an export", async ({ page }) => {
  await visit(page, "/");
  await page.evaluate(() => localStorage.setItem("makhos:lessons", "{"));
  await visit(page, "/");
  await button(page, "Settings").click();
  await expect(await importFile(page, await exportFile(page))).toContainText("Imported");
});

const ERRORS = {
  "blocks saving": () => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  },
  "is full": () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  "was damaged": () => localStorage.setItem("makhos:play", '{"version":1,"data":[{"id'),
  "newer version": () => localStorage.setItem("makhos:play", '{"version":99,"data":"later"}'),
};

for (const [notice, error] of Object.entries(ERRORS)) {
  test(`play goes on after the notice “${notice}”`, async ({ page }) => {
    await page.addInitScript(error);
    await visit(page, "/");
    await playMove(page, "12-16");
    await expect(movesOf(page)).toHaveCount(2);
    await expect(page.locator(".toast")).toContainText(notice);
    await button(page, "Settings").click();
    const exported = await exportFile(page);
    expect(exported).toContain("12-16");
    if (notice === "was damaged") expect(exported).toContain('[{\\"id"');
    if (notice === "newer version") expect((await readRecords(page)).play).toContain("later");
  });
}
