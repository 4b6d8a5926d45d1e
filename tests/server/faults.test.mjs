// A 2xx is on disk, in the database that the host named. Otherwise the caller gets 503, /healthz
// says why, and the server recovers by itself. `bench/load/rooms.mjs faults` times the answers.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { get, healthy, move, ok, rejected, startGame, state } from "./support/client.mjs";
import { simulateStall } from "./support/clock.mjs";
import {
  createTemporaryDirectory,
  holdTransaction,
  MAKHOS,
  newSqliteFile,
  run,
  sharedPostgres,
  sql,
  startMakhos,
  startPostgres,
  startRelay,
  startStandby,
  waitUntil,
} from "./support/processes.mjs";

const NAME = "Forgetmenot";

async function serveGame(t, db = newSqliteFile()) {
  const site = await startMakhos(db);
  t.after(() => site.stop());
  const game = await startGame(site, { name: NAME, clock: { seconds: 600 } }, ["11-15", "22-18"]);
  return { db, site, game, capture: (to = site) => move(to, game.black, 3, "15x22") };
}

async function unhealthy(site, cause) {
  const matching = ({ body }) => cause.test(body.error?.message) && body.error.message;
  return waitUntil(() => get(site, "/healthz").then(matching));
}

async function assertRecovers(t, { site, game, capture }) {
  await healthy(site);
  await ok(capture());
  await site.stop("SIGKILL");
  const again = await site.again();
  t.after(() => again.stop());
  assert.equal((await state(again, game)).moves.length, 3);
}

const filesBeside = (path) =>
  readdirSync(dirname(path))
    .filter((name) => name !== "backups")
    .map((name) => join(dirname(path), name));
const holdsName = (db) => filesBeside(db).some((file) => readFileSync(file).includes(NAME));

function start(...messages) {
  const child = spawn(MAKHOS, messages);
  let errors = "";
  child.stderr.on("data", (text) => {
    errors += text;
  });
  return Object.assign(child, { ended: once(child, "close").then(([code]) => [code, errors]) });
}

function addBulk(db) {
  sql(
    db,
    `INSERT INTO entities VALUES ('bulk:1', 100000, 0, 0, 0, 0);
     INSERT INTO events SELECT 'bulk:1', value, '{}' FROM generate_series(1, 100000)`,
  );
}

/** A backup that is frozen part of the way through. */
function startFrozenBackup(t, db, copy) {
  const backup = start("backup", "--db", db, copy);
  t.after(() => backup.kill("SIGKILL"));
  for (const end = Date.now() + 40_000; filesBeside(copy).length < 2; ) assert.ok(Date.now() < end);
  backup.kill("SIGSTOP");
  return backup;
}

