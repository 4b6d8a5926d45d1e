import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { createScratchDirectory, run } from "../cli/run.mjs";

function total(step) {
  const script = `set -euo pipefail; source "$0"; start_steps
                  step first count_one true; step second ${step}; finish_steps`;
  const { status, stdout } = run("bash", ["-c", script, resolve("scripts/lib/steps.sh")], {
    cwd: createScratchDirectory(),
  });
  return [status, stdout.trim().split("\n").at(-1)];
}

test("the total of scripts/test adds up what each runner reports", () => {
  const tap = "printf '# pass 4\\n# fail 0\\n# skipped 1\\n'";
  assert.deepEqual(total(`count_tap ${tap}`), [0, "5 passed, 0 failed, 1 skipped"]);
  const browser = "printf '  2 failed\\n  7 passed (3s)\\n'";
  assert.deepEqual(total(`count_playwright ${browser}`), [1, "8 passed, 2 failed"]);
});

test("a broken build, a crash and a runner that ran nothing each fail", () => {
  for (const step of ["count_none false", "count_cmocka echo '[ RUN      ] a'", "count_tap true"])
    assert.deepEqual(total(step), [1, "1 passed, 1 failed"]);
});
