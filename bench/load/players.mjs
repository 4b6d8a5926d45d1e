// The benchmarks of players and ratings. Usage: node bench/load/players.mjs SCENARIO [postgres] [SIZE]
import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, get as httpGet } from "node:http";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { act, move, state } from "../../tests/server/support/client.mjs";
import {
  API,
  BLITZ,
  challenge,
  me,
  newPlayer,
  read,
  send,
} from "../../tests/server/support/players.mjs";
import {
  DATABASES,
  MAKHOS,
  run,
  sharedPostgres,
  sql,
  startMakhos,
  waitUntil,
} from "../../tests/server/support/processes.mjs";
import { childrenOf, percentiles, processorTime, show } from "./figures.mjs";

const [name, ...messages] = process.argv.slice(2);
const onPostgres = messages.includes("postgres");
const size = messages.map(Number).find(Boolean);

async function start(flags) {
  const db = await DATABASES[onPostgres ? "PostgreSQL" : "SQLite"]();
  const servers = [await startMakhos(db, { flags })];
  if (onPostgres && !flags) servers.push(await startMakhos(db));
  return { db, servers };
}

/** Gives a function for the processor milliseconds that the servers and the database use from now. */
async function processorWatch(servers) {
  const pids = servers.map((each) => each.pid);
  if (onPostgres) pids.push((await sharedPostgres()).pid());
  const total = () => pids.reduce((sum, pid) => sum + processorTime(pid), 0) / 1000;
  const before = total();
  return () => total() - before;
}

async function inBatches(count, make) {
  const made = [];
  while (made.length < count) {
    const length = Math.min(100, count - made.length);
    made.push(...(await Promise.all(Array.from({ length }, (_, at) => make(made.length + at)))));
  }
  return made;
}

/** About normal, 1500 give or take 300, and the same on every run. */
function strength(index) {
  const lots = [2, 3, 5].map((prime) => (index * Math.sqrt(prime)) % 1);
  return Math.round(600 + 600 * lots.reduce((sum, lot) => sum + lot));
}

/** Bare sockets, so that the client takes little of the machine. */
async function seekers(count = 2000) {
  const { db, servers } = await start();
  const players = await inBatches(count, () => newPlayer(servers[0]));
  for (let from = 0; from < count; from += 500) {
    const rows = players
      .slice(from, from + 500)
      .map(
        ({ id }, at) =>
          `('${id}', 0, ${strength(from + at)}000000000, 60000000000, 60000000, 50, ${Date.now()}, 1)`,
      );
    sql(db, `INSERT INTO ratings VALUES ${rows}`);
  }
  const waits = [];
  let started;
  let retries = 0;
  const body = JSON.stringify(BLITZ);
  const asks = await inBatches(count, async (index) => {
    const { port } = servers[index % servers.length];
    const head = `HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer ${players[index].token}\r\n`;
    const stream = connect(port, "127.0.0.1");
    stream.write(`GET ${API}/me/events ${head}\r\n`);
    await once(stream, "data");
    stream.on("data", function hear(notifications) {
      if (!notifications.includes('"playing":[{')) return;
      waits.push(performance.now() - started);
      stream.off("data", hear);
    });
    const asker = connect(port, "127.0.0.1").resume();
    asker.write(`GET /healthz ${head}\r\n`);
    await once(asker, "data");
    const ask = () =>
      asker.write(`POST ${API}/seeks ${head}Content-Length: ${body.length}\r\n\r\n${body}`);
    asker.on("data", (reply) => {
      if (!reply.includes("HTTP/1.1 503")) return;
      retries++;
      setTimeout(ask, 500);
    });
    return ask;
  });
  await sleep(1000);
  const spent = await processorWatch(servers);
  started = performance.now();
  for (const ask of asks) ask();
  await waitUntil(() => waits.length >= 0.99 * count);
  const processorMilliseconds = spent();
  await waitUntil(() => waits.length === count, 120);
  assert.equal(Number(sql(db, "SELECT count(*) FROM entities WHERE id NOT LIKE '%:%'")), count / 2);
  show({ seekers: count, pairedMilliseconds: percentiles(waits), retries, processorMilliseconds });
}

