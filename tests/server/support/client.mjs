// A client of the HTTP API. A site is anything with a url, and a ca if it uses TLS.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { connect } from "node:net";
import { checkReply, checkShape } from "./contract.mjs";
import { waitUntil } from "./processes.mjs";

export const ROOMS = "/api/v1/rooms";

export const newToken = () => randomBytes(18).toString("base64url");

function send(site, method, path, { body, token, key, headers, agent = false } = {}) {
  const request = (site.ca ? https : http).request(site.url + path, {
    method,
    agent,
    ca: site.ca,
    servername: "makhos.example.org",
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(key && { "idempotency-key": key }),
      ...site.headers,
      ...headers,
    },
  });
  const isJson = typeof body === "object" && !Buffer.isBuffer(body);
  request.end(isJson ? JSON.stringify(body) : body);
  return once(request, "response").then(([response]) => response);
}

async function readReply(response, method, path) {
  const parts = [];
  for await (const part of response) parts.push(part);
  const { statusCode: status, headers } = response;
  const bytes = Buffer.concat(parts);
  const isJson = headers["content-type"] === "application/json" && !headers["content-encoding"];
  const body = isJson && bytes.length ? JSON.parse(bytes) : bytes.toString();
  const reply = { status, headers, bytes, body };
  checkReply(method, path, reply);
  return reply;
}

export async function call(site, method, path, options) {
  return readReply(await send(site, method, path, options), method, path);
}

export const get = (site, path, options) => call(site, "GET", path, options);
export const post = (site, path, body, options) => call(site, "POST", path, { body, ...options });

export async function ok(pending, status = 200) {
  const reply = await pending;
  assert.equal(reply.status, status, JSON.stringify(reply.body));
  return reply.body;
}

export async function rejected(pending, status, code) {
  const { error } = await ok(pending, status);
  assert.equal(error.code, code);
  return error.message;
}

export const create = (site, body = {}) => ok(post(site, ROOMS, body), 201);
export const join = (site, { id }, body = {}) => post(site, `${ROOMS}/${id}/join`, body);
export const state = (site, { id }, options) => ok(get(site, `${ROOMS}/${id}`, options));

export function move(site, { id, token }, ply, text, { key, seq } = {}) {
  return post(site, `${ROOMS}/${id}/moves`, { ply, move: text, seq }, { token, key });
}

export function act(site, { id, token }, type, { key, ...rest } = {}) {
  return post(site, `${ROOMS}/${id}/actions`, { type, ...rest }, { token, key });
}

/** A room with both seats taken, and these moves played. */
export async function startGame(site, settings = {}, moves = []) {
  const black = await create(site, settings);
  const red = await ok(join(site, black));
  for (const [index, text] of moves.entries()) {
    await ok(move(site, index % 2 ? red : black, index + 1, text));
  }
  return { id: black.id, black, red };
}

/** Opens a room's stream. If it is refused, gives the reply instead. */
export function watch(site, { id, token }, { after, headers } = {}) {
  const path = `${ROOMS}/${id}/events${after === undefined ? "" : `?after=${after}`}`;
  return follow(site, path, "Room", { token, headers });
}

/** The same for any stream, whose states have this shape. */
export async function follow(site, path, shape, { token, headers } = {}) {
  const response = await send(site, "GET", path, { token, headers });
  if (response.statusCode !== 200) return readReply(response, "GET", path);
  checkReply("GET", path, { status: 200, headers: response.headers });
  const stream = {
    status: 200,
    events: [],
    state: null,
    closed: false,
    response,
    close: () => response.destroy(),
    sees: (test) => waitUntil(() => stream.state && test(stream.state) && stream.state),
  };
  let rest = "";
  response.setEncoding("utf8").on("data", (text) => {
    const messages = (rest + text).split("\n\n");
    rest = messages.pop();
    for (const message of messages.filter((each) => !each.startsWith(":"))) {
      const [, head, json] = /^(.*)\ndata: (.*)$/.exec(message);
      const data = JSON.parse(json);
      const isState = head === (shape === "Me" ? "event: me" : "event: state");
      checkShape(isState ? shape : "Event", data);
      assert.ok(isState || head === `id: ${data.seq}`);
      if (isState) stream.state = data;
      else stream.events.push(data);
    }
  });
  response.on("error", () => {});
  response.on("close", () => {
    stream.closed = true;
  });
  response.socket.unref();
  return stream;
}

/** A bare connection, for what no HTTP client would send. */
export async function rawSocket(site, text = "") {
  const socket = connect(site.port, "127.0.0.1");
  await once(socket, "connect");
  socket.received = "";
  socket.on("data", (part) => {
    socket.received += part;
  });
  socket.on("error", () => {});
  socket.write(text);
  return socket.unref();
}

export async function metric(site, name) {
  const lines = (await ok(get(site, "/metrics"))).split("\n");
  return Number(lines.find((line) => line.startsWith(`${name} `)).slice(name.length));
}

export const healthy = (site) =>
  waitUntil(async () => (await get(site, "/healthz")).status === 200);
