// A room's pages show nothing false, and lose nothing that was said or won.

import { newSqliteFile, startMakhos as serve } from "../server/support/processes.mjs";
import {
  api,
  button,
  confirm,
  createRoom,
  downloaded,
  joinRoom,
  playerCard,
  setHidden,
  startGame,
  status,
  stored,
  test,
} from "./support/rooms";
import { startFaultyNetwork, startMakhos } from "./support/servers";
import { expect, PHONE, pieces, playMove, square, tapTwice, visit } from "./support/site";
import { switchToNewProfile } from "./support/storage";

test.use(PHONE);

const DATED = { Date: expect.stringMatching(/^20\d\d\.\d\d\.\d\d$/) };

async function tagsUnderReview(page) {
  await page.waitForURL(/\/review/);
  await button(page, "Share").tap();
  const pdn = await downloaded(page, /^Download/);
  await button(page, "Close").tap();
  return Object.fromEntries([...pdn.matchAll(/\[(\w+) "(.*)"\]/g)].map((tag) => tag.slice(1)));
}

test("offers ask first and can be withdrawn, and phrases and rematches are not missed", async ({
  page,
  site,
}) => {
  const game = await startGame(page, site.url);
  const offers = () => expect.poll(async () => (await game.room()).offers);
  await button(page, "Chat").tap();
  await tapTwice(page.getByRole("button", { name: "Good game!" }));
  await expect(playerCard(page, "black").locator(".bubble")).toContainText("Good game!");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await tapTwice(button(page, "Offer draw"));
  await button(page, "Cancel").tap();
  await offers().toMatchObject({ draw: null });
  await confirm(page, "Offer draw");
  await expect(status(page)).toContainText("Your draw offer stands.");
  await button(page, "Withdraw").tap();
  await offers().toMatchObject({ draw: null });

  const bubble = playerCard(page, "red").locator(".bubble");
  await page.goto("about:blank");
  await game.redActs("say", "oops");
  await visit(page, `/r/${game.id}`);
  await page.locator(".stepper").evaluate((last) => last.scrollIntoView());
  await expect(bubble).toContainText("Oops!");
  await expect(bubble).toBeInViewport({ ratio: 1 });

  await playMove(page, "11-15", "tap");
  await expect.poll(async () => (await game.room()).moves).toHaveLength(1);
  await game.redActs("resign");
  await game.redActs("offer-rematch");
  await expect(status(page)).toHaveText("You win!Your friend wants a rematch");
  await button(page, "No, thanks").tap();
  for (let asked = 0; asked < 3; asked++) {
    await button(page, "Rematch").tap();
    await expect(status(page)).toContainText("You have asked for a rematch.");
    await game.redActs("decline-rematch");
    await expect(status(page)).toHaveText("You win!No rematch this time.");
  }
  await button(page, "Rematch").tap();
  await expect(page.getByText("You have asked three times.")).toBeVisible();

  await game.redActs("offer-rematch");
  await button(page, "Play again").tap();
  await expect(playerCard(page, "red")).toContainText("Ann");
  await game.redPlays(1, "9-13");
  await game.redActs("resign");
  await button(page, "Rematch").tap();
  await page.getByRole("link", { name: "Review", exact: true }).tap();
  await expect(page.locator(".game-watcher")).toHaveText("Waiting…");
  expect(await tagsUnderReview(page)).toMatchObject({ ...DATED, Black: "Bee", Result: "0-1" });
  await game.redActs("accept-rematch");
  await expect(status(page)).toHaveText("Your turnThe sides have swapped.");

  await page.getByRole("link", { name: "Review game 1" }).tap();
  const tags = { ...DATED, Black: "Ann", White: "Bee", Result: "1-0" };
  expect(await tagsUnderReview(page)).toMatchObject(tags);
  // A teacher or a spectator has only the link.
  await switchToNewProfile(page);
  await page.goto(`/r/${game.id}?game=1`);
  expect(await tagsUnderReview(page)).toMatchObject(tags);
});

