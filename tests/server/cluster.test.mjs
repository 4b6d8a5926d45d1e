// Two servers on one PostgreSQL, directly and behind nginx with the documented configuration.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { request } from "node:https";
import { after, before, test } from "node:test";
import {
  act,
  create,
  get,
  healthy,
  join,
  move,
  newToken,
  ok,
  post,
  ROOMS,
  rejected,
  startGame,
  state,
  watch,
} from "./support/client.mjs";
import { backdateHeartbeat } from "./support/clock.mjs";
import {
  advanceClock,
  sql,
  startMakhos,
  startPostgres,
  startProxy,
  waitUntil,
} from "./support/processes.mjs";

const OPENING = ["11-15", "22-18"];

let postgres;
let db;
let servers;
let proxy;

before(async () => {
  postgres = await startPostgres();
  db = postgres.newDatabase();
  const options = { flags: ["--trusted-proxy", "127.0.0.1"], limits: "on" };
  servers = await Promise.all([startMakhos(db, options), startMakhos(db, options)]);
  proxy = await startProxy(servers);
});
after(() => Promise.all([proxy, ...servers].map((each) => each.stop())));

test("servers that start together migrate once", () => {
  const counts = "SELECT (SELECT count(*) FROM schema_versions), (SELECT count(*) FROM heartbeat)";
  assert.equal(sql(db, counts), "1|1");
});

test("moves, clocks, takebacks and presence cross between servers", async () => {
  const [east, west] = servers;
  const { black, red } = await startGame(east, { clock: { seconds: 600, increment: 30 } }, OPENING);
  const [here, there] = [await watch(east, black), await watch(west, red)];
  await here.sees((room) => room.players.red.present);
  await there.sees((room) => room.players.black.present);
  await ok(move(east, black, 3, "15x22"));
  // With no wait for the notice: a server that is behind must catch up rather than refuse.
  await ok(move(west, red, 4, "25x18"));
  assert.ok((await here.sees((room) => room.moves.length === 4)).clock.red > 600_000);
  await ok(act(east, black, "offer-takeback"));
  await ok(act(west, red, "accept-takeback"));
  const { clock } = await here.sees((room) => room.moves.length === 2);
  assert.deepEqual([clock.red, clock.running, clock.black <= 600_000], [600_000, "black", true]);
  advanceClock(db, 121);
  for (const server of servers)
    await waitUntil(async () => (await state(server, red)).clock.black < 480_000);
  await rejected(act(west, red, "claim"), 409, "cannot-claim");
  here.close();
  await there.sees((room) => !room.players.black.present && room.claimIn > 0);
  advanceClock(db, 600);
  await there.sees((room) => room.reason === "time");
  assert.equal(there.events.filter(({ type }) => type === "timeout").length, 1);
  there.close();
});

test("conflicting requests sent to both at once leave exactly one winner", async () => {
  const both = async (send) => (await Promise.all(servers.map(send))).map(({ status }) => status);
  for (let round = 0; round < 10; round++) {
    const asked = { token: newToken() };
    const [black, again] = await Promise.all(servers.map((site) => create(site, asked)));
    assert.deepEqual(again, black);
    assert.deepEqual((await both((site) => join(site, black))).sort(), [200, 409]);
    const moves = ["11-15", "9-13"];
    const statuses = await both((site, index) => move(site, black, 1, moves[index]));
    assert.deepEqual([...statuses].sort(), [200, 409]);
    assert.deepEqual(await both((site) => act(site, black, "resign", { key: "k" })), [200, 200]);
    for (const site of servers) {
      const room = await state(site, black);
      assert.deepEqual([room.moves, room.seq], [[moves[statuses.indexOf(200)]], 4]);
    }
  }
});

test("the proxy passes streams and the origin, and hides the metrics", async () => {
  const { black, red } = await startGame(proxy);
  const stream = await watch(proxy, red);
  await ok(move(proxy, black, 1, "11-15"));
  await stream.sees((room) => room.moves.length === 1);
  stream.close();
  const headers = { host: "makhos.example.org" };
  const host = await ok(get(proxy, "/host.json", { headers }));
  assert.deepEqual([host.origin, host.reach], ["https://makhos.example.org", "network"]);
  for (const path of ["/metrics/", "//x/metrics", "//metrics", "/%6detrics", "/x/../metrics"]) {
    const reply = await get({ ...proxy, headers }, path);
    assert.doesNotMatch(reply.bytes.toString(), /makhos_/, path);
  }
});

