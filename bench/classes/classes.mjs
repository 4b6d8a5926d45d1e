// Benchmarks of a class. Usage: node bench/classes/classes.mjs grid|question|kills [postgres]
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import {
  assignItems,
  CLASSES,
  createClass,
  readClass,
  signInPupils,
} from "../../tests/server/support/classes.mjs";
import { follow, newToken } from "../../tests/server/support/client.mjs";
import { DATABASES, sql, startMakhos } from "../../tests/server/support/processes.mjs";

const PUPIL_COUNT = 200;
const ASSIGNMENT_COUNT = 100;
const ITEM_COUNT = 5;
const RUN_COUNT = 11;
const KILL_COUNT = 50;
const START = "B:W21-32:B1-12";
const OPENINGS = ["9-13", "9-14", "10-14", "10-15", "11-15", "11-16", "12-16"];

const [scenario, databaseName] = process.argv.slice(2);
const isPostgres = databaseName === "postgres";
const printRow = (name, size, value, unit) =>
  console.log([`class-${name}`, size, value, unit].join("\t"));

function printTimes(name, size, times) {
  times.sort((first, second) => first - second);
  printRow(`${name}-median`, size, times[times.length >> 1].toFixed(1), "ms");
  printRow(`${name}-max`, size, times.at(-1).toFixed(1), "ms");
}

/** The user and system time of the server's process so far, in steps of 10 ms. Linux only. */
function readCpuMs({ pid }) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

function printCpuPerRun(name, size, server, cpuBefore) {
  const mean = (readCpuMs(server) - cpuBefore) / RUN_COUNT;
  printRow(`${name}-server-cpu`, size, mean.toFixed(1), "ms");
}

/** As the page does: repeats the request until a server answers it. */
async function send(server, { id, token }, path, body) {
  const init = {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  };
  for (;;) {
    const reply = await fetch(`${server.url}${CLASSES}/${id}${path}`, init)
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => ({ status: 503 }));
    if (reply.status === 200) return reply.text;
    assert.equal(reply.status, 503, reply.text);
    await sleep(20);
  }
}

async function setUpClass(server, pupilCount) {
  const teacher = await createClass(
    server,
    Array.from({ length: pupilCount }, (_, index) => `นักเรียนคนที่ ${index}`),
  );
  return { teacher, pupils: await signInPupils(server, teacher) };
}

/** The report reads only the sums of attempts, so SQL fills every cell of the grid directly. */
async function measureGrid(server, db) {
  const { teacher } = await setUpClass(server, PUPIL_COUNT);
  for (let index = 0; index < ASSIGNMENT_COUNT; index++) {
    const action = {
      type: "assign",
      title: `Week ${index}`,
      due: "2027-03-01",
      items: [{ count: ITEM_COUNT }],
    };
    await send(server, teacher, "/actions", action);
  }
  sql(db, "UPDATE assignment_results SET marks = 'cwhsc', attempts = 7");
  const cpuBefore = readCpuMs(server);
  const times = [];
  for (let run = 0; run < RUN_COUNT; run++) {
    const started = performance.now();
    const text = await send(server, teacher, "/report");
    times.push(performance.now() - started);
    assert.ok(JSON.parse(text).pupils.every(({ solved }) => solved === 3 * ASSIGNMENT_COUNT));
  }
  printCpuPerRun("grid", `${PUPIL_COUNT}x${ASSIGNMENT_COUNT}`, server, cpuBefore);
  printTimes("grid", `${PUPIL_COUNT}x${ASSIGNMENT_COUNT}`, times);
}

