// The room server's benchmarks. Usage: node bench/load/rooms.mjs SCENARIO
import assert from "node:assert/strict";
import { closeSync, fdatasyncSync, openSync, readFileSync, statSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { healthy, metric, move, startGame, state } from "../../tests/server/support/client.mjs";
import {
  holdTransaction,
  newSqliteFile,
  sql,
  startMakhos,
  startPostgres,
  startRelay,
  waitUntil,
} from "../../tests/server/support/processes.mjs";
import { runLoad } from "./drive.mjs";
import { processorTime, show } from "./figures.mjs";

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

function peakMegabytes({ pid }) {
  return (
    Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 102.4) / 10
  );
}

/** The baseline: one 4 KB write and one sync at a time, in place, beside the database. */
function diskCommitsPerSecond() {
  const file = openSync(newSqliteFile(), "w");
  const page = Buffer.alloc(4096, 1);
  writeSync(file, Buffer.alloc(256 * page.length));
  let count = 0;
  for (const end = performance.now() + 1000; performance.now() < end; count++) {
    writeSync(file, page, 0, page.length, (count % 256) * page.length);
    fdatasyncSync(file);
  }
  closeSync(file);
  return count;
}

async function measure(servers, db, flags, postgres) {
  show({ diskCommitsPerSecond: diskCommitsPerSecond() });
  const read = async () => ({
    commits: await metric(servers[0], "makhos_store_commits_total"),
    server: servers.reduce((sum, { pid }) => sum + processorTime(pid), 0),
    postgres: postgres ? processorTime(postgres.pid()) : 0,
  });
  let before;
  const { status } = await runLoad(servers, db, flags, async (report) => {
    const now = await read();
    const perMove = (name) => Math.round((now[name] - before[name]) / report.moves);
    const cost = report.perSecond && {
      movesPerCommit: Math.round(report.moves / servers.length / (now.commits - before.commits)),
      serverMicroseconds: perMove("server"),
      ...(postgres && { postgresMicroseconds: perMove("postgres") }),
    };
    show({ ...report, ...cost, peakMegabytes: peakMegabytes(servers[0]) });
    before = now;
  });
  assert.equal(status, 0);
}

/** Calls kill(index) this many times, each while moves are flowing. */
async function killUnderLoad(servers, db, count, kill) {
  const flags = { rooms: 200, rate: 1000, seconds: 600 };
  const { status, audit } = await runLoad(servers, db, flags, async ({ phase }, finish) => {
    if (phase !== "seated") return;
    const moves = () => Promise.all(servers.map((each) => metric(each, "makhos_moves_total")));
    for (let index = 0; index < count; index++) {
      const before = await moves();
      await waitUntil(async () => (await moves()).every((now, at) => now > before[at] + 20));
      await sleep(Math.random() * 100);
      await kill(index);
    }
    finish();
  });
  show({ kills: count, ...audit });
  assert.equal(status, 0);
}

async function restart(servers, index) {
  await servers[index].stop("SIGKILL");
  servers[index] = await servers[index].again();
}

async function startCluster() {
  const postgres = await startPostgres();
  const db = postgres.newDatabase();
  return { postgres, db, servers: [await startMakhos(db), await startMakhos(db)] };
}

