import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const MAKHOS = process.env.MAKHOS ?? "build/release/makhos";
const ENGINE = `hub:${MAKHOS} hub,book=false,hash=1`;
const directory = mkdtempSync(join(tmpdir(), "makhos-match-"));
process.on("exit", () => rmSync(directory, { recursive: true }));

function run(...words) {
  const options = { encoding: "utf8", timeout: 120_000 };
  return spawnSync(`${MAKHOS}-lab`, ["match", ...words.map(String)], options);
}

function match(...words) {
  const { status, stdout, stderr } = run(...words, "--json");
  assert.equal(status, 0, stderr);
  return { ...JSON.parse(stdout), stderr };
}

function assertRejected(words, status, message) {
  const rejected = run(...words);
  assert.match(rejected.stderr, message);
  assert.equal(rejected.status, status);
}

function tagValues(path, name) {
  const tags = readFileSync(path, "utf8").matchAll(new RegExp(`^\\[${name} "(.*)"\\]$`, "gm"));
  return [...tags].map((found) => found[1]);
}

for (const rules of ["american", "thai"]) {
  test(`a Hub engine beats random moves from both sides under ${rules} rules`, () => {
    const pdn = join(directory, `${rules}.pdn`);
    const flags = ["--rules", rules, "--nodes", 2000, "--games", 6, "--pdn", pdn];
    const result = match(`${ENGINE},name=Ours`, "random", ...flags);
    assert.deepEqual([result.games, result.losses, result.players[0].forfeits], [6, 0, 0]);
    assert.ok(
      result.wins >= 5 && result.players[0].cpuMsPerMove > 0 && result.players[0].nodes > 0,
    );
    assert.deepEqual(tagValues(pdn, "Black").slice(0, 2), ["Ours", "random"]);
    const starts = tagValues(pdn, "FEN");
    assert.equal(starts[0], starts[1]);
    assert.equal(new Set(starts).size, 3);
  });
}

test("an engine splits every pair with itself", () => {
  const result = match(ENGINE, ENGINE, "--depth", 3, "--games", 8, "--concurrency", 2);
  assert.deepEqual(result.pairs, [0, 0, 4, 0, 0]);
  assert.equal(result.elo, 0);
});

test("the sequential test ends a one-sided match early, either way", () => {
  const flags = ["--games", 2000, "--sprt", "0,20"];
  const ahead = match("material", "random", ...flags);
  assert.equal(ahead.sprt.verdict, "accepted");
  assert.ok(ahead.games < 200 && ahead.scoreInterval[0] > 0.5);
  assert.equal(match("random", "level:3", ...flags).sprt.verdict, "rejected");
});

test("a resumed match ends as an unbroken one does, even after half a line", () => {
  const results = join(directory, "resumed.txt");
  const players = ["material", "material"];
  match(...players, "--games", 10, "--results", results);
  appendFileSync(results, "5 2");
  const resumed = match(...players, "--games", 30, "--results", results, "--concurrency", 3);
  const unbroken = match(...players, "--games", 30);
  assert.deepEqual(resumed.pairs, unbroken.pairs);
  assert.equal(resumed.players[0].moves, unbroken.players[0].moves);
  const saved = readFileSync(results, "utf8");
  assert.equal(saved.trim().split("\n").length, 16);
  assertRejected([...players, "--seed", 2, "--results", results], 1, /belongs to another match/);
  assert.equal(readFileSync(results, "utf8"), saved);
});

test("plays only a table's accepted openings, and adjudicates by the tables", () => {
  const [openings, pdn] = [join(directory, "openings.tsv"), join(directory, "tables.pdn")];
  const won = "B:WK32:BK1,K2,K3";
  writeFileSync(openings, `no\tstatus\tfen\r\n1\tlost\tB:W21:B1\r\n2\taccepted\t${won}\r\n`);
  const flags = ["--openings", openings, "--games", 4, "--adjudicate", "tables", "--pdn", pdn];
  assert.deepEqual(match("random", "random", ...flags).pairs, [0, 0, 2, 0, 0]);
  assert.deepEqual(tagValues(pdn, "FEN"), Array(4).fill(won));
  assert.deepEqual(tagValues(pdn, "Result"), Array(4).fill("1-0"));
  assert.deepEqual(tagValues(pdn, "Termination"), Array(4).fill("tables"));
  writeFileSync(openings, `${won}\nB:W33:B1\n`);
  assertRejected(["random", "random", "--openings", openings], 1, /line 2: .*33/);
});

test("an engine that fails forfeits, and is started again", () => {
  const errors = { crash: /stopped running/, cheat: /illegal move '1-32'/, hang: /in time/ };
  for (const [error, message] of Object.entries(errors)) {
    const timeout = error === "hang" ? 1 : 60;
    const engine = `hub:tests/cli/faulty-engine.sh ${error}`;
    const result = match(engine, "random", "--games", 2, "--patience", timeout);
    assert.deepEqual([result.losses, result.players[0].forfeits, result.elo], [2, 2, null]);
    assert.match(result.stderr, message);
  }
});

test("refuses a match that is set up wrongly", () => {
  assertRejected(["level:13", "random"], 2, /not 'level:13'/);
  assertRejected(["random,time=5", "random"], 2, /only a Hub engine/);
  assertRejected(["random", "random", "--sprt", "5"], 2, /--sprt/);
  assertRejected([ENGINE, "random", "--time", 5, "--depth", 2], 2, /only one of/);
  assertRejected([`${ENGINE},boook=true`, "random"], 1, /no parameter 'boook'/);
  assertRejected([`${ENGINE},threads=0`, "random"], 1, /threads must be/);
  assertRejected(["hub:/no/such/engine", "random"], 1, /\/no\/such\/engine stopped running/);
});
