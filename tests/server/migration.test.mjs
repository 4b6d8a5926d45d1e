// Databases that releases wrote, which every later version must open whole. The fixtures never
// change: release-N.* is what the release with schema N wrote and answered, and rooms-1.* is a
// little older than release-1.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { get, move, ok, post, ROOMS, rejected, state } from "./support/client.mjs";
import { DATABASES, MAKHOS, newSqliteFile, run, sql, startMakhos } from "./support/processes.mjs";

const GAMES = "SELECT room, game, rules, result, reason, plies, ended FROM games ORDER BY 1, 2";

function runCommand(...args) {
  const { status, stdout, stderr } = run(MAKHOS, ...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

async function restore(kind, name) {
  const db = await DATABASES[kind]();
  if (kind === "SQLite") copyFileSync(`tests/fixtures/${name}.db`, db);
  else sql(db, readFileSync(`tests/fixtures/${name}.sql`, "utf8"));
  const saved = JSON.parse(readFileSync(`tests/fixtures/${name}.json`, "utf8"));
  return { db, ...(saved[kind] ?? saved) };
}

/** Later versions may add fields. */
function assertIncludes(found, saved, path) {
  if (!saved || typeof saved !== "object") return assert.equal(found, saved, path);
  assert.equal(found?.length, saved.length, path);
  for (const key of Object.keys(saved)) assertIncludes(found[key], saved[key], `${path}.${key}`);
}

// These depend on when they are read.
const TRANSIENT_FIELDS = ["now", "expiresIn", "claimIn", "startIn", "online", "deviation"];

function omitTransient(key, value) {
  if (key === "clock" && value?.running) return { ...value, black: undefined, red: undefined };
  return TRANSIENT_FIELDS.includes(key) && typeof value !== "object" ? undefined : value;
}

async function assertRelease2IsWhole(
  t,
  { db, replies, requests, recovery, progress, banned, next },
) {
  const site = await startMakhos(db);
  t.after(() => site.stop());
  for (const { path, token, body } of replies) {
    const expected = JSON.parse(JSON.stringify(body, omitTransient));
    assertIncludes(await ok(get(site, path, { token })), expected, path);
  }
  assert.deepEqual((await ok(get(site, "/api/v1/me/progress", progress))).data, progress.data);
  await rejected(get(site, "/api/v1/me", { token: banned }), 403, "banned");
  const before = sql(db, "SELECT count(*) FROM events");
  for (const { path, body, status, ...options } of requests) {
    await ok(post(site, path, body, options), status);
  }
  assert.equal(sql(db, "SELECT count(*) FROM events"), before);
  assert.equal(
    (await ok(post(site, "/api/v1/sign-in", { code: recovery.code }))).id,
    recovery.player,
  );
  assert.equal((await ok(move(site, next.seat, next.ply, next.text))).moves.length, next.ply);
  const aYearOn = "(SELECT at_ms FROM heartbeat) + 366 * 86400000.0";
  assert.equal(
    sql(db, `SELECT count(*) FROM expiries WHERE expires > ${aYearOn}`),
    sql(db, "SELECT count(*) FROM entities WHERE id NOT LIKE 's:%'"),
  );
}

async function assertWhole(t, { db, rooms, requests, next }) {
  const site = await startMakhos(db);
  t.after(() => site.stop());
  for (const room of rooms) {
    const { games } = await ok(get(site, `${ROOMS}/${room.id}/games`));
    assertIncludes(games, room.games, room.id);
    if (!room.state) continue;
    const { now, expiresIn, ...lasting } = room.state;
    assertIncludes(await state(site, room), lasting, room.id);
    assert.equal(await ok(get(site, `${ROOMS}/${room.id}/pdn`)), room.pdn);
  }
  const finished = rooms.flatMap(({ id, games }) =>
    games
      .filter(({ result }) => result)
      .map((it) => [id, it.game, it.rules, it.result, it.reason, it.moves.length, it.endedAt]),
  );
  const rows = finished.map((row) => row.join("|")).sort();
  assert.deepEqual(sql(db, GAMES).split("\n"), rows);
  sql(db, "UPDATE games SET result = 'wrong'");
  runCommand("rebuild", "--db", db);
  assert.deepEqual(sql(db, GAMES).split("\n"), rows);

  const before = sql(db, "SELECT count(*) FROM events");
  for (const { path, body, status, ...options } of requests) {
    await ok(post(site, path, body, options), status);
  }
  assert.equal(sql(db, "SELECT count(*) FROM events"), before);
  assert.equal((await ok(move(site, next.seat, next.ply, next.text))).moves.length, next.ply);
}

for (const kind of Object.keys(DATABASES)) {
  for (const name of ["release-1", "rooms-1"]) {
    test(`${kind}: ${name} opens whole, and retries still change nothing`, async (t) => {
      await assertWhole(t, await restore(kind, name));
    });
  }

  test(`${kind}: release-2 opens whole, and nothing in it expires within a year`, async (t) => {
    await assertRelease2IsWhole(t, await restore(kind, "release-2"));
  });

  test(`${kind}: a host's commands leave a database alone until a server has upgraded it`, async () => {
    const { db, rooms } = await restore(kind, "release-1");
    for (const args of [
      ["backup", newSqliteFile()],
      ["copy", newSqliteFile()],
      ["forget", rooms[0].id],
      ["rebuild"],
    ]) {
      const { status, stderr } = run(MAKHOS, ...args, "--db", db);
      assert.equal(status, 1);
      assert.match(stderr, /its schema is 1, not \d+: start makhos serve on it once/);
    }
    assert.equal(sql(db, "SELECT count(DISTINCT room) FROM events"), `${rooms.length}`);
  });
}

for (const [version, assertIsWhole] of [
  [1, assertWhole],
  [2, assertRelease2IsWhole],
]) {
  test(`schema ${version} is backed up before its migration, and that backup restores whole`, async (t) => {
    const old = await restore("SQLite", `release-${version}`);
    await (await startMakhos(old.db)).stop();
    const directory = join(dirname(old.db), "backups");
    const backup = join(
      directory,
      readdirSync(directory).find((name) => name.endsWith(`-schema-${version}.db`)),
    );
    assert.equal(sql(backup, "PRAGMA user_version"), `${version}`);
    const db = newSqliteFile();
    runCommand("restore", "--db", db, backup);
    await assertIsWhole(t, { ...old, db });
  });
}
