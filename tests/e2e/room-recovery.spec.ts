import { startMakhos as serve, startPostgres, startProxy } from "../server/support/processes.mjs";
import {
  api,
  button,
  createRoom,
  joinRoom,
  playerCard,
  setHidden,
  startGame,
  status,
  test,
} from "./support/rooms";
import { startMakhos } from "./support/servers";
import { expect, expectAccessible, pieces, playMove, ready, visit } from "./support/site";

function movesOf(game) {
  return expect.poll(async () => (await game.room()).moves);
}

/** Lets the server hear a request, and loses its reply. */
function loseReplies(page, url: string, times: number) {
  return page.route(url, (route) => route.fetch().then(() => route.abort()), { times });
}

test("a move made with no network shows at once, and arrives when the network does", async ({
  page,
  context,
  site,
}) => {
  const game = await startGame(page, site.url);
  await context.setOffline(true);
  await playMove(page, "11-15");
  await expect(status(page)).toContainText("Reconnecting…Your move is kept");
  expect(await pieces(page)).toHaveProperty("15", "black-man");
  expect((await game.room()).moves).toEqual([]);
  await expectAccessible(page);
  await context.setOffline(false);
  await movesOf(game).toEqual(["11-15"]);
  await game.redPlays(2, "22-18");
  await expect(status(page)).toHaveText("Your turnYou must capture.");
});

test("a move outlives a 503 and a reload, and a lost reply doubles nothing", async ({
  page,
  site,
}) => {
  const game = await startGame(page, site.url);
  const unavailable = { status: 503, json: { error: { code: "unavailable", message: "" } } };
  await page.route("**/moves", (route) => route.fulfill(unavailable));
  await playMove(page, "11-15");
  await expect(status(page)).toContainText("Reconnecting…");
  await page.reload();
  await expect(status(page)).toContainText("Your move is kept");
  expect(await pieces(page)).toHaveProperty("15", "black-man");
  await page.unrouteAll();
  await movesOf(game).toEqual(["11-15"]);

  const { seq } = await game.room();
  await loseReplies(page, "**/actions", 1);
  const repeated = page.waitForResponse("**/actions");
  await button(page, "Chat").click();
  await page.getByRole("button", { name: "Hello!" }).click();
  expect((await (await repeated).json()).seq).toBe(seq + 1);
});

test("a move that the game has overtaken is taken off the board", async ({ page, site }) => {
  const game = await startGame(page, site.url);
  await page.route("**/moves", (route) => route.abort());
  await playMove(page, "11-15");
  await game.redActs("resign");
  await page.unrouteAll();
  await expect(status(page)).toContainText("Red resigned.");
  expect(await pieces(page)).toHaveProperty("11", "black-man");
});

test("a killed server comes back to the same position and clocks", async ({ page }) => {
  let server = await startMakhos();
  try {
    const game = await startGame(page, server.url, { clock: { seconds: 600, increment: 300 } });
    await playMove(page, "11-15");
    await movesOf(game).toHaveLength(1);
    await game.redPlays(2, "24-20");
    await expect(status(page)).toHaveText("Your turn");
    await server.stop("SIGKILL");
    await expect(status(page)).toContainText("Reconnecting…");
    await playMove(page, "8-11");
    server = await server.again();
    await movesOf(game).toEqual(["11-15", "24-20", "8-11"]);
    await game.redPlays(4, "28-24");
    await expect(status(page)).toHaveText("Your turn");
    await expect(page.getByRole("timer", { name: "Red’s time" })).toHaveText(/^1[45]:/);
    expect(await pieces(page)).toMatchObject({ 11: "black-man", 24: "red-man" });
  } finally {
    await server.stop();
  }
});

