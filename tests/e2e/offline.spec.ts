// The service worker: playing with no server, installing, and a new release.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assetPath, readAsset } from "./support/core";
import { button, movesOf } from "./support/play";
import { SITE_BUILD, siteIndex, startStaticHost } from "./support/servers";
import { expect, playMove, ready, startSite, test, visit } from "./support/site";

test.use({ serviceWorkers: "allow" });

function cachedFiles(page) {
  return page.evaluate(async () => {
    const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(all.map((cache) => cache.keys()));
    return requests.flat().map((request) => new URL(request.url).pathname);
  });
}

async function awaitKept(page, prefix = "") {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const engine = siteIndex().files.filter(({ path }) =>
    /american-book|-(network|endgames-[34]-)|makhos-simd/.test(path),
  );
  const paths = engine.map(({ path }) => prefix + path);
  await expect.poll(() => cachedFiles(page)).toEqual(expect.arrayContaining(paths));
}

test("after one visit everything plays with the server gone", async ({ page, context }) => {
  const site = await startSite();
  const session = await context.newCDPSession(page);
  try {
    await visit(page, site.url);
    await awaitKept(page);
    await expect.poll(async () => String(await cachedFiles(page))).toMatch(/puzzles.*two-for-one/);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  } finally {
    await site.stop();
  }
  expect(await cachedFiles(page)).not.toContain(assetPath("thai-book"));
  expect(await cachedFiles(page)).not.toContain(assetPath("american-endgames-3v2"));

  await session.send("Network.clearBrowserCache");
  await context.setOffline(true);
  await visit(page, `${site.url}/?level=10`);
  await playMove(page, "11-15");
  await expect(movesOf(page)).toHaveCount(2);
  await button(page, "Settings").click();
  await expect(button(page, "Export")).toBeVisible();
  await visit(page, `${site.url}/?rules=thai`);
  await button(page, "Hint").click();
  await expect(page.locator(".mark-hint")).toHaveCount(1);
  await visit(page, `${site.url}/?rules=american`);
  for (const { path } of siteIndex().routes.filter(({ path }) => !path.includes("*"))) {
    await visit(page, `${site.url}${path}?lang=th`);
    if (["/puzzle", "/training", "/drill"].includes(path))
      await page.locator(".board[data-movable]").waitFor();
  }
});

/** The same site with another WebAssembly, which renames the scripts too. */
function buildNextRelease(directory: string) {
  const customSection = Buffer.from([0, 2, 1, 120]);
  mkdirSync(directory, { recursive: true });
  for (const name of ["makhos", "makhos-simd", "makhos-light"]) {
    writeFileSync(join(directory, `${name}.wasm`), Buffer.concat([readAsset(name), customSection]));
  }
  cpSync(join(SITE_BUILD, "work"), join(directory, "work"), { recursive: true });
  execFileSync(process.execPath, ["web/build.mjs", "--wasm", directory, "--out", directory]);
  return directory;
}

test("a new release on a static host leaves an open game working", async ({ page, context }) => {
  const host = await startStaticHost("/games");
  try {
    await visit(page, `${host.url}/?level=10`);
    await awaitKept(page, "/games");
    const oldScript = await page.locator("script[src]").getAttribute("src");

    host.build = buildNextRelease(test.info().outputPath("next"));
    await page.evaluate(async () => {
      const changed = new Promise((resolve) => {
        navigator.serviceWorker.oncontrollerchange = resolve;
      });
      await (await navigator.serviceWorker.ready).update();
      await changed;
    });
    // The old page loads its own settings script, which the host no longer has.
    await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
    await playMove(page, "11-15");
    await expect(movesOf(page)).toHaveCount(2);
    await button(page, "Settings").click();
    await expect(button(page, "Export")).toBeVisible();

    await page.reload();
    await ready(page);
    await expect(page.locator("script[src]")).not.toHaveAttribute("src", oldScript);
    await expect(movesOf(page)).toHaveCount(2);
    await expect.poll(() => page.evaluate(() => caches.keys())).toHaveLength(1);
  } finally {
    await host.stop();
  }
});