test("a phrase waits for a hidden tab, and a dead connection is noticed in 5 s", async ({
  page,
  site,
}) => {
  const network = await startFaultyNetwork(site.url);
  try {
    await page.clock.install();
    const game = await startGame(page, site.url, { clock: { seconds: 600 } }, network.url);
    await game.redActs("say", "hello");
    await expect(page.locator(".bubble")).toContainText("Hello!");
    await setHidden(page, true);
    await page.clock.runFor(9000);
    await setHidden(page, false);
    await expect(page.locator(".bubble")).toContainText("Hello!");

    await playMove(page, "11-15", "tap");
    await expect.poll(async () => (await game.room()).moves).toHaveLength(1);
    await game.redPlays(2, "24-20");
    await playMove(page, "8-11", "tap");
    await expect(status(page)).toContainText("Your friend is away");
    await page.clock.pauseAt((await page.evaluate("Date.now()")) + 1000);
    network.dead = true;
    await game.redPlays(4, "28-24");
    await page.clock.runFor(5000);
    await expect(status(page)).toHaveText("Reconnecting…The clocks may be running.");
    const theirClock = page.getByRole("timer", { name: "Red’s time" });
    const stopped = await theirClock.textContent();
    await page.clock.runFor(3000);
    await expect(theirClock).toHaveText(stopped);
    network.dead = false;
    await page.clock.resume();
    await expect(status(page)).toHaveText("Your turn");
  } finally {
    network.stop();
  }
});

test("a class is made once, outlasts the wrong database, and its teacher can free a seat", async ({
  page,
  newPerson,
}) => {
  let server = await startMakhos();
  const { db, port, url } = server;
  const serveFrom = async (file: string) => {
    await server.stop();
    server = await serve(file, { port });
  };
  try {
    await visit(page, `${url}/teach?view=rooms`);
    await page.getByLabel("How many rooms").selectOption("2");
    await tapTwice(button(page, "Create the rooms"));
    await expect(page.locator(".code-cards .qr")).toHaveCount(2);
    const classes = await stored(page, "classes");
    expect(classes).toHaveLength(1);
    const pupil = await newPerson();
    await visit(pupil, `${url}/r/${classes[0].rooms[0]}`);
    await joinRoom(pupil, "Ann");
    await expect(pupil.getByText("The game starts when they join.")).toBeVisible();

    await serveFrom(newSqliteFile());
    await page.reload();
    await visit(pupil, `${url}/friend`);
    const row = page.locator("tbody tr").first();
    const myRoom = pupil.getByRole("region", { name: "My rooms" }).getByRole("link");
    await expect(row).toContainText("Not on the server now");
    await expect(myRoom).toContainText("no such room now");
    await serveFrom(db);
    await expect(async () => {
      for (const each of [page, pupil]) await setHidden(each, false);
      expect(await row.textContent()).toContain("Ann");
      expect(await myRoom.textContent()).toContain("Waiting");
    }).toPass();

    await myRoom.click();
    await expect(pupil.getByText("The game starts when they join.")).toBeVisible();
    await row.getByRole("button", { name: /Ann/ }).tap();
    await button(page, "Free the seat").tap();
    await expect(pupil.getByText("Your seat was freed")).toBeVisible();
    await joinRoom(pupil, "Bee");
    await expect
      .poll(async () => (await api(url, `/${classes[0].rooms[0]}`)).players.black?.name)
      .toBe("Bee");
  } finally {
    await server.stop();
  }
});

test("a ballot is played with both colors, with premoves and automatic captures", async ({
  page,
  site,
}) => {
  await visit(page, "/friend");
  await button(page, "Settings").tap();
  await page.getByLabel("play my only capture").check();
  await button(page, "Close").tap();
  await page.getByText("Options").tap();
  await button(page, "Draw one").tap();
  const ballot = page.getByLabel("Three-move opening");
  await expect(ballot).not.toHaveValue("0");
  await ballot.selectOption({ label: await ballot.getByText("11-15 23-19 8-11").textContent() });
  await page.getByLabel("Per move").check();
  const id = await createRoom(page);
  await expect(page.locator(".room-terms")).toContainText(/11-15 23-19 8-11.*2\smin a move/);
  const { token } = await api(site.url, `/${id}/join`, {});
  const moves = () => expect.poll(async () => (await api(site.url, `/${id}`)).moves.join(" "));
  const friendPlays = (ply, move) => api(site.url, `/${id}/moves`, { ply, move }, token);

  for (const number of [9, 14]) await square(page, number).tap();
  await friendPlays(1, "22-17");
  await moves().toBe("22-17 9-14");
  // This one is illegal when its turn comes, since a capture is due.
  for (const number of [5, 9]) await square(page, number).tap();
  await friendPlays(3, "24-20");
  await moves().toBe("22-17 9-14 24-20 15x24");

  await api(site.url, `/${id}/actions`, { type: "resign" }, token);
  await button(page, "Play the other side").tap();
  await api(site.url, `/${id}/actions`, { type: "offer-rematch" }, token);
  await expect(status(page)).toHaveText("Your turnThe sides have swapped.");
  expect(await pieces(page)).toMatchObject({ 11: "black-man", 15: "black-man", 19: "red-man" });
  await expect(playerCard(page, "red")).toContainText("You");
});
