// Bad input, rude clients and the stated limits.
import assert from "node:assert/strict";
import { Agent } from "node:http";
import { after, before, test } from "node:test";
import {
  act,
  call,
  create,
  get,
  join,
  metric,
  move,
  newToken,
  ok,
  post,
  ROOMS,
  rawSocket,
  rejected,
  startGame,
  state,
  watch,
} from "./support/client.mjs";
import { newSqliteFile, startMakhos, waitUntil } from "./support/processes.mjs";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

let server;
let slow;
let visitors = 0;

/** The server as seen from a fresh address, through a trusted proxy. */
const newVisitor = (address = `192.0.2.${++visitors}`) => ({
  ...server,
  headers: { "x-forwarded-for": `198.51.100.7, ${address}` },
});

before(async () => {
  const flags = ["--trusted-proxy", "10.0.0.0/8,127.0.0.1"];
  server = await startMakhos(newSqliteFile(), { limits: "on", flags });
  // These wait out their deadline while the other tests run.
  slow = {
    silent: await rawSocket(server),
    dripping: await rawSocket(server, "GET / HTTP/1.1\r\n"),
    unfinished: await rawSocket(server, `POST ${ROOMS} HTTP/1.1\r\nContent-Length: 9\r\n\r\n{`),
    stream: await watch(server, await create(server)),
  };
  setInterval(() => slow.dripping.write("A: b\r\n"), 200).unref();
});
after(() => server.stop());

test("a malformed body is refused with its cause", async () => {
  for (const [body, status, code, cause] of [
    ["{", 400, "bad-json", /not JSON/],
    ['{"name":"a","name":"b"}', 400, "bad-json", /duplicate/],
    ["{} x", 400, "bad-json", /end of file/],
    [Buffer.from('{"name":"\xff"}', "latin1"), 400, "bad-json", /decode/],
    ['{"name":"a\\u0000b"}', 400, "bad-json", /u0000/],
    ["[".repeat(4000), 400, "bad-json", /not JSON/],
    ["[]", 400, "bad-request", /object/],
    [{ clok: {} }, 400, "bad-request", /clok/],
    [{ name: 5 }, 400, "bad-request", /name/],
    [{ rules: "russian" }, 400, "bad-request", /rules/],
    [{ side: "white" }, 400, "bad-request", /side/],
    [{ token: "short" }, 400, "bad-request", /16/],
    [{ clock: 5 }, 400, "bad-request", /clock/],
    [{ clock: { seconds: 0 } }, 400, "bad-request", /seconds/],
    [{ clock: { seconds: 1e30 } }, 400, "bad-request", /seconds/],
    [{ clock: { seconds: 60, increment: 0.5 } }, 400, "bad-request", /increment/],
    [{ fen: "B:W33:B1" }, 422, "bad-position", /33/],
    [{ fen: "B:W8,11:B4" }, 422, "bad-position", /won/],
    [{ name: "x".repeat(31) }, 422, "name-too-long", /30/],
    [{ name: "a\u202eb" }, 422, "bad-name", /direction/],
    [{ name: "x".repeat(5000) }, 413, "body-too-large", /4 KB/],
  ]) {
    assert.match(await rejected(post(server, ROOMS, body), status, code), cause);
  }
  const { black } = await startGame(server);
  await rejected(act(server, black, "timeout"), 400, "bad-request");
  await rejected(act(server, black, "say", { phrase: "free text" }), 400, "bad-request");
  await rejected(move(server, black, undefined, "11-15"), 400, "bad-request");
  await rejected(get(server, `${ROOMS}?ids=${"22222222,".repeat(51)}`), 400, "bad-request");
});

test("what is not a request of ours is refused at once", async () => {
  const headers = { cookie: "x".repeat(17_000) };
  await rejected(get(server, "/healthz", { headers }), 431, "headers-too-large");
  await rejected(call(server, "DELETE", ROOMS), 405, "bad-method");
  await rejected(get(server, "/api/v2/rooms"), 404, "no-route");
  await rejected(get(server, "/a%00b"), 400, "bad-request");
  for (const [text, status] of [
    [`POST ${ROOMS} HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n`, 413],
    [`GET / HTTP/1.1\r\nA: ${"x".repeat(33_000)}\r\n\r\n`, 400],
    ["GET //x/metrics HTTP/1.1\r\nConnection: close\r\n\r\n", 404],
    ["hello there\r\n\r\n", 400],
  ]) {
    const socket = await rawSocket(server, text);
    await waitUntil(() => socket.destroyed);
    assert.match(socket.received, new RegExp(`^HTTP/1.1 ${status}`));
  }
});

test("input that never ends is cut off, on a stream or in a body", async () => {
  const { id } = await create(server);
  const stream = await rawSocket(server, `GET ${ROOMS}/${id}/events HTTP/1.1\r\n\r\n`);
  const chunked = `POST ${ROOMS} HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n`;
  const body = await rawSocket(server, chunked);
  await waitUntil(() => stream.received.includes("event: state"));
  for (const socket of [stream, body]) socket.write("1".repeat(2 << 20));
  await waitUntil(() => stream.destroyed && body.destroyed);
  assert.equal((await state(server, { id })).spectators, 0);
});

