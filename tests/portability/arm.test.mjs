import assert from "node:assert/strict";
import { test } from "node:test";
import { json, outputOf } from "../cli/run.mjs";

for (const rules of ["american", "thai"]) {
  test(`${rules}: bench counts the same nodes on Arm, with NEON`, () => {
    const nodes = Number(outputOf("qemu-aarch64", ["build/arm64/portable-bench", rules]));
    assert.ok(nodes > 0);
    assert.equal(nodes, json(["bench", "--rules", rules]).nodes);
  });
}
