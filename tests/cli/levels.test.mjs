// Each level's line in locales/*/levels.json says what it sees and misses. These keep the lines true.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MAKHOS, outputOf } from "./run.mjs";

/** By level from 1: the least and most percent solved, of simple traps and of deep ones. */
const CLAIMS = [
  { simple: [0, 49] },
  { simple: [0, 49] },
  { simple: [51, 100], deep: [0, 49] },
  { simple: [80, 100], deep: [0, 40] },
  { deep: [35, 65] },
  { simple: [94, 100], deep: [51, 100] },
  { deep: [70, 97] },
  { simple: [94, 100], deep: [85, 100] },
];

for (const rules of ["american", "thai"]) {
  test(`the ${rules} levels see and miss what their lines say`, () => {
    const stdout = outputOf(`${MAKHOS}-lab`, [
      "puzzles",
      "levels",
      "--rules",
      rules,
      "--sample",
      "400",
      "--up-to",
      "8",
    ]);
    const rows = [...stdout.matchAll(/(\d+)% +\d+% +(\d+)%/g)];
    assert.equal(rows.length, CLAIMS.length);
    for (const [index, [, simple, deep]] of rows.entries()) {
      for (const [kind, [min, max]] of Object.entries(CLAIMS[index])) {
        const solved = Number({ simple, deep }[kind]);
        assert.ok(solved >= min && solved <= max, `level ${index + 1}, ${kind}: ${solved}%`);
      }
    }
  });
}