/** Seeks, moves and resigns for as long as it is told to, whatever fails. */
async function keepPlaying(servers, player, world) {
  while (world.playing) {
    const site = servers[Math.floor(Math.random() * servers.length)];
    try {
      const game = (await me(site, player)).playing[0];
      const seat = game && { id: game.room, token: player.token };
      const room = game && (await state(site, seat));
      if (!game) {
        await send(site, player, "/seeks", BLITZ);
      } else if (room.turn === game.side && room.moves.length >= 2 && Math.random() < 0.6) {
        if ((await act(site, seat, "resign")).status === 200) world.ended.add(seat.id);
      } else if (room.turn === game.side && !room.result) {
        await move(site, seat, room.moves.length + 1, room.legal[0]);
      }
    } catch {
      await sleep(50);
    }
  }
}

function auditRatings(db, acknowledged) {
  const lines = (query) => sql(db, query).split("\n");
  const logged = lines(`SELECT entity FROM events WHERE data LIKE '%"result":"%' AND seq > 3`);
  const rows = new Map(logged.map((room) => [room, 0]));
  const players = new Map();
  let brokenChains = 0;
  for (const line of lines(
    "SELECT player, room, rating, change FROM results WHERE rating > 0 ORDER BY ended",
  )) {
    const [player, room, rating, change] = line.split("|");
    const last = players.get(player) ?? { rating: 1500, games: 0 };
    brokenChains += rating - change !== last.rating;
    players.set(player, { rating: Number(rating), games: last.games + 1 });
    rows.set(room, rows.get(room) + 1);
  }
  const miscounted = lines("SELECT player, games FROM ratings")
    .map((line) => line.split("|"))
    .filter(([player, games]) => players.get(player).games !== Number(games));
  const ratings = () =>
    sql(db, "SELECT * FROM ratings ORDER BY 1; SELECT * FROM results ORDER BY 1, 2");
  const before = ratings();
  assert.equal(run(MAKHOS, "rebuild", "--db", db).status, 0);
  return {
    games: logged.length,
    faults: {
      lost: [...acknowledged].filter((room) => !rows.has(room)).length,
      notRatedOnce: [...rows.values()].filter((count) => count !== 2).length + miscounted.length,
      brokenChains,
      rebuildDiffers: Number(ratings() !== before),
    },
  };
}

async function kills(count = 100) {
  const { db, servers } = await start();
  const world = { playing: true, ended: new Set() };
  const players = await inBatches(60, () => newPlayer(servers[0]));
  const games = players.map((player) => keepPlaying(servers, player, world));
  for (let index = 0; index < count; index++) {
    const before = world.ended.size;
    await waitUntil(() => world.ended.size >= before + 10, 120);
    await sleep(Math.random() * 50);
    const at = index % (onPostgres ? 3 : 1);
    if (at < servers.length) {
      await servers[at].stop("SIGKILL");
      servers[at] = await servers[at].again();
    } else {
      await (await sharedPostgres()).crash();
      await (await sharedPostgres()).start();
    }
  }
  world.playing = false;
  await Promise.all(games);
  for (const server of servers) await server.stop();
  const audit = auditRatings(db, world.ended);
  show({ kills: count, ...audit });
  assert.ok(Object.values(audit.faults).every((errors) => errors === 0));
}

