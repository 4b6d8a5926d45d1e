// The benchmarks of tournaments on a server. Usage: node bench/tournaments/events.mjs SCENARIO
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { newToken } from "../../tests/server/support/client.mjs";
import {
  newSqliteFile,
  startMakhos,
  startPostgres,
  waitUntil,
} from "../../tests/server/support/processes.mjs";
import { boardsOf, roster } from "../../tests/server/support/tournaments.mjs";

const print = (value) => console.log(JSON.stringify(value));
const pick = (items) => items[Math.floor(Math.random() * items.length)];

/** As the page does it: the same request again, to any server, until one answers. */
async function send(urls, path, token, body) {
  const headers = {
    "idempotency-key": newToken(),
    ...(token && { authorization: `Bearer ${token}` }),
  };
  for (;;) {
    const init = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
    const reply = await fetch(`${pick(urls)}/api/v1${path}`, init)
      .then(async (response) => ({ status: response.status, body: await response.json() }))
      .catch(() => ({ status: 503 }));
    if (reply.status < 300) return reply.body;
    assert.equal(reply.status, 503, JSON.stringify(reply.body));
    await sleep(100);
  }
}

async function createEvent(urls, settings) {
  const { id, token } = await send(urls, "/tournaments", undefined, {
    ...settings,
    token: newToken(),
  });
  return {
    read: () => send(urls, `/tournaments/${id}`, token),
    act: (action) => send(urls, `/tournaments/${id}/actions`, token, action),
  };
}

/** Plays random moves to the end, and gives the last state. */
async function playRoom(urls, id, tokens, moved) {
  let room = await send(urls, `/rooms/${id}`);
  while (!room.result) {
    const move = { ply: room.moves.length + 1, move: pick(room.legal), seq: room.seq };
    const started = performance.now();
    room = await send(urls, `/rooms/${id}/moves`, tokens[room.turn], move);
    await moved(performance.now() - started);
  }
  return room;
}

/** Another game, on a thread of its own, so that reading a large reply here delays none of its moves. */
async function playBackgroundGames(urls) {
  for (;;) {
    const black = await send(urls, "/rooms", undefined, {});
    const red = await send(urls, `/rooms/${black.id}/join`, undefined, {});
    await playRoom(urls, black.id, { black: black.token, red: red.token }, (ms) => {
      parentPort.postMessage(ms);
      return sleep(5);
    });
  }
}

function summarize(times) {
  const at = (share) =>
    Math.round(times.sort((a, b) => a - b)[Math.ceil(times.length * share) - 1]);
  return { count: times.length, median: at(0.5), p99: at(0.99), max: at(1) };
}

async function pairing(players = 512) {
  const urls = [(await startMakhos(newSqliteFile())).url];
  const aside = new Worker(new URL(import.meta.url), { workerData: urls });
  let moves = [];
  aside.on("message", (ms) => moves.push(ms));
  const during = async (work) => {
    moves = [];
    await work();
    const count = moves.length;
    await waitUntil(() => moves.length > count);
    return moves;
  };
  await during(() => sleep(1000));
  print({ otherMovesWhenIdleMs: summarize(await during(() => sleep(3000))) });
  const event = await createEvent(urls, { rounds: 9, players: roster(players) });
  const [pairs, whilePairing, whileEntering] = [[], [], []];
  for (let round = 1; round <= 9; round++) {
    let boards;
    const pair = async () => {
      const started = performance.now();
      boards = boardsOf(await event.act({ type: "pair" }));
      pairs.push(Math.round(performance.now() - started));
    };
    const enter = async () => {
      for (const { board, black, red } of boards.filter(({ red }) => red)) {
        await event.act({
          type: "result",
          round,
          board,
          results: [pick([black, black, red, red, "draw"])],
        });
      }
    };
    whilePairing.push(...(await during(pair)));
    whileEntering.push(...(await during(enter)));
  }
  const online = await createEvent(urls, { venue: "online", wait: 3, players: roster(players) });
  const started = performance.now();
  const whileOpening = await during(() => online.act({ type: "pair" }));
  print({
    players,
    pairMs: pairs,
    otherMovesWhilePairingMs: summarize(whilePairing),
    otherMovesWhileEnteringMs: summarize(whileEntering),
  });
  print({
    pairAndOpenRoomsMs: Math.round(performance.now() - started),
    otherMovesMs: summarize(whileOpening),
  });
  const nobodyComes = () =>
    waitUntil(async () => boardsOf(await sleep(500).then(online.read)).every(({ over }) => over));
  print({ otherMovesWhileAllForfeitMs: summarize(await during(nobodyComes)) });
  await aside.terminate();
}

