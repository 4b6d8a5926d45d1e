import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { createScratchDirectory, json, makhos, output } from "./run.mjs";

for (const rules of ["american", "thai"]) {
  const position = ["--rules", rules];

  test(`${rules}: move is legal, repeats with its seed and varies between seeds`, () => {
    const { legal } = json(["moves", ...position]);
    const play = (level, seed) =>
      output(["move", "--level", `${level}`, "--seed", `${seed}`, ...position]).trim();
    for (const level of [1, 6, 10]) {
      assert.ok(legal.includes(play(level, 7)));
      assert.equal(play(level, 7), play(level, 7));
    }
    assert.ok(new Set([1, 2, 3, 4, 5, 6, 7, 8].map((seed) => play(1, seed))).size > 1);
  });

  test(`${rules}: analyze gives distinct legal lines, best first`, () => {
    const result = json(["analyze", "--depth", "7", "--lines", "3", ...position]);
    assert.deepEqual(Object.keys(result), ["lines", "depth", "nodes", "ms"]);
    assert.equal(result.depth, 7);
    assert.equal(new Set(result.lines.map((line) => line.move)).size, 3);
    result.lines.forEach((line, index) => {
      assert.equal(line.pv[0], line.move);
      assert.equal(makhos(["moves", "--moves", line.pv.join(" "), ...position]).status, 0);
      assert.ok(index === 0 || line.score <= result.lines[index - 1].score);
    });
  });
}

test("move refuses a finished game, and analyze finds no line in one", () => {
  const { status, stderr } = makhos(["move", "--level", "1", "--fen", "B:W8,11:B4"]);
  assert.equal(status, 1);
  assert.match(stderr, /already over: no-moves/);
  assert.deepEqual(json(["analyze", "--fen", "B:W8,11:B4"]).lines, []);
});

test("analyze ends by nodes or by time, and with threads", () => {
  const { nodes } = json(["analyze", "--nodes", "20000"]);
  assert.ok(nodes > 10000 && nodes < 25000, `${nodes} nodes`);
  assert.equal(json(["analyze", "--time", "30", "--threads", "2", "--book", "on"]).lines.length, 1);
  assert.match(output(["analyze", "--depth", "4"]), /^ *[+-]\d\.\d\d {2}\d+-\d+.*\ndepth 4, /);
});

test("analyze proves an ending by the tables, unless they are turned off", () => {
  const score = (...words) =>
    json(["analyze", "--depth", "2", "--fen", "B:WK32:BK1,K2", ...words]).lines[0].score;
  assert.ok(score() > 9000);
  assert.ok(score("--tables", "0") < 9000);
  assert.ok(score("--tables", "2") < 9000);
});

test("analyze names a damaged table of the user's, and goes on without it", () => {
  const data = createScratchDirectory();
  mkdirSync(`${data}/endgames/american`, { recursive: true });
  writeFileSync(`${data}/endgames/american/broken.bin`, "not a table".repeat(20));
  const words = ["analyze", "--depth", "2", "--fen", "B:WK32:BK1,K2"];
  const { status, stdout, stderr } = makhos(words, { env: { MAKHOS_DATA: data } });
  assert.equal(status, 0);
  assert.match(stdout, /win/);
  assert.match(stderr, /not using .*broken\.bin: \w/);
});
