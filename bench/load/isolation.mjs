// Can one address delay another person's move? For each operation of api/openapi.json, one address
// floods a server that has its default limits, while another plays a move every few milliseconds.
// The costliest legal inputs are in isolation-inputs.mjs; other operations get generic ones.
//
//   node bench/load/isolation.mjs [PATTERN]     PATTERN selects operations by id
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";

import { api } from "../../tests/server/support/contract.mjs";
import { newSqliteFile, startMakhos } from "../../tests/server/support/processes.mjs";
import { createFixtures, fromNewAddress, listFloods } from "./isolation-inputs.mjs";

import { startVictim } from "./victim.mjs";

const BOUND_MS = 250;
const CONNECTIONS = 200;
const MAX_REQUESTS = 600;
const FLOOD_MS = 1000;
const STREAM_MS = 700;

const pattern = new RegExp(process.argv[2] ?? "");
const db = newSqliteFile();
let server = await startMakhos(db, { flags: ["--bots", "none"] });
const fixtures = await createFixtures(server, db);
await server.stop();

/** Restarting empties the entity cache, so that each flood also pays for loading its logs. */
async function restartWithVictim() {
  server = await startMakhos(db, {
    limits: "on",
    flags: ["--trusted-proxy", "127.0.0.1", "--bots", "none"],
  });
  return startVictim(server);
}

/** Resolves to the status. A stream is read for STREAM_MS. */
function send(site, agent, method, { path, body, token }) {
  const headers = { ...site.headers, ...(token && { authorization: `Bearer ${token}` }) };
  return new Promise((resolve) => {
    const pending = request(site.url + path, { method, agent, headers }, (response) => {
      if (response.headers["content-type"]?.startsWith("text/event-stream")) {
        setTimeout(() => response.destroy(), STREAM_MS);
      }
      response.on("error", () => {}).on("close", () => resolve(response.statusCode));
      response.resume();
    });
    pending.on("error", () => resolve("closed")).end(body);
  });
}

async function flood(method, makeRequest, connections = CONNECTIONS) {
  const [site, agent] = [fromNewAddress(server), new Agent({ keepAlive: true })];
  const deadline = Date.now() + FLOOD_MS;
  const statuses = {};
  let sent = 0;
  const sendRepeatedly = async () => {
    while (sent < MAX_REQUESTS && Date.now() < deadline) {
      const status = await send(site, agent, method, makeRequest(sent++));
      statuses[status] = (statuses[status] ?? 0) + 1;
    }
  };
  await Promise.all(Array.from({ length: connections }, sendRepeatedly));
  agent.destroy();
  return statuses;
}

const readPeakMegabytes = () =>
  /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] >> 10;

const operations = Object.entries(api.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
);
// Deletions come last, since they destroy the fixtures.
operations.sort((a, b) => (a.method === "delete") - (b.method === "delete"));
const selected = operations.filter(({ operationId }) => pattern.test(operationId));

let victim = await restartWithVictim();
let [worstMs, worstCpuMs, peakMegabytes] = [0, 0, 0];
for (const operation of selected) {
  for (const { name, makeRequest, connections, isCold } of listFloods(operation, fixtures)) {
    if (isCold) {
      await victim.stop();
      await server.stop();
      victim = await restartWithVictim();
    }
    await victim.takeReport();
    const statuses = await flood(operation.method.toUpperCase(), makeRequest, connections);
    const { maxMs, maxCpuMs, failures } = await victim.takeReport();
    worstMs = Math.max(worstMs, failures ? Infinity : maxMs);
    worstCpuMs = Math.max(worstCpuMs, maxCpuMs);
    peakMegabytes = Math.max(peakMegabytes, readPeakMegabytes());
    const note = `${JSON.stringify(statuses)}${failures ? `, ${failures} moves failed` : ""}`;
    console.log(`move-delay ${operation.operationId}\t${name} ${note}\t${Math.round(maxMs)}\tms`);
    console.log(`move-delay-cpu ${operation.operationId}\t${name}\t${Math.round(maxCpuMs)}\tms`);
  }
}
console.log(`move-delay worst\t${selected.length} operations\t${Math.round(worstMs)}\tms`);
console.log(`move-delay-cpu worst\t${selected.length} operations\t${Math.round(worstCpuMs)}\tms`);
console.log(`peak-memory\t${selected.length} operations\t${peakMegabytes}\tMB`);
process.exit(worstMs < BOUND_MS ? 0 : 1);
