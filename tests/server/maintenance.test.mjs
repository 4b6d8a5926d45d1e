// Backups, restores, removals, expiry, quotas, and a rebuild beside a running server.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { Agent } from "node:http";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import {
  act,
  create,
  get,
  move,
  newToken,
  ok,
  post,
  ROOMS,
  rejected,
  startGame,
  state,
} from "./support/client.mjs";
import { advanceTime } from "./support/clock.mjs";
import { API, beat, me, newPlayer, read, remove, send } from "./support/players.mjs";
import {
  DATABASES,
  MAKHOS,
  newSqliteFile,
  run,
  sql,
  startMakhos,
  waitUntil,
} from "./support/processes.mjs";
import { createEvent, order, roster, TOURNAMENTS } from "./support/tournaments.mjs";

const DAY_MS = 86_400_000;

async function serve(t, db, options) {
  const site = await startMakhos(db, options);
  t.after(() => site.stop());
  return site;
}

function runCommand(...args) {
  const { status, stdout, stderr } = run(MAKHOS, ...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

const getBackupDirectory = (db) => join(dirname(db), "backups");

function listBackups(db, label) {
  const names = readdirSync(getBackupDirectory(db)).filter((name) => name.endsWith(`-${label}.db`));
  return names.sort().map((name) => join(getBackupDirectory(db), name));
}

/** Advances the calendar by a day at a time until the server has logged one more backup. */
async function waitForDailyBackup(site) {
  const countBackups = () => site.output.split("wrote and verified the daily backup").length;
  const before = countBackups();
  await waitUntil(async () => {
    if (countBackups() > before) return true;
    await advanceTime(site, DAY_MS);
  });
}

test("the newest seven daily backups are retained, private and whole", async (t) => {
  const db = newSqliteFile();
  const site = await serve(t, db);
  const player = await newPlayer(site);
  await waitForDailyBackup(site);
  const [first] = listBackups(db, "daily");
  const unrelated = join(getBackupDirectory(db), "rooms-by-hand.db");
  writeFileSync(unrelated, "the host's own");
  for (let day = 0; day < 8; day++) await waitForDailyBackup(site);
  await site.stop();
  const backups = listBackups(db, "daily");
  assert.deepEqual([backups.length, backups.includes(first)], [7, false]);
  assert.equal(readFileSync(unrelated, "utf8"), "the host's own");
  assert.equal(statSync(backups[0]).mode & 0o077, 0);
  assert.equal(sql(backups.at(-1), "SELECT id FROM players"), player.id);
});

test("a failed backup is logged and rotates nothing away", async (t) => {
  const db = newSqliteFile();
  const site = await serve(t, db);
  rmSync(getBackupDirectory(db), { recursive: true });
  writeFileSync(getBackupDirectory(db), "a file in its way");
  await waitUntil(async () => {
    await advanceTime(site, DAY_MS);
    return /error the daily backup failed: .*backups/.test(site.output);
  });
  await create(site);
  rmSync(getBackupDirectory(db));
  mkdirSync(getBackupDirectory(db));
  await waitForDailyBackup(site);
});

for (const condition of ["intact", "damaged", "missing"]) {
  test(`a restore brings back no deleted player and lifts no ban: the database is ${condition}`, async (t) => {
    const db = newSqliteFile();
    let site = await serve(t, db);
    const [kept, deleted, banned, pardoned] = await Promise.all(
      [1, 2, 3, 4].map(() => newPlayer(site)),
    );
    const settings = { token: newToken(), players: roster(2) };
    const event = await createEvent(site, settings);
    await waitForDailyBackup(site);
    const [backup] = listBackups(db, "daily");
    const later = await newPlayer(site);
    await ok(remove(site, deleted, "/me"));
    runCommand("forget", "--db", db, event.id);
    runCommand("ban", "--db", db, pardoned.id);
    runCommand("ban", "--db", db, banned.id);
    runCommand("ban", "--lift", "--db", db, pardoned.id);
    assert.match(run(MAKHOS, "restore", "--db", db, backup).stderr, /is using it; stop that first/);
    await site.stop("SIGKILL");
    if (condition === "damaged") writeFileSync(db, randomBytes(8192));
    if (condition === "missing") rmSync(db);

    assert.match(runCommand("restore", "--db", db, backup), /applied again: 3\n/);
    const replaced = listBackups(db, "replaced");
    assert.equal(replaced.length, condition === "missing" ? 0 : 1);
    if (condition === "intact")
      assert.match(sql(replaced[0], "SELECT id FROM players"), new RegExp(later.id));
    assert.ok(!readFileSync(db).includes("Pupil 1"));
    site = await serve(t, db);
    for (const player of [kept, pardoned]) await me(site, player);
    for (const player of [deleted, later])
      await rejected(get(site, `${API}/me`, player), 401, "bad-token");
    await rejected(get(site, `${API}/me`, banned), 403, "banned");
    await rejected(post(site, TOURNAMENTS, settings), 410, "removed");
  });
}

test("a damaged or foreign backup is rejected, and the database is left as it was", async (t) => {
  const [db, backup, foreign] = [newSqliteFile(), newSqliteFile(), newSqliteFile()];
  const site = await serve(t, db);
  await createEvent(site, { players: roster(200) });
  await site.stop();
  const before = readFileSync(db);
  writeFileSync(backup, Buffer.from(before).fill(0x55, before.length >> 1));
  sql(foreign, "CREATE TABLE guests (name text)");
  for (const [path, cause] of [
    [backup, /malformed/],
    [foreign, /not a Makhos database/],
    [`${backup}x`, /No such file/],
  ]) {
    const { status, stderr } = run(MAKHOS, "restore", "--db", db, path);
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
  assert.ok(readFileSync(db).equals(before));
  assert.deepEqual(readdirSync(dirname(db)).sort(), ["backups", "rooms.db"]);
});

for (const [kind, createDatabase] of Object.entries(DATABASES)) {
  test(`${kind}: what the host removed stays removed when its request is repeated`, async (t) => {
    const db = await createDatabase();
    const site = await serve(t, db);
    for (const [path, body] of [
      [ROOMS, { name: "Rude" }],
      [TOURNAMENTS, { title: "Rude" }],
      [`${API}/studies`, { title: "Rude", pdn: "1. 11-15 *" }],
      [`${API}/players`, {}],
    ]) {
      const token = newToken();
      const { id } = await ok(post(site, path, { ...body, token }), 201);
      runCommand("forget", "--db", db, id);
      await rejected(post(site, path, { ...body, token }), 410, "removed");
      await ok(post(site, path, { ...body, token: newToken() }), 201);
    }
  });

  test(`${kind}: unused players, events and rooms expire on the date that their owners see`, async (t) => {
    const db = await createDatabase();
    const site = await serve(t, db);
    const [active, idle] = [await newPlayer(site), await newPlayer(site)];
    const match = await beat(site, active, idle);
    const friendly = await startGame(site, { name: "Mali" }, ["11-15"]);
    await ok(act(site, friendly.red, "resign"));
    const [old, running] = [
      await createEvent(site, { players: roster(4) }),
      await createEvent(site, { players: roster(4) }),
    ];
    const now = await advanceTime(site, 1);
    const getDaysLeft = async (path, owner) =>
      Math.floor(((await read(site, `${path}/expiry`, owner)).expiresAt - now) / DAY_MS);
    const isGone = async (path) => (await get(site, API + path)).status === 404;
    assert.equal(await getDaysLeft(`/tournaments/${old.id}`), 400);
    assert.equal(await getDaysLeft("/me", idle), 730);

    await advanceTime(site, 399 * DAY_MS);
    await ok(order(site, running, "pair"));
    await ok(send(site, active, "/me/nickname"));
    assert.equal(await getDaysLeft(`/tournaments/${running.id}`), 799);
    assert.equal(await isGone(`/tournaments/${old.id}`), false);
    await advanceTime(site, 2 * DAY_MS);
    await waitUntil(() => isGone(`/tournaments/${old.id}`));

    await advanceTime(site, 330 * DAY_MS);
    await waitUntil(
      async () => (await isGone(`/players/${idle.id}`)) && isGone(`/rooms/${friendly.id}`),
    );
    assert.equal(await isGone(`/tournaments/${running.id}`), false);
    assert.equal((await read(site, `/players/${active.id}/games`)).games[0].room, match.id);
    await state(site, match);

    await advanceTime(site, 731 * DAY_MS);
    await waitUntil(() => sql(db, "SELECT count(*) FROM events WHERE entity LIKE '%:%'") === "0");
    await advanceTime(site, 731 * DAY_MS);
    await waitUntil(() => sql(db, "SELECT count(*) FROM events") === "0");
  });

  test(`${kind}: a rebuild repairs derived rows while games are rated`, async (t) => {
    const db = await createDatabase();
    const site = await serve(t, db);
    const [first, second] = [await newPlayer(site), await newPlayer(site)];
    for (let game = 0; game < 3; game++) await beat(site, first, second);
    const readRows = () =>
      sql(db, "SELECT * FROM ratings ORDER BY 1") + sql(db, "SELECT * FROM results ORDER BY 1, 2");
    const expected = readRows();
    assert.match(runCommand("rebuild", "--db", db), /row changes: 0\n/);
    sql(
      db,
      `UPDATE ratings SET rating = 7; DELETE FROM results WHERE player = '${first.id}';
      INSERT INTO rating_days (player, rules, day, rated_at, rating) VALUES ('NOBODY', 0, 1, 1, 1)`,
    );
    runCommand("rebuild", "--db", db);
    assert.equal(readRows(), expected);
    assert.equal(sql(db, "SELECT count(*) FROM rating_days WHERE player = 'NOBODY'"), "0");

    sql(db, "UPDATE games SET result = 'wrong'");
    const rebuilding = promisify(execFile)(MAKHOS, ["rebuild", "--db", db]);
    while (rebuilding.child.exitCode === null)
      await beat(site, await newPlayer(site), await newPlayer(site));
    await rebuilding;
    assert.match(runCommand("rebuild", "--db", db), /row changes: 0\n/);
  });

  test(`${kind}: a log of many pages is loaded whole, or reported as damaged`, async (t) => {
    const db = await createDatabase();
    let site = await serve(t, db);
    const event = await createEvent(site, { players: roster(2) });
    await ok(order(site, event, "rename", { player: "p1", name: "Mali" }));
    await site.stop();
    const key = `'t:${event.id}'`;
    sql(
      db,
      `WITH RECURSIVE numbers (n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM numbers WHERE n < 4000)
      INSERT INTO events (entity, seq, data) SELECT entity, n, replace(data, 'Mali', 'Mali ' || n)
      FROM numbers, events WHERE entity = ${key} AND seq = 2;
      UPDATE entities SET seq = 4000 WHERE id = ${key}`,
    );
    site = await serve(t, db);
    const { seq, players } = await read(site, `/tournaments/${event.id}`);
    assert.deepEqual([seq, players[0].name], [4000, "Mali 4000"]);
    await site.stop();
    sql(db, `DELETE FROM events WHERE entity = ${key} AND seq = 3000`);
    site = await serve(t, db);
    const reply = await fetch(`${site.url}${TOURNAMENTS}/${event.id}`);
    assert.deepEqual([reply.status, (await reply.json()).error.code], [500, "damaged"]);
  });

  test(`${kind}: a failing statement fails only its own request`, async (t) => {
    const db = await createDatabase();
    const site = await serve(t, db);
    const games = await Promise.all(Array.from({ length: 20 }, () => startGame(site)));
    const player = await newPlayer(site);
    sql(db, "ALTER TABLE credentials RENAME COLUMN note TO renamed");
    await Promise.all(
      games.flatMap(({ black }) => [
        rejected(post(site, `${API}/players`, {}), 503, "unavailable"),
        rejected(get(site, `${API}/me/devices`, player), 503, "unavailable"),
        ok(move(site, black, 1, "11-15")),
        me(site, player),
      ]),
    );
    assert.equal(sql(db, "SELECT count(*) FROM players"), "1");
    assert.doesNotMatch(site.output, /takes writes again/);
    sql(db, "ALTER TABLE credentials RENAME COLUMN renamed TO note");
    await newPlayer(site);
  });
}

const createLargeStudy = (site, options) =>
  post(site, `${API}/studies`, { pdn: `1. 11-15 {${"x".repeat(9000)}} *\n`.repeat(25) }, options);

test("a full site rejects new things, while games and sign-ins go on", async (t) => {
  const site = await serve(t, newSqliteFile(), { flags: ["--max-database-mb", "2"] });
  const [game, player] = [await startGame(site), await newPlayer(site)];
  const { code } = await ok(send(site, player, "/me/recovery"));
  const studies = await Promise.all(
    Array.from({ length: 10 }, () => ok(createLargeStudy(site), 201)),
  );
  const getCreationStatus = async () => {
    await advanceTime(site, 5000);
    return (await post(site, ROOMS, {})).status;
  };
  await waitUntil(async () => (await getCreationStatus()) === 507);
  for (const path of [TOURNAMENTS, `${API}/players`])
    await rejected(post(site, path, {}), 507, "site-full");
  await ok(move(site, game.black, 1, "11-15"));
  await ok(post(site, `${API}/sign-in`, { code }));
  for (const study of studies) await ok(remove(site, study, `/studies/${study.id}`));
  await waitUntil(async () => (await getCreationStatus()) === 201);
});

test("an address has a daily quota, which stops neither its games nor another address", async (t) => {
  const server = await serve(t, newSqliteFile(), {
    limits: "on",
    flags: ["--trusted-proxy", "127.0.0.1"],
  });
  const [site, other] = [1, 2].map((host) => ({
    ...server,
    headers: { "x-forwarded-for": `192.0.2.${host}` },
  }));
  const game = await startGame(site);
  const study = await ok(createLargeStudy(site), 201);
  const body = Buffer.from(JSON.stringify({ pdn: "1. 11-15 *" }).padEnd(1_000_000));
  const agent = new Agent({ keepAlive: true });
  t.after(() => agent.destroy());
  let megabytes = 0;
  for (let status = 200; status !== 507; megabytes += status === 200) {
    assert.ok(megabytes < 260);
    ({ status } = await post(site, `${API}/studies/${study.id}`, body, {
      token: study.token,
      agent: status === 200 && agent,
    }));
    if (status === 429) await advanceTime(server, 120_000);
  }
  assert.ok(megabytes >= 250);
  await rejected(post(site, ROOMS, {}), 507, "quota-exceeded");
  await ok(move(site, game.black, 1, "11-15"));
  await create(other);
  await advanceTime(server, DAY_MS);
  await create(site);
});

test("JSON replies are compressed for clients that accept gzip", async (t) => {
  const site = await serve(t, newSqliteFile());
  for (const players of [20, 500]) {
    const path = `${TOURNAMENTS}/${(await createEvent(site, { players: roster(players) })).id}`;
    const plain = await get(site, path, { headers: { "accept-encoding": "gzip;q=0" } });
    const packed = await get(site, path, { headers: { "accept-encoding": "br, gzip" } });
    assert.deepEqual(
      [packed.headers["content-encoding"], packed.headers.vary],
      ["gzip", "Accept-Encoding"],
    );
    assert.deepEqual(JSON.parse(gunzipSync(packed.bytes)).players, plain.body.players);
    assert.ok(packed.bytes.length < plain.bytes.length / 3);
  }
});

test("metrics are for this machine, or for the bearer of the host's token", async (t) => {
  const token = newToken();
  const site = await serve(t, newSqliteFile(), { env: { MAKHOS_METRICS_TOKEN: token } });
  await ok(get(site, "/metrics"));
  for (const headers of [{ "x-forwarded-for": "192.0.2.1" }, { host: "makhos.example.org" }]) {
    await rejected(get(site, "/metrics", { headers }), 401, "bad-token");
    await rejected(get(site, "/metrics", { headers, token: newToken() }), 401, "bad-token");
    await ok(get(site, "/metrics", { headers, token }));
  }
});