test("a client that hangs up before its reply still has its move played once", async () => {
  const { id, black } = await startGame(server);
  const body = '{"ply":1,"move":"11-15"}';
  const request = `POST ${ROOMS}/${id}/moves HTTP/1.1\r\nAuthorization: Bearer ${black.token}\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
  (await rawSocket(server, request + request)).end();
  await waitUntil(async () => (await state(server, black)).moves.length);
  assert.equal((await ok(move(server, black, 1, "11-15"))).seq, 3);
});

test("a reader that falls behind holds nobody up, and misses nothing", async () => {
  const { id, black, red } = await startGame(server);
  const behind = await watch(server, red);
  behind.response.pause();
  for (let round = 0; round < 80; round++) {
    await ok(move(server, black, 1, "11-15"));
    await ok(act(server, black, "offer-takeback"));
    await ok(act(server, red, "accept-takeback"));
  }
  behind.response.resume();
  for (const stream of [behind, await watch(server, { id })]) {
    await stream.sees(({ seq }) => seq === 242);
    assert.deepEqual(
      stream.events.map(({ seq }) => seq),
      Array.from({ length: 242 }, (_, index) => index + 1),
    );
    stream.close();
  }
});

test("a client may wait for leave to send its body", async () => {
  const head = `POST ${ROOMS} HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n`;
  const socket = await rawSocket(server, head);
  await waitUntil(() => socket.received.includes("100 Continue"));
  socket.write("{}");
  await waitUntil(() => socket.received.includes("201 Created"), 8);
  socket.destroy();
});

test("a class of 40 behind one address meets no limit", async () => {
  const school = newVisitor();
  const rooms = await times(20, () => create(school, { side: "none" }));
  await times(40, async (pupil) => {
    await get(school, "/r/22222222");
    await rejected(get(school, `${ROOMS}/22222222`), 404, "no-room");
    const seat = await ok(join(school, rooms[pupil % 20]));
    const stream = await watch(school, seat);
    for (let ply = seat.side === "black" ? 1 : 2; ply <= 10; ply += 2) {
      const room = await stream.sees(
        (it) => it.status === "playing" && it.moves.length === ply - 1,
      );
      await ok(move(school, seat, ply, room.legal[0]));
    }
    stream.close();
  });
  await ok(get(school, `${ROOMS}?ids=${rooms.map(({ id }) => id)}`));
});

let wrongCodeCount = 0;

/** A code that no room has, and that has not been tried before. */
const nextWrongCode = () =>
  [...(wrongCodeCount++).toString(8).padStart(8, "0")].map((digit) => "23456789"[digit]).join("");

async function guessUntilRejected(site) {
  for (let guesses = 0; guesses < 400; guesses++) {
    const reply = await get(site(guesses), `${ROOMS}/${nextWrongCode()}`);
    if (reply.status !== 429) continue;
    assert.equal(reply.body.error.code, "too-many-guesses");
    assert.ok(guesses >= 150 && reply.headers["retry-after"] > 0);
    return;
  }
  assert.fail("guessing was never refused");
}

test("guessing codes is refused, while games at that address go on", async () => {
  const { id, black } = await startGame(server);
  const guesser = newVisitor("2001:db8::1");
  await guessUntilRejected((count) => newVisitor(`2001:db8::${count}`));
  // The allowance refills, so each way in is tried until it meets an empty one.
  for (const attempt of [
    () => get(guesser, `${ROOMS}/${id}`),
    () => get(guesser, `${ROOMS}/${id}`, { token: "wrong" }),
    () => get(guesser, `${ROOMS}?ids=${id}`),
    () => join(guesser, black),
  ]) {
    await waitUntil(async () => {
      await get(guesser, `${ROOMS}/${nextWrongCode()}`);
      return (await attempt()).status === 429;
    });
  }
  await ok(move(guesser, black, 1, "11-15"));
  await state(guesser, black, black);
  await state(newVisitor(), black);
});

test("guesses sent all at once are each paid for", async () => {
  const guesser = newVisitor();
  const statuses = (await times(300, () => join(guesser, { id: nextWrongCode() }))).map(
    ({ status }) => status,
  );
  const answered = statuses.filter((status) => status === 404).length;
  assert.ok(answered >= 150 && statuses.every((status) => status === 404 || status === 429));
  await rejected(
    join(guesser, { id: nextWrongCode() }).then((reply) =>
      reply.status === 429 ? reply : join(guesser, { id: nextWrongCode() }),
    ),
    429,
    "too-many-guesses",
  );
});

test("pages that retry a deleted event, its rooms or a dead token do not lock out their school", async () => {
  const school = newVisitor();
  const [event, room] = [
    await ok(post(school, "/api/v1/tournaments", {}), 201),
    await create(school),
  ];
  const path = `/api/v1/tournaments/${event.id}`;
  await ok(call(school, "DELETE", path, { token: event.token }));
  const [code, token] = [nextWrongCode(), newToken()];
  for (let round = 0; round < 2; round++) {
    await times(100, () => rejected(get(school, `${path}/events`), 404, "no-tournament"));
    await times(100, () =>
      rejected(get(school, `${ROOMS}/${code}`, { token: newToken() }), 404, "no-room"),
    );
    await times(100, () => rejected(get(school, "/api/v1/me", { token }), 401, "bad-token"));
  }
  await ok(join(school, room));
});

test("a school's progress uploads do not use up its sign-ins", async () => {
  const [school, agent] = [newVisitor(), new Agent({ keepAlive: true, maxSockets: 20 })];
  const { token } = await ok(post(school, "/api/v1/players", {}), 201);
  const { code } = await ok(post(school, "/api/v1/me/recovery", {}, { token }));
  const progress = { version: 0, data: { stars: 3 } };
  await times(700, () => ok(post(school, "/api/v1/me/progress", progress, { token, agent })));
  await times(15, () => ok(post(school, "/api/v1/sign-in", { code }, { agent })));
  agent.destroy();
});

test("a forwarded address counts only from a configured proxy", async (t) => {
  const direct = await startMakhos(newSqliteFile(), { limits: "on" });
  t.after(() => direct.stop());
  await guessUntilRejected((i) => ({ ...direct, headers: { "x-forwarded-for": `192.0.2.${i}` } }));
  assert.match(direct.output, /set --trusted-proxy/);
});

test("floods of requests and of new rooms are refused", async () => {
  const flooder = newVisitor();
  const burst = `GET /api/none HTTP/1.1\r\nX-Forwarded-For: ${flooder.headers["x-forwarded-for"]}\r\n\r\n`;
  const socket = await rawSocket(server);
  for (let sent = 1000; !socket.received.includes("too-many-requests"); sent += 1000) {
    assert.ok(sent < 50_000);
    socket.write(burst.repeat(1000));
    await waitUntil(() => socket.received.split('{"error"').length > sent);
  }
  assert.ok(socket.received.split("no-route").length > 2000);
  socket.destroy();
  const [maker, agent] = [newVisitor(), new Agent({ keepAlive: true, maxSockets: 20 })];
  const replies = await times(240, () => post(maker, ROOMS, {}, { agent }));
  assert.ok(replies.filter(({ status }) => status === 201).length >= 200);
  assert.ok(replies.some(({ body }) => body.error?.code === "too-many-rooms"));
  assert.ok((await metric(server, "makhos_limited_total")) > 0);
  agent.destroy();
});

test("a room limits its spectators, and a seat's new stream replaces its oldest", async () => {
  const { id, black } = await startGame(server);
  const request = `GET ${ROOMS}/${id}/events HTTP/1.1\r\n\r\n`;
  const crowd = await times(200, () => rawSocket(server, request));
  await waitUntil(async () => (await state(server, black)).spectators === 200);
  await rejected(watch(server, { id }), 429, "too-many-streams");
  for (const socket of crowd) socket.destroy();
  const streams = [];
  while (streams.length < 9) streams.push(await watch(server, black));
  await waitUntil(() => streams[0].closed);
  assert.ok(streams.slice(1).every(({ closed }) => !closed));
  for (const stream of streams) stream.close();
});

test("an address limits its streams and its connections", async (t) => {
  const direct = await startMakhos(newSqliteFile(), { limits: "on" });
  const sockets = [];
  t.after(() => direct.stop());
  for (const { id } of await times(50, () => create(direct))) {
    const request = `GET ${ROOMS}/${id}/events HTTP/1.1\r\n\r\n`;
    sockets.push(...(await times(20, () => rawSocket(direct, request))));
  }
  await waitUntil(async () => (await metric(direct, "makhos_streams")) === 1000);
  await rejected(watch(direct, await create(direct)), 429, "too-many-streams");
  const request = "GET /healthz HTTP/1.1\r\n\r\n";
  sockets.push(...(await times(1001, () => rawSocket(direct, request))));
  await waitUntil(() => sockets.some(({ received }) => received.includes("too-many-connections")));
  for (const socket of sockets) socket.destroy();
});

test("out of descriptors, streams are refused first, and the server recovers", async (t) => {
  const small = await startMakhos(newSqliteFile(), { under: ["prlimit", "--nofile=64"] });
  t.after(() => small.stop());
  const { id, black } = await startGame(small);
  const limit = await metric(small, "makhos_streams_limit");
  await times(limit, () => watch(small, { id }));
  await rejected(watch(small, { id }), 503, "server-full");
  const idle = await times(80, () => rawSocket(small));
  await waitUntil(() => small.output.includes("ulimit -n"));
  for (const socket of idle) socket.destroy();
  await ok(move(small, black, 1, "11-15"));
});

test("slow and silent clients are dropped, and a quiet stream gets heartbeats", async () => {
  let text = "";
  slow.stream.response.on("data", (part) => {
    text += part;
  });
  await waitUntil(
    () => slow.silent.destroyed && slow.dripping.destroyed && slow.unfinished.destroyed,
  );
  await waitUntil(() => text.includes(": alive"));
  assert.equal(slow.stream.closed, false);
});
