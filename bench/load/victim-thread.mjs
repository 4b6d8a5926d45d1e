// The player of victim.mjs, on a thread of its own so that the benchmark's other
// JavaScript is not timed. It moves with a player's token, which costs a query before each move.
import { readdirSync, readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";

const MOVE_INTERVAL_MS = 10;

const agent = new Agent({ keepAlive: true });
const createReport = () => ({ maxMs: 0, maxCpuMs: 0, failures: 0 });
let report = createReport();
let isReportRequested = false;
parentPort.on("message", () => {
  isReportRequested = true;
});

// The first two threads are the event loop and the database thread, which a move waits for. Unlike
// wall time, their processor time does not count other programs on a busy machine.
const threads = readdirSync(`/proc/${workerData.pid}/task`).slice(0, 2);
const readCpuMs = () =>
  threads.reduce(
    (sum, id) =>
      sum +
      readFileSync(`/proc/${workerData.pid}/task/${id}/schedstat`, "utf8").split(" ")[0] / 1e6,
    0,
  );

function post(path, body, token) {
  const headers = { "x-forwarded-for": "192.0.2.1", authorization: `Bearer ${token}` };
  return new Promise((resolve, reject) => {
    const options = { method: "POST", agent, headers };
    const pending = request(`${workerData.url}/api/v1${path}`, options, async (response) => {
      resolve(JSON.parse(Buffer.concat(await response.toArray())));
    });
    pending.on("error", reject).end(JSON.stringify(body));
  });
}

const players = [await post("/players", {}), await post("/players", {})];
for (;;) {
  const options = { to: players[1].id, side: "black", clock: { seconds: 3600 } };
  const challenge = await post("/challenges", options, players[0].token);
  const { room: id } = await post(`/challenges/${challenge.id}/accept`, {}, players[1].token);
  for (let room = { moves: [], legal: ["11-15"] }; !room.result; await sleep(MOVE_INTERVAL_MS)) {
    const move = { ply: room.moves.length + 1, move: room.legal[0] };
    const [started, startedCpuMs] = [performance.now(), readCpuMs()];
    const reply = await post(`/rooms/${id}/moves`, move, players[room.moves.length % 2].token);
    report.maxMs = Math.max(report.maxMs, performance.now() - started);
    report.maxCpuMs = Math.max(report.maxCpuMs, readCpuMs() - startedCpuMs);
    if (reply.error) report.failures++;
    else room = reply;
    if (isReportRequested) {
      parentPort.postMessage(report);
      [report, isReportRequested] = [createReport(), false];
    }
  }
}
