// A site that nobody watches.
//
//   node bench/load/unattended.mjs year [PLAYERS [DAYS]]   disk use with this many daily players
//   node bench/load/unattended.mjs rebuild [GAMES]         moves during a rebuild and a backup
//
// Each day, every player plays two rated games of random moves and saves four records of progress.
// One in twenty is replaced by a newcomer. Each week there is a tournament over real boards.
import { execFile } from "node:child_process";
import { statSync } from "node:fs";
import { Agent, request } from "node:http";
import { promisify } from "node:util";
import { advanceTime } from "../../tests/server/support/clock.mjs";
import {
  MAKHOS,
  newSqliteFile,
  sql,
  startMakhos,
  waitUntil,
} from "../../tests/server/support/processes.mjs";
import { startVictim } from "./victim.mjs";

const DAY_MS = 86_400_000;
const RECORD = "x".repeat(400);

const db = newSqliteFile();
const server = await startMakhos(db, { flags: ["--bots", "none"] });
let agent = new Agent({ keepAlive: true, maxSockets: 64 });
let gameCount = 0;
let plyCount = 0;

function post(path, body, token) {
  const options = {
    method: "POST",
    agent,
    headers: token ? { authorization: `Bearer ${token}` } : {},
  };
  return new Promise((resolve, reject) => {
    const pending = request(`${server.url}/api/v1${path}`, options, async (response) => {
      const reply = JSON.parse(Buffer.concat(await response.toArray()));
      if (reply.error) reject(new Error(`POST ${path}: ${reply.error.message}`));
      else resolve(reply);
    });
    pending.on("error", reject).end(JSON.stringify(body));
  });
}

const times = (count, make) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const pickRandom = (list) => list[Math.floor(Math.random() * list.length)];
const print = (name, size, value, unit) =>
  console.log([name, size, Math.round(value), unit].join("\t"));
const createPlayer = async () => ({ ...(await post("/players", {})), version: 0 });

async function playGame(black, red) {
  const options = { to: red.id, side: "black", rated: true, clock: { seconds: 600 } };
  const challenge = await post("/challenges", options, black.token);
  const { room: id } = await post(`/challenges/${challenge.id}/accept`, {}, red.token);
  for (let room = { moves: [], legal: ["11-15"] }; !room.result; plyCount++) {
    const move = { ply: room.moves.length + 1, move: pickRandom(room.legal) };
    room = await post(`/rooms/${id}/moves`, move, (room.moves.length % 2 ? red : black).token);
  }
  gameCount++;
  return id;
}

async function saveProgress(player, day) {
  const records = [0, 1, 2, 3].map((index) => ({ key: `games/${day}-${index}`, data: RECORD }));
  ({ version: player.version } = await post(
    "/me/records",
    { version: player.version, records },
    player.token,
  ));
}

async function holdTournament(playerCount) {
  const players = Array.from({ length: playerCount }, (_, index) => ({ name: `Pupil ${index}` }));
  const { id, token } = await post("/tournaments", { players, rounds: 3 });
  const act = (body) => post(`/tournaments/${id}/actions`, body, token);
  for (let round = 1; round <= 3; round++) {
    const { rounds } = await act({ type: "pair", repeats: true });
    for (const { board, black, over } of rounds.at(-1).pairings) {
      if (!over) await act({ type: "result", round, board, results: [black] });
    }
  }
}

const readUsedBytes = () =>
  Number(
    sql(
      db,
      "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
    ),
  );

async function simulateYear(playerCount = 1000, dayCount = 365) {
  const emptyBytes = readUsedBytes();
  const players = await times(playerCount, createPlayer);
  for (let day = 1, replacedCount = 0; day <= dayCount; day++) {
    for (; replacedCount < (day * playerCount) / 20; replacedCount++) {
      players[replacedCount % playerCount] = await createPlayer();
    }
    await times(playerCount >> 1, async (pair) => {
      const [first, second] = players.slice(2 * pair);
      await playGame(first, second);
      await playGame(second, first);
    });
    await times(playerCount, (index) => saveProgress(players[index], day));
    if (day % 7 === 0) await holdTournament(Math.max(6, playerCount / 10));
    agent.destroy();
    await advanceTime(server, DAY_MS);
    agent = new Agent({ keepAlive: true, maxSockets: 64 });
    if (day % 73 === 0 || day === dayCount) {
      print(
        "disk-use",
        `${playerCount} players, day ${day}, ${gameCount} games`,
        readUsedBytes() / 1000,
        "KB",
      );
    }
  }
  const size = `${Math.round(plyCount / gameCount)} plies`;
  print("disk-use-per-game", size, (readUsedBytes() - emptyBytes) / gameCount, "bytes");
}

/** Copies 50 games that were really played until there are `count`. The copies have no derived rows. */
async function createGames(count) {
  await times(50, async () => playGame(await createPlayer(), await createPlayer()));
  const copies = `generate_series(1, ${count / 50 - 1})`;
  sql(
    db,
    `BEGIN; INSERT INTO events SELECT substr(entity, 1, 4) || printf('%04d', value), seq, data
       FROM events, ${copies} WHERE entity NOT LIKE '%:%';
     INSERT INTO entities SELECT substr(id, 1, 4) || printf('%04d', value), seq, 0, 0, 0, born
       FROM entities, ${copies} WHERE id NOT LIKE '%:%'; COMMIT`,
  );
}

async function timeMovesDuring(name, size, action) {
  const victim = await startVictim(server);
  const started = performance.now();
  await action(victim);
  print(name, size, performance.now() - started, "ms");
  const { maxMs, maxCpuMs, failures } = await victim.takeReport();
  print(`${name} slowest move`, `${size}, ${failures} failed`, maxMs, "ms");
  print(`${name} slowest move, server processor`, size, maxCpuMs, "ms");
  await victim.stop();
}

async function timeRebuild(count = 10_000) {
  await createGames(count);
  const rebuild = () => promisify(execFile)(MAKHOS, ["rebuild", "--db", db]);
  await timeMovesDuring("rebuild", `${count} games, every row missing`, rebuild);
  await timeMovesDuring("rebuild", `${count} games, no row wrong`, rebuild);
  const countBackups = () => server.output.split("daily backup").length;
  const before = countBackups();
  await advanceTime(server, DAY_MS);
  await timeMovesDuring("daily-backup", `${statSync(db).size >> 20} MB`, () =>
    waitUntil(() => countBackups() > before),
  );
}

const [scenario, ...sizes] = process.argv.slice(2);
await { year: simulateYear, rebuild: timeRebuild }[scenario](...sizes.map(Number));
process.exit(0);
