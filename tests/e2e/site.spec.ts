// What holds for the site as a whole.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { PLAIN_HTTP_HOST } from "./support/chromium";
import { assetPath } from "./support/core";
import { button, movesOf, statusOf } from "./support/play";
import { SITE_BUILD, siteIndex } from "./support/servers";
import { expect, expectAccessible, PHONE, playMove, ready, test, visit } from "./support/site";

const PAGES = [...siteIndex().routes.map(({ path }) => path), "/no-such-page"].filter(
  (path) => !path.includes("*"),
);

for (const [name, options] of Object.entries({
  "Thai, dark, on a phone": { ...PHONE, locale: "th-TH", colorScheme: "dark" },
  "English, light, on a desktop": { locale: "en-GB" },
})) {
  test.describe(name, () => {
    test.use(options);

    test("every page passes axe and fits the width", async ({ page }) => {
      for (const path of PAGES) {
        await test.step(path, async () => {
          await visit(page, path);
          await expect(page.locator("html")).toHaveAttribute("lang", options.locale.slice(0, 2));
          await expectAccessible(page);
          const width = await page.evaluate("document.documentElement.scrollWidth");
          expect(width).toBe(page.viewportSize().width);
        });
      }
    });

    test("the board, the status and the main buttons need no scrolling", async ({ page }) => {
      await visit(page, "/");
      const { width, height } = page.viewportSize();
      const board = await page.locator(".board").boundingBox();
      expect(board.width).toBeGreaterThanOrEqual(Math.min(width, height * 0.9));
      for (const part of [".board", ".status", ".tools", ".language-switch", ".site-nav"]) {
        await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
      }
      // The board stays in sight while a game is stepped through, and returns for a new game.
      await playMove(page, "11-15");
      await page.locator(".stepper").evaluate((arrows) => arrows.scrollIntoView({ block: "end" }));
      await expect(page.locator(".board")).toBeInViewport({ ratio: 0.99 });
      await page.locator(".tools .icon-plus").click();
      await page.locator(".start-game button").click();
      await expect(page.locator(".board")).toBeInViewport({ ratio: 0.99 });
    });
  });
}

test("the language and the settings are remembered, and ?lang= overrides", async ({ page }) => {
  await visit(page, "/");
  await button(page, "Settings").click();
  for (const label of ["Dark", "Bottle caps", "Square numbers"])
    await page.getByLabel(label).check();
  await page.keyboard.press("Escape");
  await expect(button(page, "Settings")).toBeFocused();
  await button(page, "ไทย").click();
  await page.reload();
  await ready(page);
  await expect(statusOf(page)).toContainText("ตาคุณ");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("html")).toHaveAttribute("data-pieces", "caps");
  await expect(page.locator(".board")).toHaveClass(/numbered/);

  await visit(page, "/?lang=en");
  await expect(statusOf(page)).toContainText("Your turn");
  await expect(page.getByRole("link", { name: "Learn" })).toHaveAttribute(
    "href",
    "/learn/lessons?lang=en",
  );
});

test("a move makes a sound until sound is turned off", async ({ page }) => {
  await page.addInitScript(() => {
    window.notes = 0;
    OscillatorNode.prototype.stop = () => window.notes++;
  });
  await visit(page, "/?side=both");
  await playMove(page, "11-15");
  const notes = await page.evaluate("notes");
  expect(notes).toBeGreaterThan(0);
  await button(page, "Settings").click();
  await page.getByLabel("Sound").uncheck();
  await page.keyboard.press("Escape");
  await playMove(page, "22-18");
  await expect(movesOf(page)).toHaveCount(2);
  expect(await page.evaluate("notes")).toBe(notes);
});

test("an old phone on plain http plays level 1 with no SIMD and no tables", async ({
  page,
  context,
  baseURL,
}) => {
  const requested = [];
  context.on("request", (request) => requested.push(request.url()));
  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await visit(page, baseURL.replace(/127\.0\.0\.1|localhost/, PLAIN_HTTP_HOST));
  expect(await page.evaluate("isSecureContext")).toBe(false);
  await playMove(page, "11-15");
  await expect(movesOf(page)).toHaveCount(2);
  const binaries = requested.filter((url) => /\.(wasm|bin)$/.test(url));
  // The network is the coach's, and is asked for only after the first move.
  const names = binaries.map((url) => /assets\/(.*)-/.exec(url)[1]);
  expect([...new Set(names)].sort()).toEqual(["american-network", "makhos", "makhos-light"]);
});

test("a browser that cannot run the core under our policy is told so", async ({ page }) => {
  await page.addInitScript(() => {
    WebAssembly.Module = class {
      constructor() {
        throw new EvalError("refused");
      }
    };
  });
  await page.goto("/");
  await expect(page.getByRole("alert")).toHaveText(/too old.*Safari 16/);
});

test("the policy is strict, and only hashed files are cached for good", async ({ request }) => {
  const policy = (await request.get("/")).headers()["content-security-policy"];
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/'unsafe-|\*|https?:/);
  for (const { path, cache, br, gzip } of siteIndex().files) {
    expect(cache.includes("immutable"), path).toBe(/^\/assets\/.*-\w{8,10}\.\w+$/.test(path));
    if (/\.(html|wasm)$/.test(path)) expect(br && gzip, path).toBeTruthy();
  }
});

test("all that the first move needs is few files, within 150 KB", () => {
  const read = (path) => readFileSync(join(SITE_BUILD, "site", path));
  const named = read("index.th.html")
    .toString()
    .match(/assets\/[^"]+\.(js|css)(?=")/g);
  const style = named.find((path) => path.includes("site-"));
  const fonts = read(style)
    .toString()
    .match(/[\w-]+\.woff2/g)
    .map((name) => `assets/${name}`);
  expect(named.length).toBeLessThanOrEqual(4);
  const files = ["index.th.html", assetPath("makhos-light"), ...named, ...fonts];
  const bytes = files.reduce((sum, path) => sum + brotliCompressSync(read(path)).length, 0);
  expect(bytes).toBeLessThanOrEqual(150_000);
});
