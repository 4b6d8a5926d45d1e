import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { load } from "./load.mjs";

const { download, STALL_MS } = await load("web/platform/network/download.ts");
const server = createServer();
before(() => once(server.listen(0, "127.0.0.1"), "listening"));
after(() => server.close().closeAllConnections());

/** Starts a download whose timeout the test fires. `waitForReset` resolves when it is next set. */
async function startDownload(t) {
  const realTimeout = setTimeout;
  const timer = { waitForReset: () => new Promise((resolve) => Object.assign(timer, { resolve })) };
  t.mock.method(globalThis, "setTimeout", (run, ms, ...rest) => {
    if (ms !== STALL_MS) return realTimeout(run, ms, ...rest);
    timer.fire = run;
    timer.resolve?.();
  });
  const bytes = download(`http://127.0.0.1:${server.address().port}/`);
  const [, response] = await once(server, "request");
  return { bytes, response, timer };
}

test("a download that never starts fails, and not as if cancelled", async (t) => {
  const { bytes, timer } = await startDownload(t);
  timer.fire();
  await assert.rejects(bytes, { name: "Error", message: /stalled/ });
});

test("a download that stops halfway fails", async (t) => {
  const { bytes, response, timer } = await startDownload(t);
  response.write("half");
  await timer.waitForReset();
  timer.fire();
  await assert.rejects(bytes, /stalled/);
});

test("a slow download gets more time with each part", async (t) => {
  const { bytes, response, timer } = await startDownload(t);
  for (const part of "abc") {
    response.write(part);
    await timer.waitForReset();
  }
  response.end();
  assert.equal(Buffer.from(await bytes).toString(), "abc");
});
