// A 60-ply game from opening /review to the last verdict, and a large file in the library.
import { join } from "node:path";
import type { ElementHandle, Page } from "@playwright/test";
import { loadCore } from "../../tests/e2e/support/core";
import { button } from "../../tests/e2e/support/play";
import { listedMoves, tab, visitReview } from "../../tests/e2e/support/review";
import { expect, test } from "../../tests/e2e/support/site";

const PLIES = 60;
const CORPUS = process.env.MAKHOS_PDN_CORPUS;

/** Weak play is the slow case: each error is searched twice. Games that reach the tables are left out. */
async function sampleGame(rules: string) {
  const core = await loadCore(rules);
  for (let seed = 1; ; seed++) {
    const moves = [];
    while (moves.length < PLIES && !core.replay(moves).result) {
      moves.push(core.levelMove(moves, 4, seed));
    }
    if (moves.length === PLIES && core.replay(moves).fen.match(/\d+/g).length > 4) return moves;
  }
}

for (const rules of ["american", "thai"]) {
  test(`${rules}: a review of ${PLIES} plies`, async ({ page }) => {
    const moves = await sampleGame(rules);
    await visitReview(page, { rules, moves: moves.join(" ") });
    const ms = await page.waitForFunction(
      (plies) =>
        document.querySelectorAll(".move-tree .verdict").length === plies && performance.now(),
      PLIES,
      { polling: 50, timeout: 0 },
    );
    console.log(
      `desk: review a game, ${rules} rules\t${PLIES} plies\t${Math.round(await ms.jsonValue())}\tms`,
    );
  });
}

/** Times work by the clock, and by the page's own thread, which other load hardly changes. */
async function createTimer(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyMs = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  };
  return async (work: () => Promise<unknown>) => {
    const [busy, start] = [await busyMs(), Date.now()];
    await work();
    return { clock: Date.now() - start, thread: Math.round((await busyMs()) - busy) };
  };
}

/** The processor time of the longest task on a page's thread during `work`, in ms. */
async function measureLongestTask(page: Page, work: () => Promise<unknown>) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
  await work();
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString());
  const mainThreads = new Set(
    traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid),
  );
  const tasks = traceEvents.filter(({ tid, tdur }) => tdur && mainThreads.has(tid));
  return Math.round(tasks.reduce((longest, { tdur }) => Math.max(longest, tdur), 0) / 1000);
}

/** Resolves after the frame that shows the click's effect. */
function click(button: ElementHandle) {
  return button.evaluate((button: HTMLElement) => {
    button.click();
    return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  });
}

test("the archive: opened, opened again, and searched by position", async ({ page }) => {
  test.skip(!CORPUS, "MAKHOS_PDN_CORPUS names no directory of outside games");
  const isWhole = () =>
    document.querySelector("dialog [role=status]")?.textContent === "22,621 games";
  const wholeList = () => page.waitForFunction(isWhole, null, { timeout: 0, polling: 20 });
  const storedFile = button(page, /^oca.pdn/);
  await visitReview(page);
  let time = await createTimer(page);
  const choose = () => page.getByLabel("Open a PDN file").setInputFiles(join(CORPUS, "oca.pdn"));
  const openFile = async () => {
    console.log("from the file to the whole list, ms:", await time(() => choose().then(wholeList)));
    await page.waitForFunction(() => document.querySelector('[aria-label="Your library"]'), null, {
      timeout: 0,
      polling: 200,
    });
  };
  console.log("longest task until it is stored, ms:", await measureLongestTask(page, openFile));

  await visitReview(page);
  time = await createTimer(page);
  const row = await storedFile.elementHandle();
  const reopen = async () =>
    console.log(
      "from the library to the whole list, ms:",
      await time(() => click(row).then(wholeList)),
    );
  console.log("longest task meanwhile, ms:", await measureLongestTask(page, reopen));

  await page.getByRole("searchbox").fill("#5000");
  await button(page, /^#5000/).click();
  await tab(page, "Explore").check();
  await page.locator('.explorer[aria-busy="false"]').waitFor();
  const steps = [
    ...(await listedMoves(page).elementHandles()),
    await button(page, "Go to the start").elementHandle(),
  ];
  const times = [];
  for (const step of steps) times.push(await time(() => click(step)));
  await expect(button(page, /^22,621 games in oca.pdn/)).toBeVisible();
  for (const kind of ["clock", "thread"]) {
    const sorted = times.map((each) => each[kind]).sort((one, other) => one - other);
    const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)];
    console.log(`${steps.length} positions searched and shown, ${kind} ms:`, { median, worst });
  }
});
