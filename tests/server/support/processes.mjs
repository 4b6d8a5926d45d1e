// Real servers for tests and benchmarks: makhos, PostgreSQL and nginx, all on this machine.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const MAKHOS = process.env.MAKHOS ?? "build/release/makhos";

// Set by scripts/test-windows. makhos.exe has no PostgreSQL driver, and stops cleanly on Ctrl-C.
const IS_WINDOWS = Boolean(process.env.MAKHOS_EXE);
const translateSignal = (name) => (IS_WINDOWS && name === "SIGTERM" ? "SIGINT" : name);

const children = new Set();
const directories = [];
process.on("exit", () => {
  for (const child of children) child.kill(child.lastSignal);
  for (const directory of directories)
    rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
});

export function createTemporaryDirectory() {
  directories.push(mkdtempSync(join(tmpdir(), "makhos-test-")));
  return directories.at(-1);
}

/** Calls until the result is truthy, and gives it. */
export async function waitUntil(check, seconds = 90) {
  const deadline = Date.now() + seconds * 1000;
  for (let pause = 5; ; pause = Math.min(pause * 2, 100)) {
    const result = await check();
    if (result) return result;
    assert.ok(Date.now() < deadline, `timed out waiting for ${check}`);
    await sleep(pause);
  }
}

export function run(command, ...messages) {
  return spawnSync(command, messages, { encoding: "utf8", timeout: 120_000, maxBuffer: 1 << 26 });
}

/** Starts a program and waits until its output matches. It never outlives this one. */
export async function launch(messages, ready, { env, lastSignal = "SIGKILL" } = {}) {
  const child = spawn(messages[0], messages.slice(1), {
    env: { ...process.env, MAKHOS_TEST_CLOCK: "1", MAKHOS_ENDGAME_PIECES: "4", ...env },
  });
  const exited = once(child, "exit").finally(() => children.delete(child));
  children.add(Object.assign(child, { lastSignal }));
  const program = {
    pid: child.pid,
    output: "",
    endInput() {
      child.ref();
      child.stdin.end();
      return exited;
    },
    signal: (name) => child.kill(translateSignal(name)),
    async stop(signal = "SIGTERM") {
      child.ref();
      child.kill(translateSignal(signal));
      return (await exited)[0];
    },
  };
  let isReady = false;
  await new Promise((resolve, reject) => {
    for (const pipe of [child.stdout, child.stderr]) {
      pipe.unref().on("data", (text) => {
        program.output += text;
        if (ready.test(program.output)) resolve();
      });
    }
    child.on("exit", () => isReady || [child.stdout, child.stderr].map((pipe) => pipe.ref()));
    child.on("close", () => reject(new Error(`${messages[0]} ended: ${program.output}`)));
  });
  isReady = true;
  child.unref();
  return program;
}

export async function startMakhos(db, { flags = [], port = 0, limits = "off", ...options } = {}) {
  const messages = [MAKHOS, "serve", "--port", `${port}`, "--rate-limit", limits, ...flags];
  // Without the flag a site has the default bots, or those that its host has chosen.
  if (!flags.includes("--bots") && !options.hasDefaultBots) messages.push("--bots", "none");
  const address = /Makhos is at (\S+)\n/;
  const server = await launch(
    [...(options.under ?? []), ...messages, ...(db ? ["--db", db] : [])],
    address,
    options,
  );
  server.url = address.exec(server.output)[1];
  server.port = Number(new URL(server.url).port);
  server.again = () => startMakhos(db, { flags, limits, port: server.port, ...options });
  return server;
}

