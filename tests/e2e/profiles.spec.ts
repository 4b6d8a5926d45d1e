// Data belongs to one person: on several devices, on a shared one, and across releases.
import { readFileSync } from "node:fs";
import {
  createTemporaryDirectory,
  freePort,
  launch,
  MAKHOS,
} from "../server/support/processes.mjs";
import { button, confirm, createRoom, downloaded, test } from "./support/rooms";
import { expect, expectAccessible, PHONE, playMove, ready, visit } from "./support/site";
import { readRecords, stored } from "./support/storage";

test.use(PHONE);

const SAVED = "Your progress is saved with your player.";
const RELEASED = JSON.parse(readFileSync("tests/fixtures/browser-2.json", "utf8"));

/** Wins in one move. The square of Red's last man tells the games apart. */
async function winGame(page, square: 18 | 19) {
  await visit(page, `/?fen=B:W${square}:B${square - 4}`);
  await playMove(page, `${square - 4}x${square + 5}`);
  await expect.poll(() => listWins(page)).toContain(`${square - 4}x${square + 5}`);
}

async function listWins(page) {
  const games = await stored(page, "games").catch(() => undefined);
  return (games ?? []).map(({ moves }) => moves[0]).sort();
}

async function createPlayer(page) {
  await visit(page, "/me");
  await button(page, "Make my player").click();
  await button(page, "Make a recovery code").click();
  const code = await page.locator(".sign-in-code").textContent();
  await button(page, "Close").click();
  await expect(page.getByText(SAVED)).toBeVisible();
  return { code, ...(await stored(page, "player")) };
}

async function signIn(page, code: string) {
  await visit(page, "/me");
  await page.getByLabel("Code").fill(code);
  await Promise.all([page.waitForEvent("load"), button(page, "Sign in").click()]);
  await ready(page);
}

async function signOut(page) {
  await visit(page, "/me");
  await confirm(page, "Sign out");
  await expect(button(page, "Make my player")).toBeVisible();
}

const listProfiles = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem("makhos-profiles")).profiles);

test("two pupils on one browser never get each other's data", async ({ page, newPerson }) => {
  const home = await newPerson();
  await winGame(home, 19);
  const second = await createPlayer(home);

  await winGame(page, 18);
  const first = await createPlayer(page);
  await visit(page, "/friend");
  await page.locator("input[autocomplete=nickname]").fill("Chai");
  const room = await createRoom(page);
  const otherTab = await page.context().newPage();
  await visit(otherTab, "/friend");
  await expect(otherTab.locator("input[autocomplete=nickname]")).toHaveValue("Chai");
  await signOut(page);
  await expect(otherTab.locator("input[autocomplete=nickname]")).toHaveValue("");
  await expect.poll(() => readRecords(page, "first")).toEqual({});

  await signIn(page, second.code);
  await expect.poll(() => listWins(page)).toEqual(["15x24"]);
  expect(await stored(page, "rooms")).toBeUndefined();
  await expect(page.getByRole("dialog")).toHaveCount(0);

  const elsewhere = await newPerson();
  await signIn(elsewhere, first.code);
  await expect.poll(() => listWins(elsewhere)).toEqual(["14x23"]);
  const { name, seats } = await stored(elsewhere, "rooms");
  expect([name, seats[0].id]).toEqual(["Chai", room]);
  const exported = await downloaded(elsewhere, "Export everything");
  expect(exported).toContain("14x23");
  for (const { token } of [seats[0], await stored(elsewhere, "player")]) {
    expect(exported).not.toContain(token);
  }

  await button(page, "Settings").click();
  const file = { name: "a.json", mimeType: "application/json", buffer: Buffer.from(exported) };
  await page.locator("input[type=file]").setInputFiles(file);
  await expect(page.getByRole("dialog")).toContainText("another player’s");
  expect(await listWins(page)).toEqual(["15x24"]);
});

test("a guest's progress joins a player only on request", async ({ page, newPerson }) => {
  const { code } = await createPlayer(page);
  const [declining, accepting] = [await newPerson(), await newPerson()];
  await winGame(declining, 18);
  await signIn(declining, code);
  await expect(declining.getByRole("dialog")).toBeVisible();
  await expectAccessible(declining);
  await button(declining, "No, leave it").click();
  await expect(declining.getByText(SAVED)).toBeVisible();

  await winGame(accepting, 19);
  await signIn(accepting, code);
  await button(accepting, "Yes, add it").click();
  await expect.poll(() => listWins(page)).toEqual(["15x24"]);
  expect(await readRecords(accepting, "first")).toEqual({});

  await visit(page, "/me");
  await button(page, "Sign out").nth(1).click();
  await page.getByRole("dialog").getByRole("button", { name: "Sign out" }).click();
  await expect(button(declining, "Make my player")).toBeVisible();
  await expect.poll(() => listWins(declining)).toEqual(["14x23"]);

  await confirm(page, "Delete my player");
  await expect(button(page, "Make my player")).toBeVisible();
  await expect(accepting.getByText("This device is no longer signed in.")).toBeVisible();
  expect(await listWins(accepting)).toEqual(["15x24"]);
});

