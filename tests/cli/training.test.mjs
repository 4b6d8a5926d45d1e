// makhos-lab self-play and train: a small network, from no knowledge at all.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createScratchDirectory, MAKHOS, outputOf, run } from "./run.mjs";

const LAB = `${MAKHOS}-lab`;
const lab = (...words) => outputOf(LAB, words.map(String));
const play = (positions, ...words) =>
  lab("self-play", "--network", "none", "--nodes", 50, "--positions", positions, ...words);

test("self-play that is resumed writes what one run does", () => {
  const [whole, resumed] = ["whole", "resumed"].map((name) => join(createScratchDirectory(), name));
  play(2000, whole);
  play(700, resumed);
  play(2000, resumed);
  assert.deepEqual(readFileSync(resumed), readFileSync(whole));
});

test("side lines need a file of the same rules that holds a position", () => {
  const [games, branches] = ["games", "branches"].map((name) =>
    join(createScratchDirectory(), name),
  );
  const rejection = (...words) =>
    run(LAB, ["self-play", "--positions", "9", "--branch", games, ...words, branches]).stderr;
  play(100, games);
  assert.match(rejection("--rules", "thai"), /not a self-play file for these rules/);
  writeFileSync(games, readFileSync(games).subarray(0, 16));
  assert.match(rejection(), /holds no position/);
});

test("training on games and their side lines lowers the error on positions held out", () => {
  const directory = createScratchDirectory();
  const [games, branches, network] = ["games", "branches", "net"].map((name) =>
    join(directory, name),
  );
  play(40_000, games);
  play(40_000, "--branch", games, branches);
  const report = lab("train", "--epochs", 6, "--out", network, games, branches);
  const errors = [...report.matchAll(/held out ([\d.]+)/g)].map((match) => Number(match[1]));
  assert.ok(errors.at(-1) < 0.9 * errors[0], report);
  const duel = lab("tune", "--compare", "--pairs", 2, "--nodes", 200, "--network", network);
  assert.match(duel, /^4 games/);
});