/** Measures from the first answer sent until the teacher's stream counts them all. */
async function measureQuestion(server, db) {
  const { teacher, pupils } = await setUpClass(server, PUPIL_COUNT);
  const teacherServer = isPostgres ? await startMakhos(db) : server;
  const path = `${CLASSES}/${teacher.id}/events`;
  const stream = await follow(teacherServer, path, "ClassLive", teacher);
  const streams = new AbortController();
  for (const { token } of pupils) {
    const { body } = await fetch(server.url + path, {
      headers: { authorization: `Bearer ${token}` },
      signal: streams.signal,
    });
    body.pipeTo(new WritableStream()).catch(() => undefined);
  }
  const waitForActivity = (isReached) =>
    new Promise((resolve) => {
      const check = () => {
        if (!stream.state?.activity || !isReached(stream.state.activity)) return;
        stream.response.off("data", check);
        resolve();
      };
      stream.response.on("data", check);
    });
  const cpuBefore = readCpuMs(server);
  const times = { answers: [], reveal: [] };
  for (let run = 0; run < RUN_COUNT; run++) {
    const { id } = JSON.parse(
      await send(teacherServer, teacher, "/actions", { type: "ask", fen: START }),
    );
    const started = performance.now();
    const counted = waitForActivity(
      (activity) => activity.id === id && activity.answerCount === PUPIL_COUNT,
    ).then(() => times.answers.push(performance.now() - started));
    const answers = pupils.map((pupil, index) =>
      send(server, pupil, "/attempts", {
        id,
        assignment: id,
        item: 0,
        moves: [OPENINGS[index % OPENINGS.length]],
      }),
    );
    await Promise.all([counted, ...answers]);
    const revealedAt = performance.now();
    await Promise.all([
      waitForActivity(({ choices }) => choices.length === OPENINGS.length),
      send(teacherServer, teacher, "/actions", { type: "reveal" }),
    ]);
    times.reveal.push(performance.now() - revealedAt);
  }
  printCpuPerRun("question", PUPIL_COUNT, server, cpuBefore);
  streams.abort();
  await teacherServer.stop();
  printTimes("question-answers", PUPIL_COUNT, times.answers);
  printTimes("question-reveal", PUPIL_COUNT, times.reveal);
}

/** Pupils send attempts without pause while the server is killed with SIGKILL and restarted. */
async function countLostAttempts(firstServer) {
  let server = firstServer;
  const { teacher, pupils } = await setUpClass(server, 20);
  const assignments = [];
  for (let index = 0; index < 10; index++) {
    assignments.push(
      (await assignItems(server, teacher, [{ fen: START, solution: ["11-15"] }])).id,
    );
  }
  let isRunning = true;
  const senders = pupils.map(async (pupil) => {
    const ids = [];
    while (isRunning) {
      const assignment = assignments[ids.length % assignments.length];
      ids.push(newToken());
      await send(firstServer, pupil, "/attempts", {
        id: ids.at(-1),
        assignment,
        item: 0,
        moves: ["9-13"],
      });
    }
    return ids;
  });
  for (let kill = 0; kill < KILL_COUNT; kill++) {
    await sleep(50 + 200 * Math.random());
    await server.stop("SIGKILL");
    server = await server.again();
  }
  isRunning = false;
  const sent = await Promise.all(senders);
  const report = await readClass(server, teacher, "/report");
  const counts = { sent: sent.flat().length, lost: 0, doubled: 0 };
  for (const [index, { pupil }] of pupils.entries()) {
    const stored = new Set();
    for (let offset = 0; offset !== null; ) {
      const page = await readClass(server, teacher, `/pupils/${pupil}?offset=${offset}`);
      for (const { id } of page.attempts) stored.add(id);
      offset = page.nextOffset;
    }
    counts.lost += sent[index].filter((id) => !stored.has(id)).length;
    assert.ok(report.pupils[index].attempts >= stored.size, "the report lacks a stored attempt");
    counts.doubled += report.pupils[index].attempts - stored.size;
  }
  await server.stop();
  for (const [name, count] of Object.entries(counts))
    printRow(`attempts-${name}`, `${KILL_COUNT} kills`, count, "attempts");
  assert.equal(counts.lost + counts.doubled, 0);
}

const SCENARIOS = { grid: measureGrid, question: measureQuestion, kills: countLostAttempts };
assert.ok(scenario in SCENARIOS, `the scenario must be one of ${Object.keys(SCENARIOS)}`);
const db = await DATABASES[isPostgres ? "PostgreSQL" : "SQLite"]();
const server = await startMakhos(db);
await SCENARIOS[scenario](server, db);
await server.stop();
