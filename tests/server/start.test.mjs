// `makhos start`, which a double click runs.
import assert from "node:assert/strict";
import { once } from "node:events";
import { get as getFrom } from "node:http";
import { createServer } from "node:net";
import { test } from "node:test";
import { get, ok } from "./support/client.mjs";
import { signInHost } from "./support/host.mjs";
import { API } from "./support/players.mjs";
import {
  createTemporaryDirectory,
  freePort,
  launch,
  MAKHOS,
  waitUntil,
} from "./support/processes.mjs";

const LINK = /The host's page: (\S+)\n/;

async function start(directory, ...flags) {
  const env = { MAKHOS_DATA: `${directory}/ครูสมชาย`, MAKHOS_BROWSER: "off" };
  const program = await launch([MAKHOS, "start", ...flags], LINK, { env });
  const link = new URL(LINK.exec(program.output)[1]);
  return Object.assign(program, { url: link.origin, port: Number(link.port), link });
}

async function stopFromPage(site, host) {
  await ok(host.send("/stop"));
  await waitUntil(() => site.output.includes("info stopped"));
  await site.stop("SIGKILL");
}

test("a second start opens the first, which lists other devices and follows the bots setting", async () => {
  const directory = createTemporaryDirectory();
  const first = await start(directory, "--port", `${await freePort()}`);
  const second = await start(directory);
  assert.match(second.output, /running already/);
  assert.equal(second.url, first.url);
  const host = await signInHost(first, second.link);
  assert.deepEqual((await host.read("/network")).devices, []);

  const phone = { localAddress: "127.0.0.2", headers: { "user-agent": "(Linux; Android 14)" } };
  (await once(getFrom(first.url, phone), "response"))[0].resume();
  const { devices } = await host.read("/network");
  assert.deepEqual(
    devices.map(({ address, system }) => [address, system]),
    [["127.0.0.2", "Android"]],
  );

  await ok(host.send("/settings", { bots: [2] }));
  await waitUntil(async () => {
    const { bots } = await ok(get(first, `${API}/lobby`));
    return bots.map(({ level }) => level).join() === "2";
  });
  await stopFromPage(first, host);
});

test("a taken port is replaced, and is used again once it is free", async () => {
  const directory = createTemporaryDirectory();
  const other = createServer().listen(0, "127.0.0.1").unref();
  await once(other, "listening");
  const usualPort = other.address().port;
  const moved = await start(directory, "--port", `${usualPort}`);
  const host = await signInHost(moved, moved.link);
  const network = await host.read("/network");
  assert.deepEqual([network.usualPort, network.port > usualPort], [usualPort, true]);
  const { siteId } = await ok(get(moved, "/host.json"));
  await stopFromPage(moved, host);

  await once(other.close(), "close");
  const back = await start(directory);
  assert.equal(back.port, usualPort);
  const described = await ok(get(back, "/host.json"));
  assert.equal(described.siteId, siteId);
  assert.match(described.stableUrl, new RegExp(`^http://[a-z0-9-]+\\.local:${usualPort}$`));
  const policy = (await get(back, "/")).headers["content-security-policy"];
  assert.ok(policy.includes(`connect-src ${described.stableUrl} 'self'`));
  await back.stop("SIGKILL");
});
