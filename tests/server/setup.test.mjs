// `makhos setup`, and its configuration in a real Caddy on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:http2";
import { get as getSecure } from "node:https";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import {
  createTemporaryDirectory,
  freePort,
  launch,
  MAKHOS,
  newSqliteFile,
  run,
  startMakhos,
  startProxy,
  waitUntil,
} from "./support/processes.mjs";

// Caddy gives a name under .localhost a certificate from its internal authority.
const DOMAIN = "makhos.localhost";

function createRoot(settings, caddyfile) {
  const root = createTemporaryDirectory();
  for (const name of ["default", "caddy"]) mkdirSync(`${root}/etc/${name}`, { recursive: true });
  writeFileSync(`${root}/etc/default/makhos`, settings);
  writeFileSync(`${root}/etc/caddy/Caddyfile`, caddyfile);
  return root;
}

const runSetup = (root, domain, ...flags) =>
  run(MAKHOS, "setup", "--domain", domain, "--root", root, ...flags);

test("a dry run prints the files and commands without the password, and writes nothing", () => {
  const root = createRoot("MAKHOS_DB=postgresql://a:secret@b/c\n", "");
  const { status, stdout } = runSetup(root, "Checkers.Example.org", "--dry-run");
  assert.equal(status, 0);
  assert.match(stdout, /^MAKHOS_PUBLIC_URL=https:\/\/checkers\.example\.org$/m);
  assert.match(stdout, /reverse_proxy 127\.0\.0\.1:8080/);
  assert.match(stdout, /^\$ systemctl restart makhos$/m);
  assert.doesNotMatch(stdout, /secret/);
  assert.deepEqual(readdirSync(`${root}/etc/caddy`), ["Caddyfile"]);
});

test("anything but a host name is rejected", () => {
  const root = createTemporaryDirectory();
  for (const name of ["https://a.org", "a.org/", "a.org:443", "a b", "a.org {", "10.0.0.1", ""]) {
    const { status, stderr } = runSetup(root, name);
    assert.deepEqual([status, /--domain/.test(stderr)], [2, true], name);
  }
  assert.deepEqual(readdirSync(root), []);
});

test("a second run changes only the domain, and the settings are private", () => {
  const root = createRoot("MAKHOS_HOST=0.0.0.0\nMAKHOS_BOTS=2", "other.example.org {\n}\n");
  runSetup(root, "first.example.org");
  const caddyfile = readFileSync(`${root}/etc/caddy/Caddyfile`, "utf8");
  runSetup(root, "second.example.org");
  assert.equal(readFileSync(`${root}/etc/caddy/Caddyfile`, "utf8"), caddyfile);
  assert.match(caddyfile, /^other\.example\.org \{$/m);
  assert.deepEqual(readFileSync(`${root}/etc/default/makhos`, "utf8").split("\n"), [
    "MAKHOS_HOST=127.0.0.1",
    "MAKHOS_BOTS=2",
    "MAKHOS_PUBLIC_URL=https://second.example.org",
    "MAKHOS_TRUSTED_PROXY=127.0.0.1",
    "",
  ]);
  assert.equal(statSync(`${root}/etc/default/makhos`).mode & 0o777, 0o600);
});

test("Caddy serves HTTP/2 with HSTS and a redirect, streams, and logs no request", async (t) => {
  const [port, httpPort, httpsPort] = await Promise.all([freePort(), freePort(), freePort()]);
  const options = `admin off\ndefault_bind 127.0.0.1\nskip_install_trust
    http_port ${httpPort}\nhttps_port ${httpsPort}`;
  const root = createRoot(
    `MAKHOS_PORT="${port}"\n`,
    `# Like Debian's.\n{\n${options}\n}\n:${httpPort} {\nrespond "welcome"\n}\n`,
  );
  assert.equal(runSetup(root, DOMAIN).status, 0);
  const settings = readFileSync(`${root}/etc/default/makhos`, "utf8").trim().split("\n");
  const env = Object.fromEntries(settings.slice(1).map((line) => line.split("=")));
  const server = await startMakhos(newSqliteFile(), { port, env });
  const site = `${root}/etc/caddy/makhos-site.caddy`;
  writeFileSync(site, readFileSync(site, "utf8").replace(/lb_try_duration.*/, ""));
  const caddy = await launch(
    ["caddy", "run", "--config", `${root}/etc/caddy/Caddyfile`],
    /certificate obtained successfully/,
    { env: { HOME: root, XDG_DATA_HOME: root, XDG_CONFIG_HOME: root } },
  );
  t.after(() => caddy.stop("SIGKILL"));
  const authority = `${root}/caddy/pki/authorities/local/root.crt`;
  assert.ok(existsSync(authority));
  const session = await waitUntil(async () => {
    const tls = { ca: readFileSync(authority), servername: DOMAIN };
    const attempt = connect(`https://127.0.0.1:${httpsPort}`, tls);
    return once(attempt, "connect").then(
      () => attempt,
      () => undefined,
    );
  });
  t.after(() => session.destroy());
  async function send(path, body) {
    const method = body ? "POST" : "GET";
    const stream = session.request({ ":authority": DOMAIN, ":path": path, ":method": method });
    stream.on("error", () => {}).end(body && JSON.stringify(body));
    const [headers] = await once(stream, "response");
    return { headers, stream };
  }

  const created = await send("/api/v1/rooms", { rules: "thai" });
  assert.equal(session.alpnProtocol, "h2");
  assert.equal(created.headers["strict-transport-security"], "max-age=31536000");
  const { id } = JSON.parse(await text(created.stream));
  const host = JSON.parse(await text((await send("/host.json")).stream));
  assert.equal(host.origin, `https://${DOMAIN}`);
  const events = await send(`/api/v1/rooms/${id}/events`);
  await once(events.stream, "data");
  assert.equal((await send("/metrics")).headers[":status"], 404);

  const plain = { host: "127.0.0.1", port: httpPort, path: "/r/A?b", headers: { host: DOMAIN } };
  const [redirect] = await once(get(plain), "response");
  assert.deepEqual(
    [redirect.resume().statusCode, redirect.headers.location],
    [308, `https://${DOMAIN}/r/A?b`],
  );

  await server.stop("SIGKILL");
  assert.equal((await send(`/r/${id}`)).headers[":status"], 502);
  await waitUntil(() => caddy.output.includes("http.log.error"));
  assert.doesNotMatch(caddy.output, new RegExp(`${id}|remote_ip`));
});

test("the nginx sample logs no request when Makhos is down", async () => {
  const proxy = await startProxy([{ port: await freePort() }, { port: await freePort() }]);
  const tls = { ca: proxy.ca, servername: "makhos.example.org" };
  const [reply] = await once(getSecure(`${proxy.url}/r/K7MP3XQD`, tls), "response");
  assert.equal(reply.resume().statusCode, 502);
  await proxy.stop();
  assert.doesNotMatch(proxy.output, /K7MP3XQD|client: /);
});
