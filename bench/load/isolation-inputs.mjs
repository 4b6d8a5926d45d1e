// The largest things that the limits allow, and the costliest request for each operation.
import { Agent } from "node:http";
import { call, newToken } from "../../tests/server/support/client.mjs";
import { MAKHOS, run, sql } from "../../tests/server/support/processes.mjs";

const API = "/api/v1";
const LONG_NAME = "น้ำฝน ".repeat(5).trim();

const MAX_TOURNAMENT_LOG_BYTES = 4 << 20;
const ROOM_COUNT = 50;

let addressCount = 0;

/** The server as a new address sees it, through the trusted proxy. */
export function fromNewAddress({ url }) {
  addressCount++;
  return { url, headers: { "x-forwarded-for": `10.0.${addressCount >> 8}.${addressCount & 255}` } };
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function createClient(server) {
  const agent = new Agent({ keepAlive: true, maxSockets: 16 });
  return async (path, body, token, method = "POST") =>
    (await call(server, method, API + path, { body, token, agent })).body;
}

/** Plays the first legal move until the game ends or `plies` are played. */
async function playGame(send, id, tokens, plies) {
  let room = await send(`/rooms/${id}`, undefined, undefined, "GET");
  while (!room.result && room.moves.length < plies) {
    const move = { ply: room.moves.length + 1, move: room.legal[0] };
    room = await send(`/rooms/${id}/moves`, move, tokens[room.turn === "black" ? 0 : 1]);
  }
  return room;
}

/** Rematches until the room takes no more, so that its log is as long as a log can be. */
async function fillRoom(send, id, tokens) {
  const act = (type, token) => send(`/rooms/${id}/actions`, { type }, token);
  for (let order = tokens; ; order = [order[1], order[0]]) {
    if (!(await playGame(send, id, order, 400)).result) await act("resign", order[0]);
    if ((await act("offer-rematch", order[0])).error) return;
    if ((await act("accept-rematch", order[1])).error) return;
  }
}

/** A player whose latest games each lie in a different full room, which is the worst to export. */
async function createVeteran(send, db) {
  const [player, opponent] = [await send("/players", {}), await send("/players", {})];
  const options = { to: opponent.id, side: "black", clock: { seconds: 3600 } };
  const challenge = await send("/challenges", options, player.token);
  const { room } = await send(`/challenges/${challenge.id}/accept`, {}, opponent.token);
  await fillRoom(send, room, [player.token, opponent.token]);
  const toCode = (index) =>
    `YYYYY${[...index.toString(8).padStart(3, "0")].map((digit) => "23456789"[digit]).join("")}`;
  const rooms = times(ROOM_COUNT, toCode);
  const copy = (code) => `
    INSERT INTO entities SELECT '${code}', seq, 0, 0, 0, born FROM entities WHERE id = '${room}';
    INSERT INTO events SELECT '${code}', seq, data FROM events WHERE entity = '${room}';`;
  sql(db, `BEGIN; ${rooms.map(copy).join("")} COMMIT`);
  run(MAKHOS, "rebuild", "--db", db);
  return { ...player, rooms };
}

async function createBusyBot(send) {
  const [bot, opponent] = [
    await send("/players", { bot: true }),
    await send("/players", { bot: true }),
  ];
  for (let games = 0; games < 300; games++) {
    const { id } = await send("/challenges", { to: opponent.id, clock: { days: 14 } }, bot.token);
    if (!id || (await send(`/challenges/${id}/accept`, {}, opponent.token)).error) break;
  }
  return bot;
}

const listEntrants = (count) =>
  times(count, (index) => ({ name: `${LONG_NAME} ${index}`, team: `${LONG_NAME}${index % 50}` }));

/** A thousand players, with rounds paired, and then a log that is filled to its limit. */
async function createLargeEvent(send, db) {
  const event = await send("/tournaments", { players: listEntrants(1000), system: "knockout" });
  const act = (body) => send(`/tournaments/${event.id}/actions`, body, event.token);
  const { rounds } = await act({ type: "pair" });
  await Promise.all(
    rounds[0].pairings
      .slice(-100)
      .map(({ board, black }) => act({ type: "result", round: 1, board, results: [black] })),
  );
  await act({ type: "rename", player: "p1", name: LONG_NAME });
  const key = `'t:${event.id}'`;

  const [bytes, lastBytes] = sql(
    db,
    `SELECT sum(length(CAST(data AS BLOB))), (SELECT length(CAST(data AS BLOB)) FROM events WHERE entity = ${key} ORDER BY seq DESC) FROM events WHERE entity = ${key}`,
  ).split("|");
  const count = Math.floor((0.95 * MAX_TOURNAMENT_LOG_BYTES - bytes) / lastBytes);
  sql(
    db,
    `BEGIN; INSERT INTO events SELECT entity, seq + value, data FROM generate_series(1, ${count}),
       (SELECT * FROM events WHERE entity = ${key} ORDER BY seq DESC LIMIT 1);
     UPDATE entities SET seq = seq + ${count} WHERE id = ${key}; COMMIT`,
  );
  return event;
}

const LARGE_CLASS = {
  title: LONG_NAME,
  rules: "american",
  pupils: times(250, (index) => ({ name: `${LONG_NAME} ${index}` })),
};
const PROBLEM = { rules: "american", fen: "B:W21-32:B1-12" };

/** The most pupils and assignments, with no attempts. */
async function createLargeClass(send) {
  const created = await send("/classes", LARGE_CLASS);
  const puzzle = (await send("/puzzles/2027-01-08", undefined, undefined, "GET")).puzzles[0].id;
  for (let index = 0; index < 200; index++) {
    const assignment = {
      type: "assign",
      title: `${index}`,
      due: "2030-01-01",
      items: times(40, () => ({ puzzle })),
    };
    const { error } = await send(`/classes/${created.id}/actions`, assignment, created.token);
    if (error) throw new Error(error.message);
  }
  return { ...(await send(`/classes/${created.id}`, undefined, created.token, "GET")), ...created };
}

const LARGE_PDN = `1. 11-15 ${"(9-13 22-18 10-15 18-14) ".repeat(155)}*\n`.repeat(64);
const LARGE_OBJECT = Object.fromEntries(times(80_000, (index) => [`k${index}`, {}]));

export async function createFixtures(server, db) {
  const send = createClient(server);
  const player = await createVeteran(send, db);
  await send("/me/progress", { version: 0, data: LARGE_OBJECT }, player.token);
  const seat = await send("/rooms", {});
  const other = await send(`/rooms/${seat.id}/join`, {});
  const { moves } = await playGame(send, seat.id, [seat.token, other.token], 400);

  return {
    player,
    moves,
    bot: await createBusyBot(send),
    challenges: await send("/challenges", { open: true, clock: { days: 3 } }, player.token),
    rooms: { id: player.rooms[0], token: player.token },
    tournaments: await createLargeEvent(send, db),
    studies: await send("/studies", { pdn: LARGE_PDN }),
    classes: await createLargeClass(send),
    problems: await send("/problems", PROBLEM),
    players: player,
    puzzles: { id: "2027-01-08" },
  };
}

const encode = (value) => Buffer.from(JSON.stringify(value));

// The body that takes the most memory and time to parse, whatever the route makes of it.
const MANY_OBJECTS = encode({ type: "add", players: [], team: times(340_000, () => ({})) });

/** By operationId: what to change in the default request, given the fixtures and its index. */
const COSTLIEST = {
  getMe: ({ bot }) => ({ token: bot.token }),
  getMyEvents: ({ bot }) => ({ token: bot.token }),
  postSeek: ({ bot }) => ({ token: bot.token }),
  postProgress: () => ({ body: { version: 0, data: LARGE_OBJECT } }),
  postRecords: () => ({
    body: {
      version: 1,
      records: times(200, (index) => ({ key: `k${index}`, data: "x".repeat(5000) })),
    },
  }),
  getRoom: ({ player }, index) => ({ id: player.rooms[index % ROOM_COUNT] }),
  getEvents: ({ player }, index) => ({ id: player.rooms[index % 5], token: undefined }),
  getGames: ({ player }, index) => ({ id: player.rooms[index % ROOM_COUNT] }),
  getPdn: ({ player }, index) => ({ id: player.rooms[index % ROOM_COUNT] }),
  getRooms: ({ player }) => ({
    query: `ids=${player.rooms}`,
  }),
  postMove: ({ player }, index) => ({
    id: player.rooms[index % ROOM_COUNT],
    body: { ply: 1, move: "11-15" },
  }),
  postAction: ({ player }, index) => ({
    id: player.rooms[index % ROOM_COUNT],
    body: { type: "say", phrase: "hello" },
  }),
  createRoom: () => ({ body: { token: newToken() } }),
  getPng: ({ moves }, index) => ({ query: `wide=on&moves=${moves}&v=${index}` }),
  getSvg: ({ moves }, index) => ({ query: `moves=${moves}&v=${index}` }),
  getGif: ({ moves }, index) => ({ query: `moves=${moves}&v=${index}` }),
  publishStudy: () => ({ body: { pdn: LARGE_PDN } }),
  updateStudy: () => ({ body: { pdn: LARGE_PDN } }),
  createTournament: () => ({ body: { players: listEntrants(1000) } }),
  postTournamentAction: (_, index) => ({
    body: [{ type: "pair" }, { type: "undo" }, { type: "rename", player: "p2", name: `${index}` }][
      index % 3
    ],
  }),
  createClass: () => ({ body: LARGE_CLASS, token: undefined }),
  actInClass: ({ classes }, index) => ({
    body: { type: "issue-code", pupil: classes.pupils[index % 250].id },
  }),
  getPupil: ({ classes }) => ({ secondId: classes.pupils[0].id }),
  getAssignmentResults: ({ classes }) => ({ secondId: classes.assignments[0].id }),
  createProblem: () => ({ body: { ...PROBLEM, token: newToken() } }),
  postProblemAttempt: () => ({ body: { solver: newToken(), moves: ["11-15"] } }),
};

const LARGE_BODY_OPERATIONS =
  /Progress|Records|Study|createTournament|TournamentAction|createClass/;

/** The floods to run for one operation of the contract. */
export function listFloods({ path, method, operationId, requestBody }, fixtures) {
  const subject = fixtures[path.split("/")[3]] ?? fixtures.player;
  const encodedBodies = new Map();
  function makeRequest(index) {
    const defaults = { token: fixtures.player.token, ...subject, body: requestBody && {} };
    const {
      id,
      secondId = "0",
      token,
      query,
      body,
    } = {
      ...defaults,
      ...COSTLIEST[operationId]?.(fixtures, index),
    };
    // A large body is the same each time, and encoding it again would starve the victim's thread.
    const encoded = encodedBodies.get("large") ?? (body && encode(body));
    if (encoded?.length > 4096) encodedBodies.set("large", encoded);
    return {
      path: path.replace(/{\w+}/, id).replace(/{\w+}/, secondId) + (query ? `?${query}` : ""),
      token,
      body: encoded,
    };
  }
  const hasLargeBody = requestBody && LARGE_BODY_OPERATIONS.test(operationId);
  const isCold =
    /^\/api\/v1\/(rooms|tournaments)/.test(path) && /^get(Rooms?|Tournament)$/.test(operationId);
  const floods = [
    { name: "costliest", makeRequest, isCold, connections: hasLargeBody ? 40 : undefined },
  ];
  if (hasLargeBody && method === "post") {
    const request = { ...makeRequest(0), body: MANY_OBJECTS };
    floods.push({ name: "1 MB of objects", makeRequest: () => request, connections: 20 });
  }
  return floods;
}
