// The site's own worker in Chromium, and positions to give it.
import { assetPath, ENGINE_DATA, loadCore } from "../../tests/e2e/support/core";

export const PHONE_FACTOR = 4;
const SAMPLED_PLIES = [6, 14, 22, 30, 38, 46];

/** Starts a fresh worker, and returns a function that calls it. */
export async function startWorker(page, rules: string, module = "makhos-simd") {
  await page.goto("/404.html");
  const data = ENGINE_DATA.map((name) => ({ rules, name, url: assetPath(`${rules}-${name}`) }));
  await page.evaluate(
    async ([workerPath, modulePath, data]) => {
      const worker = new Worker(workerPath);
      const module = await WebAssembly.compileStreaming(fetch(modulePath));
      window.callWorker = (name, args) =>
        new Promise((resolve) => {
          worker.onmessage = ({ data }) => data.kind === "started" || resolve(data);
          worker.postMessage({ module, name, args, data });
        });
    },
    [assetPath("worker"), assetPath(module), data.filter(({ url }) => url)],
  );
  return async (name: string, ...args) => {
    const reply = await page.evaluate(([name, args]) => callWorker(name, args), [name, args]);
    if (reply.kind !== "done") throw new Error(reply.message);
    return reply;
  };
}

/** Positions with a choice, from two games between levels. */
export async function samplePositions(rules: string) {
  const core = await loadCore(rules);
  const samples = [];
  for (const seed of [1, 2]) {
    const moves = [];
    for (let state = core.replay(moves); !state.result; state = core.replay(moves)) {
      const due = SAMPLED_PLIES.includes(moves.length);
      if (due && core.call("legal_moves", rules, state.fen).length > 1) {
        samples.push([rules, state.start, moves.join(" ")]);
      }
      moves.push(core.levelMove(moves, 6, seed));
    }
  }
  return samples;
}