test("behind a proxy a game outlasts a server, and waits out PostgreSQL", async ({ newPerson }) => {
  const postgres = await startPostgres();
  const db = postgres.newDatabase();
  const servers = [await serve(db), await serve(db)];
  const proxy = await startProxy(servers);
  try {
    const page = await newPerson({ ignoreHTTPSErrors: true });
    const game = await startGame(page, servers[1].url, {}, proxy.url);
    await servers[0].stop("SIGKILL");
    await playMove(page, "11-15");
    await movesOf(game).toHaveLength(1);
    await game.redPlays(2, "24-20");
    await expect(status(page)).toHaveText("Your turn");
    await postgres.crash();
    await expect(status(page)).toContainText("Reconnecting…");
    await playMove(page, "8-11");
    await expect(status(page)).toContainText("Your move is kept");
    await postgres.start();
    await expect(status(page)).toContainText("Your friend is away");
    await movesOf(game).toEqual(["11-15", "24-20", "8-11"]);
  } finally {
    for (const program of [proxy, ...servers]) await program.stop();
    await postgres.crash();
  }
});

test("lost replies to create and join make one room and lose no seat", async ({
  page,
  newPerson,
  site,
}) => {
  await visit(page, "/friend");
  const made = [];
  await page.route("**/api/v1/rooms", async (route) => {
    const response = await route.fetch();
    await (made.push((await response.json()).id) === 1
      ? route.abort()
      : route.fulfill({ response }));
  });
  const id = await createRoom(page);
  expect(made).toEqual([id, id]);

  const friend = await newPerson();
  await visit(friend, `/r/${id}`);
  await loseReplies(friend, "**/join", 3);
  await joinRoom(friend, "Bee");
  await expect(playerCard(friend, "red")).toContainText("BeeYou");
  await expect.poll(async () => (await api(site.url, `/${id}`)).players.red.present).toBe(true);
});

test("a hidden tab signals the friend's arrival and its turn, and catches up when shown", async ({
  page,
  site,
}) => {
  await visit(page, "/friend");
  await page.getByText("Options").click();
  await page.getByLabel("Red", { exact: true }).check();
  await page.getByLabel("Timed").check();
  const id = await createRoom(page);
  const present = () =>
    expect.poll(async () => (await api(site.url, `/${id}`)).players.red.present);
  await present().toBe(true);
  await setHidden(page, true);
  await present().toBe(false);

  const { token } = await api(site.url, `/${id}/join`, { name: "Bee" });
  await expect(page).toHaveTitle(/^🔔 Bee has joined/);
  await setHidden(page, false);
  await expect(page).toHaveTitle(/^Room /);
  await setHidden(page, true);
  await api(site.url, `/${id}/moves`, { ply: 1, move: "11-15" }, token);
  await api(site.url, `/${id}/actions`, { type: "say", phrase: "hello" }, token);
  await expect(page).toHaveTitle(/^🔔 Your turn/);
  await setHidden(page, false);
  await present().toBe(true);
  await expect(page.getByRole("log")).toContainText("Bee: 👋 Hello!");
  expect(await pieces(page)).toHaveProperty("15", "black-man");
});

test("a private link moves a seat to another browser, and never replaces one", async ({
  page,
  newPerson,
  site,
}) => {
  const game = await startGame(page, site.url);
  await button(page, "Share").click();
  await page.getByText("Move my seat to another browser").click();
  await expectAccessible(page);
  const link = await page.getByLabel("Private link to your seat").inputValue();

  const other = await newPerson();
  await visit(other, link.slice(0, -1));
  await expect(other.getByText("That seat link is not right")).toBeVisible();
  await visit(other, link);
  await playMove(other, "11-15");
  expect(other.url()).toBe(`${site.url}/r/${game.id}`);
  await movesOf(game).toEqual(["11-15"]);

  await other.goto(`/r/${game.id}#seat=${game.redToken}`);
  await expect(other.getByText("already holds a seat in this room")).toBeVisible();
  await other.reload();
  await ready(other);
  await expect(playerCard(other, "black")).toContainText("AnnYou");
});