// These mostly wait, so they wait together.
describe("the database fails", { concurrency: true }, () => {
  for (const endings of [[""], ["", "-wal", "-shm"]]) {
    test(`${endings.length} of SQLite's files are moved away, and later put back`, async (t) => {
      const served = await serveGame(t);
      const { db, site } = served;
      const away = join(createTemporaryDirectory(), "rooms.db");
      for (const ending of endings) renameSync(db + ending, away + ending);
      await rejected(served.capture(), 503, "unavailable");
      await unhealthy(site, /moved or deleted/);
      for (const ending of [...endings].reverse()) renameSync(away + ending, db + ending);
      await assertRecovers(t, served);
    });
  }

  for (const ending of ["-wal", "-shm"]) {
    test(`SQLite's ${ending} file is deleted`, async (t) => {
      const served = await serveGame(t);
      rmSync(served.db + ending);
      await waitUntil(() => /moved or deleted/.test(served.site.output));
      await assertRecovers(t, served);
    });
  }

  test("all of SQLite's files are deleted, and saved as the server says", async (t) => {
    const served = await serveGame(t);
    for (const file of filesBeside(served.db)) rmSync(file);
    await rejected(served.capture(), 503, "unavailable");
    const advice = await unhealthy(served.site, /deleted while in use.* copy /);
    copyFileSync(/\/proc\S+/.exec(advice)[0], served.db);
    await assertRecovers(t, served);
  });

  test("another program holds SQLite's write lock", async (t) => {
    const served = await serveGame(t);
    const release = await holdTransaction(served.db, "BEGIN IMMEDIATE");
    await Promise.all([1, 2, 3, 4].map(() => rejected(served.capture(), 503, "unavailable")));
    await unhealthy(served.site, /locked/);
    await release();
    await assertRecovers(t, served);
  });

  test("PostgreSQL goes silent after the login: at the start, later, and at a stop", async (t) => {
    const postgres = await sharedPostgres();
    const db = postgres.newDatabase();
    const relays = await Promise.all([0, 1, 2].map(() => startRelay(postgres, db)));
    const served = await serveGame(t, relays[0].db);
    const stopping = await startMakhos(relays[1].db);
    for (const relay of relays) relay.silence();
    await Promise.all([
      assert.rejects(startMakhos(relays[2].db), /does not answer/),
      waitUntil(() => /error/.test(stopping.output)).then(async () => {
        assert.equal(await stopping.stop(), 0);
      }),
      rejected(served.capture(), 503, "unavailable"),
      unhealthy(served.site, /not answer/),
    ]);
    relays[0].isSilent = false;
    await assertRecovers(t, served);
  });

  test("forget says when a reader keeps the name in the files", async (t) => {
    const { db, game } = await serveGame(t);
    const release = await holdTransaction(db, "BEGIN; SELECT count(*) FROM events");
    const [status, errors] = await start("forget", "--db", db, game.id).ended;
    assert.deepEqual([status, holdsName(db)], [1, true]);
    assert.match(errors, /another program is reading/);
    await release();
    await waitUntil(() => !holdsName(db));
  });

  test("time in which the server is frozen is charged to no one", async (t) => {
    const { site, game, capture } = await serveGame(t);
    const before = (await state(site, game)).clock.black;
    // Each is shorter than an outage, and is noticed to within two ticks.
    for (let stalls = 0; stalls < 40; stalls++) await simulateStall(site, 2500);
    const charged = before - (await ok(capture())).clock.black;
    assert.ok(charged < 50_000, `${charged} ms of 100 s`);
  });
});

test("of several PostgreSQL hosts the writable one is taken, also after a failover", async (t) => {
  const primary = await startPostgres();
  const db = primary.newDatabase();
  const standby = await startStandby(primary);
  const served = await serveGame(t, db.replace("host=", `host=${standby.directory},`));
  const replica = db.replace(primary.directory, standby.directory);
  await waitUntil(
    () => run("psql", "-XAtc", "SELECT count(*) FROM events", replica).stdout === "4\n",
  );
  await primary.crash();
  await rejected(served.capture(), 503, "unavailable");
  sql(replica, "SELECT pg_promote()");
  await assertRecovers(t, served);
});

test("forget waits for a backup, and an interrupted backup leaves nothing", async (t) => {
  const { db, game } = await serveGame(t);
  addBulk(db);
  const copy = newSqliteFile();
  for (const signal of ["SIGINT", "SIGKILL"]) {
    const backup = startFrozenBackup(t, db, copy);
    const forget = signal === "SIGKILL" && start("forget", "--db", db, game.id);
    if (forget) await waitUntil(() => readdirSync(`/proc/${forget.pid}/fd`).length > 3);
    backup.kill(signal);
    backup.kill("SIGCONT");
    await backup.ended;
    await waitUntil(() => !filesBeside(copy).length);
    if (forget) assert.deepEqual([await forget.ended, holdsName(db)], [[0, ""], false]);
  }
});

test("a failed backup names the file that is at fault", async (t) => {
  const { db } = await serveGame(t);
  addBulk(db);
  const copy = join(createTemporaryDirectory(), "monday.db");
  const blames = (path, ...messages) => {
    const { status, stderr } = run(...messages);
    assert.deepEqual([status, stderr.split(": ")[1], filesBeside(copy)], [1, path, []], stderr);
  };
  blames(copy, "prlimit", "--fsize=900000", MAKHOS, "backup", "--db", db, copy);
  blames(`${copy}/no.db`, MAKHOS, "backup", "--db", db, `${copy}/no.db`);
  sql(db, "DELETE FROM events WHERE seq = 2");
  blames(db, MAKHOS, "backup", "--db", db, copy);
});
