// The two ways that the site is served: by `makhos serve`, and by a plain static host.
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { connect, createServer as createRelay } from "node:net";
import { dirname, join } from "node:path";
import { MAKHOS, newSqliteFile, startMakhos as serve } from "../../server/support/processes.mjs";

export { MAKHOS };

/** What web/build.mjs wrote. */
export const SITE_BUILD = process.env.MAKHOS_WEB ?? join(dirname(MAKHOS), "web");

const indexes = {};

export function siteIndex(build = SITE_BUILD) {
  indexes[build] ??= JSON.parse(readFileSync(join(build, "site.json"), "utf8"));
  return indexes[build];
}

export async function startMakhos(...flags: string[]) {
  const db = newSqliteFile();
  return Object.assign(await serve(db, { flags }), { db });
}

/** A network between a page and a server that can die without closing anything. */
export async function startFaultyNetwork(serverUrl: string) {
  const sockets = [];
  const relay = createRelay((near) => {
    const far = connect(Number(new URL(serverUrl).port), "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.push(from);
      from.on(
        "data",
        (bytes) =>
          network.dead || (from === near && network.dropsRequest(`${bytes}`)) || to.write(bytes),
      );
      from.on("close", () => network.dead || to.destroy());
      from.on("error", () => undefined);
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const network = {
    url: `http://127.0.0.1:${relay.address().port}`,
    dead: false,
    dropsRequest: (_text: string) => false,
    stop() {
      for (const socket of sockets) socket.destroy();
      relay.close();
    },
  };
  return network;
}

/** Serves a build's site/ folder under a prefix. Set `build` to publish another release. */
export async function startStaticHost(prefix = "") {
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url, "http://host");
    let path = pathname.startsWith(prefix) ? pathname.slice(prefix.length) : "/nowhere";
    const file = () => join(host.build, "site", path);
    if (existsSync(file()) && statSync(file()).isDirectory()) {
      if (!path.endsWith("/")) {
        return response.writeHead(301, { location: `${pathname}/${search}` }).end();
      }
      path += "index.html";
    }
    const status = existsSync(file()) ? 200 : 404;
    if (status === 404) path = "/404.html";
    const { csp, files } = siteIndex(host.build);
    const { type } = files.find((entry) => entry.path === path);
    response.writeHead(status, { "content-type": type, "content-security-policy": csp });
    return response.end(readFileSync(file()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = {
    build: SITE_BUILD,
    url: `http://127.0.0.1:${server.address().port}${prefix}`,
    async stop() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return host;
}
