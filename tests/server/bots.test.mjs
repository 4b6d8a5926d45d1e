// `makhos bot`, the bots that a host offers, and the limits on each address.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { act, move, newToken, ok, post, rejected, watch } from "./support/client.mjs";
import { API, BLITZ, challenge, me, newPlayer, read, seek, send } from "./support/players.mjs";
import { MAKHOS, newSqliteFile, startMakhos, waitUntil } from "./support/processes.mjs";

const botsOn = (site, count) =>
  waitUntil(async () => {
    const { bots } = await read(site, "/lobby");
    return bots.length === count && bots;
  });

async function answered(site, person, bot, terms) {
  const { id } = await challenge(site, person, { to: bot.id, side: "red", ...terms });
  return waitUntil(async () => {
    const now = await read(site, `/challenges/${id}`);
    return now.status !== "waiting" && now;
  });
}

/** Plays the first legal move until the game ends or has so many plies. */
async function playOn(site, seat, plies) {
  const stream = await watch(site, seat);
  for (let seq = 0; ; ) {
    const room = await stream.sees((now) => now.seq >= seq && (now.result || now.turn === now.you));
    if (room.result || room.moves.length >= plies) {
      stream.close();
      return room;
    }
    ({ seq } = await ok(move(site, seat, room.moves.length + 1, room.legal[0])));
  }
}

test("a host's bots play whole games and rematches, and are the same after a restart", async () => {
  let site = await startMakhos(newSqliteFile(), { flags: ["--bots", "1,4", "--bot-cpu", "100"] });
  const bots = await botsOn(site, 2);
  assert.deepEqual(bots.map((each) => each.level).sort(), [1, 4]);
  assert.equal((await read(site, "/lobby")).people, 0);
  const bot = bots.find((each) => each.level === 4);
  const person = await newPlayer(site);
  assert.equal((await answered(site, person, bot, { clock: { days: 1 } })).status, "declined");
  const seat = { id: (await answered(site, person, bot)).room, token: person.token };
  await playOn(site, seat, 4);
  await site.stop("SIGKILL");
  site = await site.again();
  assert.ok((await playOn(site, seat, Number.POSITIVE_INFINITY)).result);
  assert.equal((await read(site, `/players/${bot.id}`)).ratings.american.games, 1);
  await ok(act(site, seat, "offer-rematch"));
  await waitUntil(async () => (await me(site, person)).playing.length);
  assert.equal((await playOn(site, seat, 2)).game, 2);
  assert.equal(await site.stop(), 0);
});

test("a new site offers marked bots with no flag", async () => {
  const site = await startMakhos(newSqliteFile(), { hasDefaultBots: true });
  const bots = (await botsOn(site, 3)).map(({ bot, level }) => `${bot} ${level}`);
  assert.deepEqual(bots.sort(), ["true 1", "true 4", "true 8"]);
  assert.equal(await site.stop(), 0);
});

test("makhos bot plays as a Hub engine, and says why it cannot", async (t) => {
  const site = await startMakhos(newSqliteFile());
  const person = await newPlayer(site);
  const env = (token) => ({
    env: { ...process.env, MAKHOS_TOKEN: token, no_proxy: "*" },
    encoding: "utf8",
  });
  const messages = ["bot", "--server", site.url];
  for (const [token, more, status, message] of [
    ["", [], 2, /set MAKHOS_TOKEN/],
    [person.token, [], 1, /a bot needs a token of its own/],
    [newToken(), [], 1, /add --new/],
    [newToken(), ["--new", "--engine", "false"], 1, /the engine /],
  ]) {
    const result = spawnSync(MAKHOS, [...messages, ...more], env(token));
    assert.equal(result.status, status);
    assert.match(result.stderr, message);
  }
  const bot = await newPlayer(site, { bot: true });
  const program = spawn(
    MAKHOS,
    [...messages, "--engine", `${process.env.MAKHOS_EXE ?? MAKHOS} hub`, "--time", "5"],
    env(bot.token),
  );
  t.after(() => program.kill("SIGKILL"));
  for (const rules of ["american", "thai"]) {
    const seat = { id: (await answered(site, person, bot, { rules })).room, token: person.token };
    assert.equal((await playOn(site, seat, 6)).result, null);
    await ok(act(site, seat, "resign"));
  }
  program.kill("SIGINT");
  assert.deepEqual(await once(program, "exit"), [0, null]);
  await site.stop();
});

test("makhos bot reconnects when its connections go silent, and moves", async (t) => {
  const site = await startMakhos(newSqliteFile());
  const sockets = [];
  const relay = createServer((client) => {
    const upstream = connect(site.port, "127.0.0.1");
    client.pipe(upstream).pipe(client);
    for (const socket of [client, upstream]) sockets.push(socket.on("error", () => {}));
  });
  await once(relay.listen(0, "127.0.0.1").unref(), "listening");
  const [person, bot] = [await newPlayer(site), await newPlayer(site, { bot: true })];
  const url = `http://127.0.0.1:${relay.address().port}`;
  const program = spawn(MAKHOS, ["bot", "--server", url, "--level", "1"], {
    env: { ...process.env, MAKHOS_TOKEN: bot.token, no_proxy: "*" },
  });
  t.after(() => {
    program.kill("SIGKILL");
    for (const socket of sockets) socket.destroy();
  });
  const seat = { id: (await answered(site, person, bot)).room, token: person.token };
  const room = await playOn(site, seat, 3);
  for (const socket of sockets) socket.unpipe().resume();
  await ok(move(site, seat, 4, room.legal[0]));
  await waitUntil(async () => (await read(site, `/rooms/${seat.id}`)).moves.length === 5);
  await site.stop();
});

test("a class of 60 behind one address gets through, and a flood does not", async () => {
  const site = await startMakhos(newSqliteFile(), { limits: "on" });
  const pupils = await Promise.all(Array.from({ length: 60 }, () => newPlayer(site)));
  await Promise.all(pupils.map((each) => challenge(site, each, { open: true })));
  await Promise.all(pupils.map((each) => seek(site, each)));
  assert.equal((await read(site, "/lobby")).people, 60);
  for (const [code, ask] of [
    ["too-many-players", () => post(site, `${API}/players`)],
    ["too-many-seeks", () => send(site, pupils[0], "/seeks", BLITZ)],
    ["too-many-challenges", () => send(site, pupils[0], "/challenges", BLITZ)],
  ]) {
    const rejection = await waitUntil(async () =>
      (await Promise.all(Array.from({ length: 50 }, ask))).find((each) => each.status === 429),
    );
    assert.match(await rejected(rejection, 429, code), /from this address/);
    assert.ok(rejection.headers["retry-after"] >= 1);
  }
  await site.stop();
});