test("the proxy never sends a POST twice", async (t) => {
  let received = 0;
  const dying = createServer(({ socket }) => {
    received++;
    socket.destroy();
  });
  await once(dying.listen(0, "127.0.0.1"), "listening");
  const { url, ca, stop } = await startProxy([dying.address(), dying.address()]);
  t.after(() => Promise.all([stop(), dying.close()]));
  const options = { method: "POST", agent: false, ca, servername: "makhos.example.org" };
  const [response] = await once(request(url + ROOMS, options).end(), "response");
  assert.deepEqual([response.resume().statusCode, received], [502, 1]);
});

test("a game goes on through the proxy when either server is killed", async () => {
  const game = await startGame(proxy, { clock: { seconds: 600 } }, OPENING);
  let room = await state(proxy, game);
  for (const index of [0, 1]) {
    const cut = await watch(servers[index], game.red);
    await waitUntil(async () => (await state(servers[1 - index], game)).players.red.present);
    await servers[index].stop("SIGKILL");
    await waitUntil(() => cut.closed);
    // nginx passes over a server for two seconds after it failed.
    await waitUntil(() =>
      get(proxy, "/healthz").then(
        ({ status }) => status === 200,
        () => false,
      ),
    );
    const stream = await watch(proxy, game.black, { after: room.seq });
    for (let count = 0; count < 4; count++) {
      room = await ok(move(proxy, game[room.turn], room.moves.length + 1, room.legal[0]));
    }
    await stream.sees((seen) => seen.seq === room.seq);
    assert.deepEqual(
      stream.events.map((event) => event.move),
      room.moves.slice(-4),
    );
    if (index === 0) await stream.sees((seen) => !seen.players.red.present);
    stream.close();
    servers[index] = await servers[index].again();
  }
});

test("a connection to PostgreSQL that hangs is given up and replaced", async () => {
  const { black } = await startGame(proxy);
  const backends = sql(db, "SELECT pid FROM pg_stat_activity WHERE application_name = 'makhos'");
  const signal = (name) => backends.split("\n").map((pid) => process.kill(Number(pid), name));
  const send = (site) => move(site, black, 1, "11-15");
  signal("SIGSTOP");
  try {
    await Promise.all(
      servers.map((site) => waitUntil(() => site.output.includes("does not answer"))),
    );
  } finally {
    signal("SIGCONT");
  }
  await waitUntil(async () => (await send(proxy)).status === 200);
  assert.equal((await state(proxy, black)).seq, 3);
});

test("while PostgreSQL is down moves get 503; then all recover with nothing lost", async () => {
  const { id, black, red } = await startGame(proxy, { clock: { seconds: 600 } }, OPENING);
  const streams = [await watch(servers[0], red), await watch(servers[1], black)];
  await postgres.crash();

  for (const site of [proxy, ...servers]) {
    await rejected(move(site, black, 3, "15x22", { key: "k" }), 503, "unavailable");
    await rejected(post(site, ROOMS), 503, "unavailable");
    await rejected(get(site, `${ROOMS}/${id}`), 503, "unavailable");
  }
  for (const stream of streams) await stream.sees((room) => room.paused);
  await rejected(get(proxy, "/healthz"), 503, "unavailable");
  // With the servers frozen, an hour is added to the outage before any of them can commit.
  for (const server of servers) server.signal("SIGSTOP");
  await postgres.start();
  backdateHeartbeat(db, 3_600_000);
  for (const server of servers) server.signal("SIGCONT");
  await Promise.all(servers.map(healthy));
  const room = await ok(move(proxy, black, 3, "15x22", { key: "k" }));
  assert.deepEqual(room.moves, [...OPENING, "15x22"]);
  assert.ok(room.result === null && room.clock.black > 0);
  for (const stream of streams) {
    await stream.sees(
      ({ seq, paused, players }) =>
        seq === 5 && !paused && players.red.present && players.black.present,
    );
    stream.close();
  }
});
