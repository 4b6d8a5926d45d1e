// The engine in the site's own worker, in Chromium: speed against native, replies, size and memory.
import { execFileSync } from "node:child_process";
import { assetPath, ENGINE_DATA } from "../../tests/e2e/support/core";
import { MAKHOS, siteIndex } from "../../tests/e2e/support/servers";
import { test } from "../../tests/e2e/support/site";
import { PHONE_FACTOR, samplePositions, startWorker } from "./worker";

for (const rules of ["american", "thai"]) {
  test(`${rules}: bench against native`, async ({ page }) => {
    const native = JSON.parse(execFileSync(MAKHOS, ["bench", "--json", "--rules", rules]));
    console.log(`native: ${native.nodes} nodes, ${native.nps} a second`);
    for (const module of ["makhos-simd", "makhos"]) {
      const { value, ms } = await (await startWorker(page, rules, module))("bench", rules);
      const speed = Math.round((value / ms) * 1000);
      const share = Math.round((speed / native.nps) * 100);
      console.log(`${module}.wasm: ${value} nodes, ${speed} a second, ${share}% of native`);
    }
  });

  test(`${rules}: replies, memory and download`, async ({ page }) => {
    const samples = await samplePositions(rules);
    const call = await startWorker(page, rules);
    let memory = 0;
    for (let level = 1; level <= 12; level++) {
      const times = [];
      for (const game of samples) {
        const { ms, memoryBytes } = await call("level_move", ...game, level, 1);
        times.push(ms * PHONE_FACTOR);
        memory = memoryBytes;
      }
      const slowest = Math.round(Math.max(...times));
      console.log(`level ${level}: at most ${slowest} ms on a phone, over ${times.length} moves`);
    }
    const stems = ["worker", "makhos-simd", ...ENGINE_DATA.map((name) => `${rules}-${name}`)];
    const paths = stems.map(assetPath);
    const files = siteIndex().files.filter(({ path }) => paths.includes(path));
    const bytes = files.reduce((sum, file) => sum + (file.br ?? file.identity)[1], 0);
    console.log(`${(memory / 2 ** 20).toFixed(1)} MiB of memory; ${bytes} bytes to download`);
  });
}
