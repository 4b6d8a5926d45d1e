// A school behind one address, with the default limits: each pupil loads the site, becomes a
// player, and plays quick matches at a child's pace.
// Usage: node bench/load/classroom.mjs [PUPILS [SECONDS]]
import { once } from "node:events";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { newSqliteFile, startMakhos } from "../../tests/server/support/processes.mjs";
import { percentiles, processorTime } from "./figures.mjs";

const [pupilCount = 200, seconds = 600] = process.argv.slice(2).map(Number);
const ARRIVAL_MS = 30_000;
const LOBBY_POLL_MS = 4000;
const RETRY_MS = 1000;
const MAX_PLIES = 50;
const OPTIONS = { rules: "thai", clock: { seconds: 600, increment: 3 }, rated: false };

const server = await startMakhos(newSqliteFile(), { limits: "on" });
const endsAt = performance.now() + 1000 * seconds;
const latencies = { all: [], move: [] };
const counts = { refusals: 0, games: 0 };

async function open({ agent, token }, path, body) {
  const headers = { "accept-encoding": path.startsWith("/api/") ? "identity" : "br" };
  if (token) headers.authorization = `Bearer ${token}`;
  const pending = request(server.url + path, { agent, headers, method: body ? "POST" : "GET" });
  const [response] = await once(pending.end(body && JSON.stringify(body)), "response");
  if (response.statusCode < 400) return response;
  counts.refusals++;
  if (response.statusCode !== 503 && response.statusCode !== 429) return response;
  response.resume();
  // As a page does. The wait counts toward the request's latency.
  await sleep(RETRY_MS);
  return open({ agent, token }, path, body);
}

async function send(pupil, path, body) {
  const startedAt = performance.now();
  const bytes = Buffer.concat(await (await open(pupil, path, body)).toArray());
  const elapsedMs = performance.now() - startedAt;
  latencies.all.push(elapsedMs);
  if (path.endsWith("/moves")) latencies.move.push(elapsedMs);
  return path.startsWith("/api/") ? JSON.parse(bytes) : undefined;
}

/** Follows a stream. `state` is its latest snapshot, and `wait` resolves on the next or in `ms`. */
async function follow(pupil, path) {
  const response = await open(pupil, path);
  let wake = () => {};
  const stream = {
    close: () => response.destroy(),
    wait: (ms) =>
      new Promise((resolve) => {
        wake = resolve;
        setTimeout(resolve, ms);
      }),
  };
  const parser = createParser({
    onEvent({ event, data }) {
      if (!event) return;
      stream.state = JSON.parse(data);
      wake();
    },
  });
  response.setEncoding("utf8").on("data", parser.feed);
  response.on("error", () => {});
  return stream;
}

async function playGame(pupil, id) {
  const path = `/api/v1/rooms/${id}`;
  const stream = await follow(pupil, `${path}/events`);
  for (let sentSeq = 0; performance.now() < endsAt && stream.state?.status !== "finished"; ) {
    const room = stream.state;
    if (!room || room.turn !== room.you || room.seq === sentSeq) {
      await stream.wait(1000);
      continue;
    }
    await sleep(1000 + 4000 * Math.random());
    sentSeq = room.seq;
    const move = room.legal[Math.floor(Math.random() * room.legal.length)];
    if (room.moves.length >= MAX_PLIES) await send(pupil, `${path}/actions`, { type: "resign" });
    else await send(pupil, `${path}/moves`, { ply: room.moves.length + 1, move });
  }
  counts.games += stream.state?.status === "finished" ? 0.5 : 0;
  stream.close();
}

async function runPupil(index, assets) {
  await sleep((ARRIVAL_MS * index) / pupilCount);
  const pupil = { agent: new Agent({ keepAlive: true, timeout: 50_000 }) };
  await send(pupil, "/");
  await Promise.all(assets.map((path) => send(pupil, path)));
  pupil.token = (await send(pupil, "/api/v1/players", {})).token;
  const me = await follow(pupil, "/api/v1/me/events");
  while (performance.now() < endsAt) {
    await send(pupil, "/api/v1/seeks", OPTIONS);
    while (performance.now() < endsAt && !me.state?.playing.length) {
      await send(pupil, "/api/v1/lobby");
      await me.wait(LOBBY_POLL_MS);
    }
    if (me.state?.playing.length) await playGame(pupil, me.state.playing[0].room);
    await sleep(2000);
  }
}

const page = await (await fetch(`${server.url}/`)).text();
const assets = [...page.matchAll(/(?:src|href)="\.?\/?(assets\/[^"]+)"/g)].map(
  ([, path]) => `/${path}`,
);
await Promise.all(Array.from({ length: pupilCount }, (_, index) => runPupil(index, assets)));
for (const [name, value, unit] of [
  ["requests", latencies.all.length, "count"],
  ["moves", latencies.move.length, "count"],
  ["games", counts.games, "count"],
  ["refusals", counts.refusals, "count"],
  ["request-median", percentiles(latencies.all).median, "ms"],
  ["request-p99", percentiles(latencies.all).p99, "ms"],
  ["move-p99", percentiles(latencies.move).p99, "ms"],
  ["server-cpu", processorTime(server.pid) / 1e6, "s"],
])
  console.log([`classroom-${name}`, pupilCount, value, unit].join("\t"));
process.exit(counts.refusals ? 1 : 0);
