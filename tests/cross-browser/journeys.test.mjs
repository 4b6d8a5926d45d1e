// The main journeys in WebKit, which every iPhone runs, and in Firefox.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { json, output } from "../cli/run.mjs";
import { MAKHOS, newSqliteFile, startMakhos, waitUntil } from "../server/support/processes.mjs";
import { BROWSERS } from "./drivers.mjs";

const MOVABLE = ".board[data-movable]";
const MOVES = ".move-rows button";

async function play(page, move) {
  for (const square of move.split(/[-x]/)) {
    await page.click(`${MOVABLE} button[data-square="${square}"]`);
  }
}

for (const [name, open] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let site;
    let page;
    before(async () => {
      site = await startMakhos(newSqliteFile());
      page = await open();
    });
    after(() => Promise.all([page?.close(), site.stop()]));

    async function api(path, body, token) {
      const headers = token ? { authorization: `Bearer ${token}` } : {};
      const options = body ? { method: "POST", body: JSON.stringify(body), headers } : {};
      const response = await fetch(`${site.url}/api/v1/rooms${path}`, options);
      assert.ok(response.ok, `${path}: ${response.status}`);
      return response.json();
    }

    it("wins a whole game against the computer, across a reload, and reviews it", async () => {
      await page.visit(`${site.url}/?lang=en`);
      for (let turn = 0; ; turn++) {
        await page.shows(`${MOVABLE}, .next-steps`);
        if ((await page.texts(".next-steps")).length) break;
        const moves = await page.texts(MOVES);
        if (turn === 3) {
          await page.reload();
          await waitUntil(async () => String(await page.texts(MOVES)) === String(moves));
        }
        const move = output(["move", "--level", "10", "--moves", moves.join(" ")]).trim();
        await play(page, move);
        await waitUntil(async () => (await page.texts(MOVES))[moves.length] === move);
      }
      await page.shows(".status", /You win/);
      await page.click(".next-steps a", "Review");
      await page.shows("main", /Reviewing [1-9]|\d+%/);
    });

    it("solves the daily puzzle, in Thai", async () => {
      const date = await page.run(() => new Date().toLocaleDateString("sv"));
      const first = output(["puzzle", "--json", "--date", date]).split("\n")[0];
      await page.visit(`${site.url}/puzzle?lang=th`);
      for (const [ply, move] of JSON.parse(first).solution.entries()) {
        if (ply % 2 === 0) await play(page, move);
      }
      await page.shows(".puzzle-solution");
      await page.shows(".status", /\p{Script=Thai}/u);
    });

    it("joins a friend's room, and sees each move and the result as they come", async () => {
      const { id, token } = await api("", { side: "red", name: "Bee", rules: "thai" });
      await page.visit(`${site.url}/r/${id}?lang=en`);
      await page.click(".main-action button");
      for (let ply = 0; ply < 6; ply += 2) {
        await page.shows(MOVABLE);
        const { moves } = await api(`/${id}`);
        await play(page, json(["moves", "--rules", "thai", "--moves", moves.join(" ")]).legal[0]);
        await waitUntil(async () => (await api(`/${id}`)).moves.length > ply);
        await api(`/${id}/moves`, { ply: ply + 2, move: (await api(`/${id}`)).legal[0] }, token);
        await waitUntil(async () => (await page.texts(MOVES)).length === ply + 2);
      }
      await api(`/${id}/actions`, { type: "resign" }, token);
      await page.shows(".status", /You win/);
    });

    it("starts every page, and none is wider than its window", async () => {
      const { routes } = JSON.parse(readFileSync(join(dirname(MAKHOS), "web/site.json"), "utf8"));
      for (const { path } of routes.filter(({ path }) => !path.includes("*"))) {
        await page.visit(`${site.url}${path}?lang=th`);
        const spare = await page.run(() => innerWidth - document.documentElement.scrollWidth);
        assert.ok(spare >= 0, path);
      }
    });
  });
}
