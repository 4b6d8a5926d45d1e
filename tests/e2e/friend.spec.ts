import { api, button, createRoom, joinRoom, startGame, status, test } from "./support/rooms";
import { startMakhos, startStaticHost } from "./support/servers";
import { expect, expectAccessible, playMove, ready, square, visit } from "./support/site";
import { stored } from "./support/storage";

test("a wrong code is explained where it was typed", async ({ page }) => {
  await visit(page, "/friend");
  for (const [code, message] of [
    ["ฟหกด-่าสว", "8 English letters and digits"],
    ["AAAA AAAA", "There is no room with that code"],
    ["OOOO-1111", "There is no room with that code"],
  ]) {
    await page.getByLabel("Have a room code?").fill(code);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText(message);
  }
  await visit(page, "/r/AAAAAAAA");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("No such room");
  await expectAccessible(page);
});

test("a room starts from a given position, and a bad one is refused", async ({ page, site }) => {
  await visit(page, "/friend?rules=thai&fen=B:W33:B1");
  await expect(page.getByText("not a position under these rules")).toContainText("33");
  await button(page, "Create a room").click();
  await expect(page.getByRole("alert")).toContainText("cannot start from that position");
  await page.getByLabel("Starting position").fill("W:WK18:B15");
  await page.getByLabel("Red", { exact: true }).check();
  await page.getByLabel("Timed").check();
  await page.getByRole("link", { name: "Set it up on a board" }).click();
  await ready(page);
  await square(page, 25).click();
  await button(page, "Done").click();
  await expect(page.getByLabel("Starting position")).toHaveValue("W:WK18:B15,25");
  const id = await createRoom(page);
  await expect(page.locator(".room-terms")).toContainText(/Thai checkers.*10\smin.*You play Red/);
  await api(site.url, `/${id}/join`, {});
  await playMove(page, "18x29x11");
  await expect(status(page)).toContainText("You win!");
});

test("whoever is second to the last seat watches instead", async ({ page, site }) => {
  const { id } = await api(site.url, "", {});
  await visit(page, `/r/${id}`);
  await page.route("**/join", (route) =>
    api(site.url, `/${id}/join`, {}).then(() => route.continue()),
  );
  await joinRoom(page, "Late");
  await expect(page.getByText("Someone else took the seat first")).toBeVisible();
  await expect(status(page)).toHaveText("Black to move");
  await visit(page, "/friend");
  await expect(page.getByText("My rooms")).toHaveCount(0);
});

test("My rooms lists open games, and keeps one that ended meanwhile", async ({ page, site }) => {
  const ended = await startGame(page, site.url);
  await playMove(page, "11-15");
  await expect.poll(async () => (await ended.room()).moves).toHaveLength(1);
  const open = await startGame(page, site.url, { rules: "thai" });
  await ended.redActs("resign");
  await visit(page, "/friend");
  const rows = page.getByRole("region", { name: "My rooms" }).getByRole("link");
  await expect(rows).toHaveText([/Bee.*Thai rules.*Your turn/, /Bee.*American rules.*You won/]);
  await expectAccessible(page);
  const games = await stored(page, "games");
  expect(games).toMatchObject([{ reason: "resignation", side: "black" }]);
  await button(page, "Take Bee off the list").click();
  await rows.click();
  await expect(status(page)).toContainText("Your turn");
  expect(page.url()).toContain(open.id);
});

test("a teacher makes rooms, prints their codes and sees the results", async ({
  page,
  newPerson,
  site,
}) => {
  await visit(page, "/teach?view=rooms");
  await page.getByLabel("Name of the class").fill("ป.5/2");
  await page.getByLabel("How many rooms").selectOption("3");
  await button(page, "Create the rooms").click();
  await expect(page.locator(".code-cards .qr")).toHaveCount(3);
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  await expect(button(page, "Print")).toBeHidden();
  const codes = await page.locator(".code-cards .room-code:visible").allTextContents();
  expect(new Set(codes).size).toBe(3);
  await page.emulateMedia({ media: "screen" });

  const pupil = await newPerson();
  await visit(pupil, `/r/${codes[1]}`);
  await joinRoom(pupil, "Ann");
  await expect(pupil.getByText("The game starts when they join.")).toBeVisible();
  const { token } = await api(site.url, `/${codes[1]}/join`, { name: "Bee" });
  await api(site.url, `/${codes[1]}/actions`, { type: "resign" }, token);
  await page.getByLabel("Results").check();
  await expect(page.locator("tbody tr")).toHaveText([
    /Empty seat.*Not started/,
    /Ann1Bee0Black winsRed resigned/,
    /Not started/,
  ]);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Pair 1" }).click();
  await expect(status(page)).toHaveText("Waiting for players");
});

test("links and the share sheet use the host's public address", async ({ page }) => {
  const server = await startMakhos("--public-url", "https://checkers.example");
  try {
    await page.addInitScript("navigator.share = async (data) => { window.shared = data; }");
    await visit(page, `${server.url}/friend`);
    const id = await createRoom(page);
    const link = `https://checkers.example/r/${id}?openExternalBrowser=1`;
    await expect(page.getByLabel("Link to the room")).toHaveValue(link);
    await button(page, "Share").click();
    expect(await page.evaluate("shared.url")).toBe(link);
    await expect(page.locator(".reach-notice")).toHaveCount(0);
  } finally {
    await server.stop();
  }
});

test("a static host says that it has no rooms", async ({ page }) => {
  const host = await startStaticHost("/club");
  try {
    await visit(page, `${host.url}/friend`);
    await expect(page.getByText("This copy of the site has no rooms")).toBeVisible();
    await expect(button(page, "Create a room")).toHaveCount(0);
    await page.getByRole("link", { name: "Play on one device" }).click();
    await playMove(page, "11-15");
  } finally {
    await host.stop();
  }
});
