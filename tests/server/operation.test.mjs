// Starting, stopping, full disks, and the commands that a host runs.
import assert from "node:assert/strict";

import {
  chmodSync,
  chownSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";

import {
  act,
  create,
  get,
  healthy,
  metric,
  move,
  ok,
  post,
  ROOMS,
  rawSocket,
  rejected,
  startGame,
  state,
  watch,
} from "./support/client.mjs";
import {
  createTemporaryDirectory,
  DATABASES,
  launch,
  MAKHOS,
  newSqliteFile,
  run,
  sharedPostgres,
  sql,
  startMakhos,
  waitUntil,
} from "./support/processes.mjs";

function succeeds(...messages) {
  const { status, stdout, stderr } = run(MAKHOS, ...messages);
  assert.equal(status, 0, stderr);
  return stdout;
}

function fails(expected, pattern, ...messages) {
  const { status, stderr } = run(MAKHOS, ...messages);
  assert.equal(status, expected, stderr);
  assert.match(stderr, pattern);
  return stderr;
}

async function serve(t, db, options) {
  const server = await startMakhos(db, options);
  t.after(() => server.stop());
  return server;
}

test("with no set-up, rooms go in the data folder; SIGTERM ends cleanly", async (t) => {
  const data = join(createTemporaryDirectory(), "new/folder");
  const env = { MAKHOS_DATA: data, MAKHOS_PUBLIC_URL: "https://a.example/" };
  const site = await serve(t, null, { env });
  const { id, black } = await startGame(site, { name: "Somchai" }, ["11-15"]);
  assert.equal((await ok(get(site, "/host.json"))).origin, "https://a.example");
  assert.equal(await metric(site, "makhos_moves_total"), 1);
  assert.equal(await metric(site, "makhos_post_seconds_count"), 3);
  const stream = await watch(site, black);
  await rawSocket(site, "GET /");
  assert.equal(await site.stop(), 0);
  await waitUntil(() => stream.closed && site.output.includes("stopped"));
  assert.ok(stream.response.complete);
  assert.deepEqual(readdirSync(data), ["backups", "rooms.db"]);
  assert.equal(statSync(join(data, "rooms.db")).mode & 0o077, 0);
  assert.match(site.output, /^\d{4}-\S+Z info stopping on SIGTERM$/m);
  assert.doesNotMatch(site.output, new RegExp(`Somchai|${id}|${black.token}`));
});

test("bad settings are refused by name, and a password is never shown", async (t) => {
  const db = newSqliteFile();
  const { port } = await serve(t, newSqliteFile());
  fails(1, /already in use.*--port/, "serve", "--db", db, "--port", `${port}`);
  fails(2, /--public-url/, "serve", "--db", db, "--public-url", "https://a.example/path");
  fails(2, /--trusted-proxy/, "serve", "--db", db, "--trusted-proxy", "10.0.0.0/33");
  fails(2, /--db/, "serve", "--db", "mysql://x");
  fails(1, /No such file/, "backup", "--db", `${db}.none`, `${db}.copy`);
  const nowhere = `?host=${createTemporaryDirectory()}`;
  for (const url of [`postgresql://me:hunter2@/x${nowhere}`, "postgresql://me:hunter2%zz@/x"]) {
    assert.doesNotMatch(fails(1, /postgresql/i, "serve", "--db", url), /hunter2/);
  }
});

test("a newer, damaged, foreign or held file is refused and left untouched", async (t) => {
  const good = newSqliteFile();
  const site = await serve(t, good);
  await startGame(site, {}, ["11-15"]);
  fails(1, /rooms\.db: another Makhos server/, "serve", "--port", "0", "--db", good);
  fails(1, /another Makhos server/, "copy", "--db", good, newSqliteFile());
  await create(site);
  await site.stop();
  const bytes = readFileSync(good);
  for (const [spoil, cause] of [
    [(db) => sql(db, "PRAGMA user_version = 99"), /newer version/],
    [(db) => sql(db, "PRAGMA application_id = 7"), /not a Makhos database/],
    [(db) => writeFileSync(db, "Dear diary, this is no database at all.".repeat(9)), /damaged/],
    [(db) => writeFileSync(db, bytes.subarray(0, 8192)), /damaged/],
    [(db) => writeFileSync(db, Buffer.from(bytes).fill(0x55, 12_288, 16_384)), /damaged/],
  ]) {
    const db = newSqliteFile();
    copyFileSync(good, db);
    spoil(db);
    const before = readFileSync(db);
    assert.ok(fails(1, cause, "serve", "--port", "0", "--db", db).includes(db));
    assert.deepEqual(readFileSync(db), before);
    assert.deepEqual(readdirSync(dirname(db)), ["rooms.db"]);
  }
});

test("a server waits out another's long migration", async (t) => {
  const db = await DATABASES.PostgreSQL();
  const script = `(echo "SELECT pg_advisory_lock(1296779347), 'held';"; exec cat) | psql -XAt "$0"`;
  const other = await launch(["sh", "-c", script, db], /held/);
  const starting = serve(t, db);
  // It polls, so no statement of its own can time out however long the other takes.
  await waitUntil(() =>
    sql(
      db,
      "SELECT 1 FROM pg_stat_activity WHERE application_name = 'makhos' AND query LIKE '%pg_try_advisory%'",
    ),
  );
  await other.endInput();
  await create(await starting);
});

test("once a newer version has migrated PostgreSQL, no older server writes to it", async (t) => {
  const db = await DATABASES.PostgreSQL();
  const site = await serve(t, db);
  const { black } = await startGame(site);
  const before = sql(
    db,
    "LOCK TABLE heartbeat; INSERT INTO schema_versions VALUES (99); SELECT * FROM heartbeat",
  );
  await rejected(move(site, black, 1, "11-15"), 503, "unavailable");
  await rejected(get(site, "/healthz"), 503, "unavailable");
  await waitUntil(() => /error .*made by a newer version/.test(site.output));
  await site.stop();
  fails(1, /database rooms\d+: made by a newer version/, "serve", "--port", "0", "--db", db);
  assert.equal(sql(db, "SELECT * FROM heartbeat"), before);
});

test("PostgreSQL's encoding must hold every name", async (t) => {
  const postgres = await sharedPostgres();
  const encoded = (name) => postgres.newDatabase(`ENCODING '${name}' TEMPLATE template0`);
  const bytes = encoded("SQL_ASCII");
  await startGame(await serve(t, bytes), { name: "น้ำ" });
  assert.match(sql(bytes, "SELECT data FROM events"), /น้ำ/);
  const latin = encoded("LATIN1");
  fails(1, /rooms\d+: its encoding is LATIN1.*UTF8/, "serve", "--port", "0", "--db", latin);
  fails(1, /its encoding is LATIN1/, "copy", "--db", bytes, latin);
  assert.equal(sql(latin, "SELECT to_regclass('heartbeat')"), "");
});

test("backup only reads PostgreSQL, so a standby or a reader's role will do", async (t) => {
  const db = await DATABASES.PostgreSQL();
  await startGame(await serve(t, db));
  sql(db, "CREATE ROLE reader LOGIN IN ROLE pg_read_all_data");
  const reader = `${db}&user=reader&options=-cdefault_transaction_read_only%3Don`;
  assert.match(succeeds("backup", "--db", reader, newSqliteFile()), /1 room with 2 events/);
});

test("Makhos may have a schema of its own beside another program's tables", async (t) => {
  const db = await DATABASES.PostgreSQL();
  sql(db, "CREATE TABLE rooms (guest text); CREATE SCHEMA makhos");
  await startGame(await serve(t, db));
  assert.equal(sql(db, "SELECT count(*) FROM makhos.entities"), "1");
});

test("a write-protected file or folder can be the source of a copy or a backup", async (t) => {
  // Root writes anywhere until it gives up that right.
  const makhos = process.getuid() ? [MAKHOS] : ["setpriv", "--bounding-set=-dac_override", MAKHOS];
  const copies = (command, db, events) => {
    const before = readdirSync(dirname(db));
    const { stdout, stderr } = run(...makhos, command, "--json", "--db", db, newSqliteFile());
    assert.equal(stdout.trim(), JSON.stringify({ rooms: 1, events }), stderr);
    assert.deepEqual(readdirSync(dirname(db)), before);
  };
  const live = newSqliteFile();
  const site = await serve(t, live);
  const { black } = await startGame(site);
  const saved = join(createTemporaryDirectory(), "100%41 #1?.db");
  succeeds("backup", "--db", live, saved);
  for (const [file, directory] of [
    [0o400, 0o500],
    [0o600, 0o500],
    [0o400, 0o700],
  ]) {
    chmodSync(saved, file);
    chmodSync(dirname(saved), directory);
    for (const command of ["copy", "backup"]) copies(command, saved, 2);
  }
  // This move is only in the log.
  await ok(move(site, black, 1, "11-15"));
  chmodSync(live, 0o400);
  copies("backup", live, 3);
  await site.stop("SIGKILL");
  copies("copy", live, 3);
});

test("the service's settings file offers every variable of serve", () => {
  const variables = (text) => [...new Set(text.match(/MAKHOS_[A-Z_]+/g))].sort();
  assert.deepEqual(
    variables(readFileSync("packaging/makhos.default", "utf8")),
    variables(succeeds("serve", "--help")),
  );
});

test("the documented restore leaves the service a database of its own", async (t) => {
  const [home, directory] = [createTemporaryDirectory(), createTemporaryDirectory()];
  const db = join(directory, "rooms.db");
  const site = await serve(t, db);
  const { black } = await startGame(site);
  succeeds("backup", "--db", db, join(home, "rooms-monday.db"));
  await ok(act(site, black, "resign"));
  await site.stop("SIGKILL");
  rmSync(db);
  // As systemd lays it out: a link to a folder that a passing user owns.
  symlinkSync(directory, join(home, "state"));
  if (process.getuid() === 0) chownSync(directory, 61_234, 61_234);
  const steps = /```sh\n(systemctl stop.*?)```/s
    .exec(readFileSync("docs/hosts/operations.md", "utf8"))[1]
    .replace(/^systemctl .*/gm, "")
    .replaceAll("/var/lib/makhos", "state")

    .replace(/^makhos/m, '"$1"');
  const { status, stderr } = run("sh", "-ec", `cd "$0"\n${steps}`, home, resolve(MAKHOS));
  assert.equal(status, 0, stderr);
  assert.deepEqual(
    [readdirSync(directory), statSync(db).uid],
    [["backups", "rooms.db"], statSync(directory).uid],
  );
  await ok(move(await serve(t, db), black, 1, "11-15"));
});

test("a full disk gives 503 and acknowledges nothing, until there is space", async (t) => {
  const db = newSqliteFile();
  const site = await serve(t, db);
  const { black, red } = await startGame(site, { clock: { seconds: 600 } }, ["11-15", "22-18"]);
  const stream = await watch(site, red);
  const limitFiles = (size) => run("prlimit", "--pid", `${site.pid}`, `--fsize=${size}:`);
  limitFiles(statSync(`${db}-wal`).size);
  await rejected(move(site, black, 3, "15x22"), 503, "unavailable");
  await rejected(post(site, ROOMS), 503, "unavailable");
  await rejected(get(site, "/healthz"), 503, "unavailable");
  const paused = await stream.sees((room) => room.paused);
  const read = await state(site, black);
  assert.deepEqual([read.seq, read.clock], [4, paused.clock]);
  limitFiles("unlimited");
  await ok(move(site, black, 3, "15x22"));
  await stream.sees((room) => !room.paused && room.seq === 5);
  await healthy(site);
  assert.match(site.output, /error .*rooms\.db: disk[\s\S]*takes writes again/);
});

for (const [kind, newDatabase] of Object.entries(DATABASES)) {
  test(`${kind}: an empty database or another program's is refused and left untouched`, async (t) => {
    const ours = newSqliteFile();
    await (await serve(t, ours)).stop();
    const db = await newDatabase();
    if (kind === "SQLite") writeFileSync(db, "");
    const contents = () =>
      kind === "SQLite"
        ? [readFileSync(db), readdirSync(dirname(db))]
        : sql(db, "SELECT relname FROM pg_class ORDER BY 1");
    const target = newSqliteFile();
    const commands = [
      ["backup", "--db", db, target],
      ["copy", "--db", db, target],
      ["forget", "--db", db, "K7MP3XQD"],
    ];
    const allReject = () => {
      const before = contents();
      for (const messages of commands) fails(1, /rooms\S+: .*not a Makhos database/, ...messages);
      assert.deepEqual([contents(), readdirSync(dirname(target))], [before, []]);
    };
    allReject();
    commands.push(["serve", "--port", "0", "--db", db], ["copy", "--db", ours, db]);
    sql(db, "CREATE TABLE invoices (total integer)");
    allReject();
    sql(
      db,
      "CREATE TABLE schema_versions (version bigint); INSERT INTO schema_versions VALUES (1)",
    );
    allReject();
  });

  test(`${kind}: forget deletes a room from under a running server`, async (t) => {
    const db = await newDatabase();
    const site = await serve(t, db);
    const [doomed, kept] = [await startGame(site, { name: "Forgetmenot" }), await startGame(site)];
    const stream = await watch(site, doomed.black);
    succeeds("forget", "--db", db, doomed.id.toLowerCase());
    await waitUntil(() => stream.closed);
    await rejected(get(site, `${ROOMS}/${doomed.id}`), 404, "no-room");
    await rejected(move(site, doomed.black, 1, "11-15"), 404, "no-room");
    await ok(move(site, kept.black, 1, "11-15"));
    assert.equal(sql(db, "SELECT DISTINCT entity FROM events"), kept.id);
    for (const file of kind === "SQLite" ? [db, `${db}-wal`] : []) {
      assert.ok(!readFileSync(file).includes("Forgetmenot"));
    }
    fails(1, /no room/, "forget", "--db", db, doomed.id);
    const alphabet = /no room.* 8 of the characters 23456789ACDEFHJKMNPQRTVWXY/;
    fails(1, alphabet, "forget", "--db", db, "K7MP-3XQ0");
  });

  test(`${kind}: a backup taken while serving restores, and play goes on`, async (t) => {
    const db = await newDatabase();
    const site = await serve(t, db);
    const { black, red } = await startGame(site, { name: "น้ำ" }, ["11-15"]);
    const copy = newSqliteFile();
    const totals = JSON.parse(succeeds("backup", "--json", "--db", db, copy));
    assert.deepEqual(totals, { rooms: 1, events: 3 });
    assert.deepEqual(readdirSync(dirname(copy)), ["rooms.db"]);
    fails(1, /File exists/, "backup", "--db", db, copy);
    await ok(act(site, black, "resign"));
    const target = await newDatabase();
    succeeds("copy", "--db", copy, target);
    fails(1, /has rooms already/, "copy", "--db", copy, target);
    const room = await ok(move(await serve(t, target), red, 2, "22-18"));
    assert.deepEqual([room.moves, room.players.black.name], [["11-15", "22-18"], "น้ำ"]);
    sql(copy, "DELETE FROM events WHERE seq = 2");
    fails(1, /damaged/, "backup", "--db", copy, `${copy}.2`);
    assert.ok(!existsSync(`${copy}.2`));
  });
}
