// What a newcomer on a slow phone waits for before the first move can be made.
import { movesOf } from "../../tests/e2e/support/play";
import { PHONE, playMove, test } from "../../tests/e2e/support/site";

const RUNS = Number(process.env.RUNS ?? 1);
const SLOW_LINK = {
  offline: false,
  latency: 150,
  downloadThroughput: 1_600_000 / 8,
  uploadThroughput: 750_000 / 8,
};

function noteWhenMovable() {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(".board[data-movable]")) return;
    observer.disconnect();
    // Once the frame that shows the live board has been drawn.
    requestAnimationFrame(() =>
      setTimeout(() => {
        window.movableAt = performance.now();
      }),
    );
  }).observe(document, { childList: true, subtree: true });
}

/** Everything asked for by then counts whole, even a font that is still arriving. */
function measure() {
  const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  const early = entries.filter(({ startTime }) => startTime <= window.movableAt);
  const kinds = {};
  for (const { name, transferSize } of early) {
    const kind = /\.(\w+)$/.exec(name)?.[1] ?? "html";
    kinds[kind] = (kinds[kind] ?? 0) + transferSize;
  }
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  const replyBytes = entries.reduce((sum, { transferSize }) => sum + transferSize, 0);
  return {
    kinds,
    replyBytes,
    paintMs: Math.round(paint.startTime),
    movableMs: Math.round(window.movableAt),
  };
}

for (const locale of ["th-TH", "en-US"]) {
  test.describe(locale, () => {
    test.use({ ...PHONE, locale, deviceScaleFactor: 2 });

    for (let run = 1; run <= RUNS; run++) {
      test(`first move, run ${run}`, async ({ page, context }) => {
        const session = await context.newCDPSession(page);
        await session.send("Network.enable");
        await session.send("Network.emulateNetworkConditions", SLOW_LINK);
        await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
        await page.addInitScript(noteWhenMovable);
        await page.goto("/");
        await page.waitForFunction(() => window.movableAt, null, { polling: 500 });
        await playMove(page, "11-15", "tap");
        await movesOf(page).nth(1).waitFor();

        const { kinds, replyBytes, paintMs, movableMs } = await page.evaluate(measure);
        const bytes = Object.values(kinds).reduce((sum, size) => sum + size);
        console.log(
          `phone: download before the first move\t${locale}\t${Math.round(bytes / 1000)}\tKB`,
        );
        console.log(`phone: time to the first move\t${locale}\t${movableMs}\tms`);
        console.log(`painted at ${paintMs} ms; ${replyBytes} bytes by the first reply`, kinds);
      });
    }
  });
}
