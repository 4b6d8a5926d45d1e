// Drives Debian's WebKit and Firefox, which Playwright cannot. Debian has no geckodriver, so Firefox
// is reached through its own protocol, Marionette.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import {
  accepts,
  createTemporaryDirectory,
  freePort,
  launch,
  waitUntil,
} from "../server/support/processes.mjs";

const createHome = () => ({
  HOME: createTemporaryDirectory(),
  XDG_RUNTIME_DIR: createTemporaryDirectory(),
});

async function startWebKit() {
  const screen = await launch(
    ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "420x800x24"],
    /^\d+\n/m,
    { lastSignal: "SIGTERM" },
  );
  const port = await freePort();
  const env = {
    ...createHome(),
    DISPLAY: `:${/^\d+$/m.exec(screen.output)}`,
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    NO_AT_BRIDGE: "1",
  };
  // Drawing in software is slow, so the window is a phone's and nothing is animated.
  mkdirSync(join(env.HOME, ".config/gtk-3.0"), { recursive: true });
  writeFileSync(
    join(env.HOME, ".config/gtk-3.0/settings.ini"),
    "[Settings]\ngtk-enable-animations=0",
  );
  const command = ["sh", "-c", `echo starting; exec WebKitWebDriver --port=${port}`];
  const service = await launch(command, /starting/, { env });
  await waitUntil(() => accepts(port));
  const executor = new Executor(new HttpClient(`http://127.0.0.1:${port}`));
  const driver = WebDriver.createSession(executor, {});
  await driver.manage().window().setRect({ width: 400, height: 780 });
  return {
    navigate: (url) => driver.get(url),
    reload: () => driver.navigate().refresh(),
    evaluate: (expression) => driver.executeScript(`return ${expression}`),
    clickAt: (x, y) => driver.actions().move({ x, y, duration: 0 }).click().perform(),
    async close() {
      await driver.quit();
      await service.stop();
      await screen.stop();
    },
  };
}

// Marionette's messages are LENGTH:JSON.
async function* readMessages(socket) {
  let buffer = Buffer.alloc(0);
  for await (const chunk of socket) {
    buffer = Buffer.concat([buffer, chunk]);
    for (let start = buffer.indexOf(":") + 1; start > 0; start = buffer.indexOf(":") + 1) {
      const end = start + Number.parseInt(buffer.subarray(0, start), 10);
      if (buffer.length < end) break;
      yield JSON.parse(buffer.subarray(start, end));
      buffer = buffer.subarray(end);
    }
  }
}

async function startFirefox() {
  const profile = createTemporaryDirectory();
  const port = await freePort();
  // With DNS disabled, Firefox makes no background requests.
  const settings = {
    "marionette.port": port,
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
  };
  const lines = Object.entries(settings).map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const command = [
    "firefox-esr",
    "--headless",
    "--marionette",
    "--no-remote",
    "--profile",
    profile,
  ];
  const firefox = await launch(command, /Listening on port/, { env: createHome() });
  const socket = connect(port, "127.0.0.1");
  await once(socket, "connect");
  const messages = readMessages(socket);
  await messages.next();
  async function request(name, body) {
    const text = JSON.stringify([0, 1, name, body]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = (await messages.next()).value;
    assert.equal(error, null, `${name}: ${error?.message}`);
    return result?.value;
  }
  await request("WebDriver:NewSession", {});
  return {
    navigate: (url) => request("WebDriver:Navigate", { url }),
    reload: () => request("WebDriver:Refresh", {}),
    evaluate: (expression) =>
      request("WebDriver:ExecuteScript", { script: `return ${expression}`, args: [] }),
    clickAt(x, y) {
      const actions = [
        { type: "pointerMove", x, y, duration: 0 },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      return request("WebDriver:PerformActions", {
        actions: [{ type: "pointer", id: "mouse", actions }],
      });
    },
    async close() {
      socket.destroy();
      await firefox.stop();
    },
  };
}

function findCenter(selector, text) {
  const all = [...document.querySelectorAll(selector)];
  const element = all.find((each) => each.offsetWidth && each.textContent.includes(text));
  element?.scrollIntoView({ block: "nearest", behavior: "instant" });
  const box = element?.getBoundingClientRect();
  const center = box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return center && element.contains(document.elementFromPoint(...center)) && center;
}

function getTexts(selector) {
  return [...document.querySelectorAll(selector)].map((each) => each.textContent);
}

function createPage({ navigate, reload, evaluate, clickAt, close }) {
  const run = (code, ...args) => evaluate(`(${code})(...${JSON.stringify(args)})`);
  // A script fails, or gives nothing, while the page is being left.
  const texts = async (selector) => (await run(getTexts, selector).catch(() => null)) ?? [];
  const shows = (selector, pattern = /^/) =>
    waitUntil(async () => (await texts(selector)).some((text) => pattern.test(text))).catch(
      async () => assert.fail(`no ${selector} with ${pattern} in: ${await texts("main")}`),
    );
  const ready = () => shows("#app[data-ready]");
  return {
    run,
    texts,
    shows,
    close,
    visit: (url) => navigate(url).then(ready),
    reload: () => reload().then(ready),
    /** With the mouse, on the first match that holds the text. */
    async click(selector, text = "") {
      await clickAt(...(await waitUntil(() => run(findCenter, selector, text))));
    },
  };
}

export const BROWSERS = {
  WebKit: () => startWebKit().then(createPage),
  Firefox: () => startFirefox().then(createPage),
};
