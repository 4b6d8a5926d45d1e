import assert from "node:assert/strict";
import { test } from "node:test";
import { json } from "./run.mjs";

const analyze = (fen, ...flags) => json(["problem", "--nodes", "400000", "--fen", fen, ...flags]);

test("a shot has one solution, which ends once the gain is made", () => {
  const { verdict, solution, alternatives } = analyze("B:W10,15,17,18,19,29:B5,8,9,11,20,27");
  assert.deepEqual(
    [verdict, solution.slice(0, 3), alternatives],
    ["win", ["9-14", "18x9", "5x14x21"], []],
  );
  assert.ok(solution.length < 12);
});

test("in the tables, the winning first moves are exactly those that leave a loss", () => {
  const fen = "B:WK4:BK10,K11";
  const { proved, solution, alternatives } = analyze(fen);
  const winning = json(["moves", "--fen", fen]).legal.filter(
    (move) => analyze(fen, "--moves", move).verdict === "loss",
  );
  assert.equal(proved, true);
  assert.ok(winning.length > 1);
  assert.deepEqual([solution[0], ...alternatives].sort(), winning.sort());
});

test("a draw is proved only by the tables, and a finished game has no solution", () => {
  for (const [fen, verdict, proved] of [
    ["B:WK1:BK32", "draw", true],
    ["B:W21-32:B1-12", "draw", false],
    ["B:W8,11:B4", "loss", true],
  ]) {
    const result = analyze(fen);
    assert.deepEqual([result.verdict, result.proved, result.alternatives], [verdict, proved, []]);
  }
  assert.deepEqual(analyze("B:W8,11:B4").solution, []);
});