/** The rows that so many games over two years derive. One player is in a twentieth of them. */
function storeGames(db, count, busiest) {
  const people = count / 20;
  const series = (last) => `generate_series(1, ${last}) ${onPostgres ? "AS value" : ""}`;
  const code = (number, length) =>
    Array.from({ length }, (_, at) => `(${number} / ${8 ** at} % 8 + 2)`).join(" || ");
  const id = (number) =>
    `CASE WHEN ${number} = 1 THEN '${busiest}' ELSE 'AAAA' || ${code(number, 6)} END`;
  const [now, span] = [Date.now(), 730 * 86_400_000];
  const sides = [
    `CASE WHEN value % 20 = 0 THEN 1 ELSE value * 13 % ${people} + 1 END`,
    `value / 3 * 7 % ${people} + 1`,
  ];
  const results = (
    side,
  ) => `INSERT INTO results SELECT ${id(`seat_${side}`)}, ended, 'A' || ${code("value", 7)}, 1, ${side}, ${id(`seat_${1 - side}`)},
    '${JSON.stringify(BLITZ)}', value % 2, 'black', 'resignation', 60, 1500, 8 FROM played;`;
  const steps = [
    `CREATE TABLE played AS SELECT value, ${sides[0]} AS seat_0, ${sides[1]} AS seat_1,
       ${now - span} + value * CAST(${Math.floor(span / count)} AS bigint) AS ended
       FROM ${series(count)};
     DELETE FROM played WHERE seat_0 = seat_1;
     INSERT INTO players SELECT ${id("value")}, 10110, value, 0, 0, 0, 0
       FROM ${series(people)} WHERE value > 1`,
    results(0),
    results(1),
    `INSERT INTO rating_days SELECT player, rules, ended / 86400000, max(ended), 1500
       FROM results GROUP BY 1, 2, 3`,
    `INSERT INTO ratings SELECT player, rules, (900 + max(rated_at) % 1201) * 1000000000,
       60000000000, 60000000, count(*), max(rated_at), 1 FROM rating_days GROUP BY 1, 2`,
    onPostgres ? "VACUUM ANALYZE" : "DROP TABLE played",
  ];
  const haste = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;";
  for (const step of steps) sql(db, onPostgres ? step : haste + step);
}

async function million(count = 1_000_000) {
  const { db, servers } = await start([]);
  const busiest = await newPlayer(servers[0]);
  await servers[0].stop();
  storeGames(db, count, busiest.id);
  const site = await servers[0].again();
  const options = {
    agent: new Agent({ keepAlive: true }),
    headers: { authorization: `Bearer ${busiest.token}` },
  };
  async function time(paths) {
    const started = performance.now();
    for (const path of paths) {
      const [response] = await once(httpGet(site.url + API + path, options), "response");
      assert.equal(response.statusCode, 200);
      await response.toArray();
    }
    return performance.now() - started;
  }
  const page = (id) => ["", "/games", "/ratings"].map((part) => `/players/${id}${part}`);
  const others = sql(db, "SELECT id FROM players ORDER BY picture * 7919 % 1009 LIMIT 200").split(
    "\n",
  );
  assert.equal((await read(site, "/leaderboard")).players.length, 50);
  show({ games: Number(sql(db, "SELECT count(*) / 2 FROM results")) });
  for (const [what, paths] of Object.entries({
    page,
    busiestPage: () => page(busiest.id),
    leaderboard: () => ["/leaderboard?rules=thai"],
  })) {
    const times = [];
    const spent = await processorWatch([site]);
    for (const id of others) times.push(await time(paths(id)));
    show({ what, milliseconds: percentiles(times), processorMilliseconds: spent() / times.length });
  }
}

/** A bot of the top level against opponents who move at once. */
async function bots(seconds = 120) {
  const {
    servers: [site],
  } = await start(["--bots", "12", "--bot-cpu", "20"]);
  const bot = await waitUntil(async () => (await read(site, "/lobby")).bots[0]);
  const own = () => processorTime(childrenOf(site.pid)[0]);
  const [before, end] = [own(), performance.now() + seconds * 1000];
  let moves = 0;
  await inBatches(4, async () => {
    const player = await newPlayer(site);
    while (performance.now() < end) {
      const game = (await me(site, player)).playing[0];
      const seat = game && { id: game.room, token: player.token };
      const room = game && (await state(site, seat));
      if (!game) await challenge(site, player, { to: bot.id });
      else if (room.turn === game.side)
        moves += (await move(site, seat, room.moves.length + 1, room.legal[0])).status === 200;
      await sleep(200);
    }
  });
  show({
    allowedPercent: 20,
    usedPercent: Math.round((own() - before) / seconds / 1000) / 10,
    moves,
  });
}

const SCENARIOS = { seekers, kills, million, bots };
if (SCENARIOS[name]) {
  await SCENARIOS[name](size);
  process.exit();
} else {
  console.error(
    `Usage: node bench/load/players.mjs ${Object.keys(SCENARIOS).join("|")} [postgres] [SIZE]`,
  );
  process.exitCode = 2;
}
