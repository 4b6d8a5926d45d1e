// The tables that a host has built reach level 12 in chunks, and stay on the device.

import { copyFileSync, mkdirSync } from "node:fs";
import { output } from "../cli/run.mjs";
import {
  createTemporaryDirectory,
  newSqliteFile,
  startMakhos,
} from "../server/support/processes.mjs";
import { movesOf } from "./support/play";
import { expect, test, visit } from "./support/site";
import { switchToNewProfile } from "./support/storage";

const THREE_ON_TWO = "W:WK14,K18,K19:BK1,K32";

test("level 12 fetches a table once, and plays its move with the route gone", async ({ page }) => {
  const data = createTemporaryDirectory();
  mkdirSync(`${data}/endgames/american`, { recursive: true });
  copyFileSync("data/american/endgames-3v2.bin", `${data}/endgames/american/kings.bin`);
  const site = await startMakhos(newSqliteFile(), { env: { MAKHOS_DATA: data } });
  const expected = output(["move", "--level", "12", "--fen", THREE_ON_TWO]).trim();
  const parts = [];
  page.context().on("request", (request) => {
    const part = /\/api\/v1\/endgames\/\w+\/(\w+)/.exec(request.url())?.[1];
    if (part) parts.push(part);
  });
  const play = async (level) => {
    await switchToNewProfile(page).catch(() => undefined);
    await visit(page, `${site.url}/?level=${level}&side=black&fen=${THREE_ON_TWO}`);
    await expect(movesOf(page)).toHaveCount(1);
  };
  try {
    await play(11);
    expect(parts).toEqual([]);
    await play(12);
    await expect.poll(() => parts.length).toBe(12);
    await play(12);
    await expect(movesOf(page)).toHaveText([expected]);
    await page.context().route("**/api/v1/endgames**", (route) => route.abort());
    await play(12);
    await expect(movesOf(page)).toHaveText([expected]);
    expect(parts).toHaveLength(12);
  } finally {
    await site.stop();
  }
});
