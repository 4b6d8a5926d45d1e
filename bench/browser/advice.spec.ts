// How long the coach takes in Chromium: a hint, and a judgement of every legal move.
import { loadCore } from "../../tests/e2e/support/core";
import { test } from "../../tests/e2e/support/site";
import { PHONE_FACTOR, samplePositions, startWorker } from "./worker";

function report(name: string, times: number[]) {
  const sorted = times.map(Math.round).sort((first, second) => first - second);
  const [median, slowest] = [sorted[sorted.length >> 1], sorted[sorted.length - 1]];
  const phone = slowest * PHONE_FACTOR;
  console.log(
    `${times.length} ${name}: median ${median} ms, slowest ${slowest} ms (${phone} on a phone)`,
  );
}

for (const rules of ["american", "thai"]) {
  test(`${rules}: hints and warnings`, async ({ page }) => {
    const core = await loadCore(rules);
    const samples = await samplePositions(rules);
    const call = await startWorker(page, rules);
    const [hints, judgements] = [[], []];
    for (const [, start, moves] of samples) {
      hints.push((await call("coach_hint", rules, start, moves)).ms);
      for (const { move } of core.call("legal_moves", rules, core.replay(moves.split(" ")).fen)) {
        judgements.push((await call("coach_warning", rules, start, `${moves} ${move}`)).ms);
      }
    }
    report("hints", hints);
    report("judgements", judgements);
  });
}