/** Runs SQL on either kind of database, and gives the rows as text. */
export function sql(db, text) {
  const { status, stdout, stderr } = db.startsWith("postgres")
    ? run("psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", text, db)
    : run("sqlite3", "-cmd", ".timeout 20000", db, text);
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

/** Moves the service clock on. Servers learn of it with their next write, within a second. */
export function advanceClock(db, seconds) {
  const ms = seconds * 1000;
  sql(
    db,
    `BEGIN; UPDATE heartbeat SET downtime_ms = downtime_ms - ${ms};
     UPDATE servers SET seen = seen + ${ms}; COMMIT`,
  );
}

export function newSqliteFile() {
  return join(createTemporaryDirectory(), "rooms.db");
}

export async function startPostgres(directory = createTemporaryDirectory()) {
  const url = (name) => `postgresql:///${name}?host=${directory}&user=makhos`;
  let program;
  let count = 0;
  const postgres = {
    directory,
    async start() {
      const messages = ["tests/support/postgres.sh", directory];
      program = await launch(messages, /ready to accept/, { lastSignal: "SIGQUIT" });
    },
    /** No checkpoint and no goodbye: the next start must recover from the log. */
    crash: () => program.stop("SIGQUIT"),
    pid: () => program.pid,
    newDatabase(options = "") {
      sql(url("postgres"), `CREATE DATABASE rooms${++count} ${options}`);
      return url(`rooms${count}`);
    },
  };
  await postgres.start();
  return postgres;
}

export function startStandby(primary) {
  const directory = createTemporaryDirectory();
  const from = ["--host", primary.directory, "--username", "makhos"];
  const how = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"];
  const copied = run("pg_basebackup", ...from, ...how, "--pgdata", join(directory, "data"));
  assert.equal(copied.status, 0, copied.stderr);
  if (process.getuid() === 0) run("chown", "-R", "postgres", directory);
  return startPostgres(directory);
}

/** A way to PostgreSQL. While it is silent, a login gets through and nothing after it. */
export async function startRelay(postgres, db) {
  const [directory, sockets] = [createTemporaryDirectory(), new Set()];
  const relay = {
    db: db.replace(postgres.directory, directory),
    isSilent: false,
    silence() {
      relay.isSilent = true;
      for (const socket of sockets) socket.destroy();
    },
  };
  const server = createServer((client) => {
    const [far, isSilent] = [connect(join(postgres.directory, ".s.PGSQL.5432")), relay.isSilent];
    client[isSilent ? "once" : "on"]("data", (bytes) => far.write(bytes));
    far.pipe(client);
    client.on("close", () => far.destroy());
    for (const socket of [client, far]) sockets.add(socket.unref().on("error", () => {}));
  });
  await once(server.listen(join(directory, ".s.PGSQL.5432")).unref(), "listening");
  return relay;
}

/** Another program, which runs this SQL on a SQLite file and then sits in its transaction. */
export async function holdTransaction(db, text) {
  const script = `(echo ".timeout 20000"; echo "$1; SELECT 'held';"; exec cat) | sqlite3 "$0"`;
  const holder = await launch(["sh", "-c", script, db, text], /held/);
  return holder.endInput;
}

let shared;
export const sharedPostgres = () => {
  shared ??= startPostgres();
  return shared;
};

export const DATABASES = {
  SQLite: async () => newSqliteFile(),
  ...(!IS_WINDOWS && { PostgreSQL: async () => (await sharedPostgres()).newDatabase() }),
};

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export function accepts(port) {
  return new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () => resolve(socket.destroy()));
    socket.on("error", () => resolve(false));
  });
}

/** nginx with packaging/nginx.conf, changing only the ports and the certificate's place. */
export async function startProxy(servers) {
  const directory = createTemporaryDirectory();
  const port = await freePort();
  const certificate = join(directory, "fullchain.pem");
  const made = run(
    ..."openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256".split(" "),
    ...["-subj", "/CN=makhos", "-addext", "subjectAltName=DNS:makhos.example.org"],
    ...["-keyout", join(directory, "privkey.pem"), "-out", certificate],
  );
  assert.equal(made.status, 0, made.stderr);
  const site = readFileSync("packaging/nginx.conf", "utf8")
    .replace(/:808([01]) /g, (_, index) => `:${servers[index].port} `)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/letsencrypt/live/makhos.example.org", directory);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((name) => `${name}_temp_path ${directory};`)
    .join(" ");
  writeFileSync(
    join(directory, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
     http { access_log off; ${paths}\n${site} }`,
  );
  const proxy = await launch(
    ["nginx", "-p", directory, "-c", "nginx.conf", "-e", "stderr"],
    /nginx/,
    {
      env: { PATH: `${process.env.PATH}:/usr/sbin` },
    },
  );
  await waitUntil(() => accepts(port));
  return Object.assign(proxy, { url: `https://127.0.0.1:${port}`, ca: readFileSync(certificate) });
}