/** Fills a database with copies of games that were really played, and times starting on it. */
async function startup() {
  const played = newSqliteFile();
  const player = await startMakhos(played);
  await runLoad([player], played, { rooms: 100, rush: 5, seconds: 0 });
  await player.stop();
  for (const games of [0, 10_000, 100_000]) {
    const db = newSqliteFile();
    await (await startMakhos(db)).stop();
    const digits = [1, 8, 64, 512, 4096, 32_768]
      .reverse()
      .map((unit) => `(value / ${unit} % 8 + 2)`);
    sql(
      db,
      `PRAGMA journal_mode = OFF; ATTACH '${played}' AS played;
       CREATE TEMP TABLE ended AS SELECT entity AS room, min(seq) AS last FROM played.events
         WHERE data LIKE '%"result"%' GROUP BY room;
       CREATE TEMP TABLE copies AS SELECT 'AA' || ${digits.join(" || ")} AS id, room, last
         FROM generate_series(1, ${games}) CROSS JOIN ended
         ON ended.rowid = value % (SELECT count(*) FROM ended) + 1;
       INSERT INTO entities SELECT id, last, 0, 0, 0, 0 FROM copies;
       INSERT INTO events SELECT id, seq, data FROM copies CROSS JOIN played.events AS source
         ON source.entity = copies.room AND seq <= last`,
    );
    const [times, sizes] = [[], []];
    for (let run = 0; run < 9; run++) {
      const started = performance.now();
      const server = await startMakhos(db);
      await healthy(server);
      times.push(Math.round(performance.now() - started));
      if (games) assert.equal((await state(server, { id: "AA222223" })).status, "finished");
      sizes.push(peakMegabytes(server));
      await server.stop();
    }
    show({
      games: Number(sql(db, "SELECT count(*) FROM entities")),
      events: Number(sql(db, "SELECT total(seq) FROM entities")),
      fileMegabytes: Math.round(statSync(db).size / 2 ** 20),
      startMilliseconds: median(times),
      peakMegabytes: median(sizes),
    });
  }
}

/** Gives what it came to and how long that took, giving up after 15 s. */
async function timed(pending) {
  const started = performance.now();
  const result = await Promise.race([pending, sleep(15_000, "nothing", { ref: false })]);
  return { result: result?.status ?? result, ms: Math.round(performance.now() - started) };
}

async function fourMoves(server, seat) {
  const send = (ms) => sleep(ms).then(() => timed(move(server, seat, 1, "11-15").catch(String)));
  return Promise.all([0, 2000, 4000, 6000].map(send));
}

/** How long callers wait while the database is in trouble, and how long a stop takes. */
async function errors() {
  const db = newSqliteFile();
  const server = await startMakhos(db);
  const hurried = await startGame(server, { clock: { seconds: 1 } }, ["11-15", "22-18"]);
  server.signal("SIGSTOP");
  const late = move(server, hurried.black, 3, "15x22");
  await sleep(1600);
  server.signal("SIGCONT");
  show({ moveAfterFreeze: (await late).status });
  const { black } = await startGame(server);
  const release = await holdTransaction(db, "BEGIN IMMEDIATE");
  show({ whileLocked: await fourMoves(server, black) });
  await release();
  let stopped;
  await runLoad([server], db, { rooms: 4000, rush: 4, seconds: 0 }, async ({ phase }, finish) => {
    if (phase !== "seated") return;
    await sleep(2000);
    stopped = await timed(server.stop());
    await server.again();
    finish();
  });
  show({ stopUnderLoad: stopped });
  const postgres = await startPostgres();
  const relay = await startRelay(postgres, postgres.newDatabase());
  const far = await startMakhos(relay.db);
  const game = await startGame(far);
  relay.silence();
  show({ whileSilent: await fourMoves(far, game.black), stop: await timed(far.stop()) });
  process.exit();
}

const SCENARIOS = {
  errors,
  async live() {
    const db = newSqliteFile();
    await measure([await startMakhos(db)], db, { rooms: 9000, rush: 15, seconds: 15, rate: 2000 });
  },
  async kills() {
    const db = newSqliteFile();
    const servers = [await startMakhos(db)];
    await killUnderLoad(servers, db, 100, () => restart(servers, 0));
  },
  startup,
  async cluster() {
    const { postgres, db, servers } = await startCluster();
    await measure(servers, db, { rooms: 4000, rush: 8, seconds: 12, rate: 2000 }, postgres);
  },
  async "cluster-kills"() {
    const { postgres, db, servers } = await startCluster();
    await killUnderLoad(servers, db, 50, async (index) => {
      if (index % 3 < 2) return restart(servers, index % 3);
      await postgres.crash();
      await postgres.start();
    });
  },
};

const scenario = SCENARIOS[process.argv[2]];
if (scenario) {
  await scenario();
} else {
  console.error(`Usage: node bench/load/rooms.mjs ${Object.keys(SCENARIOS).join("|")}`);
  process.exitCode = 2;
}
