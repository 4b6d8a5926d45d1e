// What pages cost a slow phone as a profile grows. A figure is the processor time of the page's
// main thread, times four, so other load on the machine hardly changes it.
import { execFileSync } from "node:child_process";
import { button, movesOf } from "../../tests/e2e/support/play";
import { expect, PHONE, playMove, test, visit } from "../../tests/e2e/support/site";

const PHONE_SLOWDOWN = 4;
const PAGES = ["/", "/today", "/progress", "/study"];

test.use(PHONE);

function createProgressFile(count: number) {
  const script = `import { createSavedGames } from "./bench/features/inputs.mjs";
    const sections = { games: { version: 1, data: createSavedGames(${count}) } };
    console.log(JSON.stringify({ format: "makhos-progress", version: 1, sections }));`;
  const buffer = execFileSync(process.execPath, ["--input-type=module", "-e", script], {
    maxBuffer: 1 << 30,
  });
  return { name: "progress.json", mimeType: "application/json", buffer };
}

for (const count of [1000, 10_000]) {
  test(`a player with ${count} games`, async ({ page }) => {
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    async function getBusySeconds() {
      const { metrics } = await session.send("Performance.getMetrics");
      return metrics.find((metric) => metric.name === "TaskDuration").value;
    }
    async function time(name: string, work: () => Promise<unknown>) {
      const before = await getBusySeconds();
      await work();
      await page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),
      );
      const seconds = (await getBusySeconds()) - before;
      console.log(
        [
          `phone: ${name}`,
          `${count} games`,
          Math.round(1000 * PHONE_SLOWDOWN * seconds),
          "ms",
        ].join("\t"),
      );
    }

    await visit(page, "/me");
    await button(page, "Settings").click();
    await page.locator("input[type=file]").setInputFiles(createProgressFile(count));
    await expect(page.getByRole("dialog")).toContainText("Imported");
    for (const path of PAGES) await time(`open ${path}`, () => visit(page, path));

    await visit(page, "/?fen=B:W18:B14&level=1&side=black");
    await time("win a game and save it", () => playMove(page, "14x23", "tap"));
    await visit(page, "/?level=1&side=black");
    await time("a move and its reply", async () => {
      await playMove(page, "11-15", "tap");
      await movesOf(page).nth(1).waitFor();
    });
  });
}