test("a profile signed out while the server is unreachable waits, closed", async ({ page }) => {
  const { code } = await createPlayer(page);
  await page.route("**/me/records*", (route) => route.abort());
  await winGame(page, 18);
  await signOut(page);
  expect(await listWins(page)).toEqual([]);
  expect(await listProfiles(page)).toContainEqual(expect.objectContaining({ closed: "pending" }));

  await page.unroute("**/me/records*");
  await visit(page, "/me");
  await expect.poll(() => listProfiles(page)).toHaveLength(1);
  await signIn(page, code);
  await expect.poll(() => listWins(page)).toEqual(["14x23"]);
});

test("the app on an iPhone's home screen opens as the same person", async ({ page, newPerson }) => {
  const setStandalone = (device, value: boolean) =>
    device.addInitScript((standalone) => Object.assign(navigator, { standalone }), value);
  await setStandalone(page, false);
  await winGame(page, 18);
  await button(page, "Settings").click();
  await button(page, "Add to the home screen").click();
  await expect(page.getByText("If the app asks for a code")).toBeVisible();

  const cookies = await page.context().cookies();
  const app = await newPerson({ ...PHONE, storageState: { cookies, origins: [] } });
  await setStandalone(app, true);
  await app.goto("/");
  await expect.poll(() => listWins(app)).toEqual(["14x23"]);

  const withoutCookies = await newPerson(PHONE);
  await setStandalone(withoutCookies, true);
  await visit(withoutCookies, "/");
  await expect(withoutCookies.getByRole("dialog")).toContainText("Have you played in Safari?");
});

test("a release's localStorage migrates whole, after an interruption and beside an old tab", async ({
  page,
  context,
}) => {
  const oldTab = await context.newPage();
  await oldTab.goto("/host.json");
  await oldTab.evaluate((entries) => void Object.assign(localStorage, entries), RELEASED);
  const interrupted = await context.newPage();
  await interrupted.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    let count = 0;
    IDBObjectStore.prototype.put = function (...values) {
      if (++count >= 4) this.transaction.abort();
      return put.apply(this, values);
    };
  });
  await visit(interrupted, "/me");
  await interrupted.close();

  await visit(page, "/me");
  const released = (name: string) => JSON.parse(RELEASED[`makhos:${name}`]).data;
  for (const name of ["player", "play", "settings", "rooms", "tournaments", "classes"]) {
    expect(await stored(page, name), name).toEqual(released(name));
  }
  expect(await stored(page, "games")).toEqual(expect.arrayContaining(released("games")));
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(await oldTab.evaluate(() => ({ ...localStorage }))).toMatchObject(RELEASED);

  const later = { ...released("games")[0], id: "played-in-the-old-tab" };
  const text = JSON.stringify({ version: 1, data: [later, ...released("games")] });
  await oldTab.evaluate((games) => localStorage.setItem("makhos:games", games), text);
  await expect.poll(() => stored(page, "games")).toContainEqual(later);
  expect(await stored(page, "games")).toHaveLength(released("games").length + 1);
});

test("a release's export opens its own player's profile, apart from the guest's", async ({
  page,
}) => {
  await winGame(page, 19);
  await button(page, "Settings").click();
  await page.locator("input[type=file]").setInputFiles("tests/fixtures/progress-2.json");
  await expect(page.getByRole("dialog", { name: "Is this progress yours?" })).toBeVisible();
  expect(await listWins(page)).toEqual(["11-15", "14x23"]);
  expect(await stored(page, "player")).toEqual(JSON.parse(RELEASED["makhos:player"]).data);
});

test("a write that IndexedDB never commits is replayed from the journal", async ({ page }) => {
  await visit(page, "/?fen=B:W18:B14");
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
  });
  await playMove(page, "14x23");
  await expect(page.locator(".toast")).toBeVisible();
  await visit(page, "/me");
  await expect
    .poll(() => page.evaluate(() => Object.keys(localStorage).join()))
    .not.toMatch(/journal/);
  expect(await listWins(page)).toEqual(["14x23"]);
});

test("progress survives a laptop getting another address", async ({ page }) => {
  const env = { MAKHOS_DATA: createTemporaryDirectory(), MAKHOS_BROWSER: "off" };
  const port = await freePort();
  const laptop = await launch([MAKHOS, "start", "--port", `${port}`], /host's page/, { env });
  await visit(page, `http://127.0.0.2:${port}/?fen=B:W18:B14`);
  await playMove(page, "14x23");
  await visit(page, `http://127.0.0.3:${port}/me`);
  expect(new URL(page.url()).hostname).toMatch(/\.local$/);
  expect(await listWins(page)).toEqual(["14x23"]);
  await laptop.stop();
});