/** A Swiss of 128, with the kills spread over its moves. What the players saw must be what it records. */
async function runWithKills(servers, kill, count = 50) {
  const [players, rounds] = [128, 7];
  const urls = servers.map(({ url }) => url);
  const event = await createEvent(urls, {
    venue: "online",
    rounds,
    wait: 3600,
    players: roster(players),
  });
  const seen = [];
  let kills = 0;
  let killing;
  const killIfBehind = () => {
    if (
      killing ||
      kills >= (count * (seen.length + 1)) / ((rounds * players) / 2 - 16) ||
      kills === count
    )
      return;
    killing = sleep(Math.random() * 20)
      .then(() => kill(kills++))
      .then(() => {
        killing = undefined;
      });
  };
  for (let round = 1; round <= rounds; round++) {
    const pairing = event.act({ type: "pair" });
    killIfBehind();
    const state = await pairing;
    const queue = boardsOf(state).values();
    const play = async () => {
      for (const { board, black, red, room } of queue) {
        const { tokens } = state.you;
        const { result } = await playRoom(
          urls,
          room,
          { black: tokens[black], red: tokens[red] },
          killIfBehind,
        );
        seen.push({ round, board, results: [{ black, red, draw: "draw" }[result]] });
      }
    };
    await Promise.all(Array.from({ length: 16 }, play));
  }
  await killing;
  const { status, seq, standings, rounds: recorded } = await event.read();
  const wrong = seen.filter(
    ({ round, board, results }) =>
      `${recorded[round - 1].pairings[board - 1].results}` !== `${results}`,
  );
  const points = standings.reduce((sum, row) => sum + row.points, 0);
  const entered = seq - 1 - rounds;
  print({
    kills,
    status,
    games: seen.length,
    resultsInTheLog: entered,
    points,
    wrong: wrong.length,
  });
  assert.deepEqual(
    [kills, status, entered, points, wrong],
    [count, "finished", seen.length, seen.length, []],
  );
}

async function restart(servers, index) {
  await servers[index].stop("SIGKILL");
  servers[index] = await servers[index].again();
}

const report = (name, size, value, unit) => console.log([name, size, value, unit].join("\t"));

/** Returns an online event whose earlier rounds are played, with its open rooms. */
async function prepareOnlineRound(urls, playerCount, round) {
  const event = await createEvent(urls, { rounds: 9, wait: 3600, players: roster(playerCount) });
  for (let played = 1; played < round; played++) await enterRandomResults(event, played);
  await event.act({ type: "settings", settings: { venue: "online" } });
  const state = await event.act({ type: "pair" });
  const { tokens } = state.you;
  const rooms = boardsOf(state).map(({ room, black, red }) => ({
    id: room,
    black: tokens[black],
    red: tokens[red],
  }));
  for (const room of rooms) {
    await send(urls, `/rooms/${room.id}/moves`, room.black, { ply: 1, move: "11-15" });
    await send(urls, `/rooms/${room.id}/moves`, room.red, { ply: 2, move: "23-19" });
  }
  return { id: state.id, rooms };
}

async function enterRandomResults(event, round) {
  for (const { board, black, red } of boardsOf(await event.act({ type: "pair" })))
    await event.act({
      type: "result",
      round,
      board,
      results: [pick([black, red, black, red, "draw"])],
    });
}

/** Times the request that ends a game, with one event and with two that alternate. */
async function measureGameEnd(playerCount = 500, round = 5) {
  const urls = [(await startMakhos(newSqliteFile())).url];
  const events = [
    await prepareOnlineRound(urls, playerCount, round),
    await prepareOnlineRound(urls, playerCount, round),
  ];
  const resign = async ({ rooms }) => {
    const { id, red } = rooms.pop();
    const started = performance.now();
    await send(urls, `/rooms/${id}/actions`, red, { type: "resign" });
    return performance.now() - started;
  };
  for (const eventCount of [1, 2]) {
    const times = [];
    for (let index = 0; index < 100; index++) times.push(await resign(events[index % eventCount]));
    report("game-end-median", eventCount, times.sort((a, b) => a - b)[50].toFixed(2), "ms");
  }
  const path = `${urls[0]}/api/v1/tournaments/${events[1].id}`;
  const whole = await (await fetch(path)).text();
  report("whole-state", playerCount, whole.length, "bytes");
  const sizes = [];
  for (let { seq } = JSON.parse(whole); events[1].rooms.length; seq++) {
    await resign(events[1]);
    sizes.push((await (await fetch(`${path}/changes?after=${seq}`)).text()).length);
  }
  report("changes-median", playerCount, sizes.sort((a, b) => a - b)[sizes.length >> 1], "bytes");
  report("changes-max", playerCount, sizes.at(-1), "bytes");
}

const SCENARIOS = {
  "game-end": () => measureGameEnd(500, Number(process.argv[3] ?? 5)),
  pairing: () => pairing(Number(process.argv[3] ?? 512)),
  async kills() {
    const servers = [await startMakhos(newSqliteFile())];
    await runWithKills(servers, () => restart(servers, 0));
  },
  async "cluster-kills"() {
    const postgres = await startPostgres();
    const db = postgres.newDatabase();
    const servers = [await startMakhos(db), await startMakhos(db)];
    await runWithKills(servers, async (index) => {
      if (index % 5 < 4) return restart(servers, index % 2);
      await postgres.crash();
      await postgres.start();
    });
  },
};

if (!isMainThread) {
  await playBackgroundGames(workerData);
} else if (SCENARIOS[process.argv[2]]) {
  await SCENARIOS[process.argv[2]]();
} else {
  console.error(`Usage: node bench/tournaments/events.mjs ${Object.keys(SCENARIOS).join("|")}`);
  process.exitCode = 2;
}
