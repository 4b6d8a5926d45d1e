// makhos-lab puzzles: the shipped bank, and a small one from mining to check.
import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createScratchDirectory, MAKHOS, outputOf, run } from "./run.mjs";

const lab = (...words) => run(`${MAKHOS}-lab`, ["puzzles", ...words.map(String)]);
const labOutput = (...words) => outputOf(`${MAKHOS}-lab`, ["puzzles", ...words.map(String)]);
const read = (path) => readFileSync(path, "utf8");

for (const rules of ["american", "thai"]) {
  test(`every ${rules} puzzle is legal and unrepeated, and a sample is proved`, () => {
    const { status, stdout } = lab("check", "--rules", rules, "--sample", 25);
    assert.match(stdout, /^\d{4} legal puzzles, \d+ days, 25 searched with \d+ nodes, 0 faults/);
    assert.equal(status, 0);
  });

  test(`level 3 solves most easy ${rules} puzzles and few hard ones`, () => {
    const table = labOutput("levels", "--rules", rules, "--up-to", 3, "--sample", 300);
    const [easy, , hard] = /^ +3 +(\d+)% +(\d+)% +(\d+)%$/m.exec(table).slice(1).map(Number);
    assert.ok(easy > 55 && hard < 35, table);
  });

  test(`weak levels fail higher-rated ${rules} puzzles more often`, () => {
    const table = labOutput("levels", "--rules", rules, "--ratings", "--up-to", 3, "--sample", 200);
    const rows = table.trim().split("\n").slice(1);
    const solved = rows.map((row) => row.match(/\d+(?=%)/g).reduce((sum, n) => sum + Number(n), 0));
    assert.equal(solved.length, 10);
    for (const [step, share] of solved.slice(3).entries()) assert.ok(share < solved[step], table);
  });
}

test("mining that is cut off and resumed finds what one run does", () => {
  const [whole, resumed] = ["whole", "resumed"].map((name) => join(createScratchDirectory(), name));
  const puzzlesIn = (path) => read(path).replace(/^games.*\n/gm, "");
  labOutput("mine", "--games", 30, whole);
  labOutput("mine", "--games", 12, resumed);
  appendFileSync(resumed, "13\teasy\t0\tB:W1");
  assert.match(labOutput("mine", "--games", 30, resumed), /^[1-9]\d* puzzles from 30 games/);
  assert.equal(puzzlesIn(resumed), puzzlesIn(whole));
  assert.match(lab("mine", "--seed", 2, resumed).stderr, /another seed/);
});

const TWO_SOLUTIONS = "easy\t1\tB:WK2:BK15,K32\t15-10 2-6 10x1\ttrap";

test("a bank is assembled, grows without changing, and fails its check when spoilt", () => {
  const data = createScratchDirectory();
  const mined = join(data, "mined.tsv");
  const month = join(data, "american/puzzles/2026-12.tsv");
  const rows = read("data/american/puzzles/2027-01.tsv").replace(/^.*\n/, "");
  writeFileSync(mined, `makhos-puzzles 1\nmined\tamerican\t1\t\n${rows}`);
  const flags = ["--data", data, "--proofs", join(data, "proofs.tsv"), mined];
  const assemble = (lastDate, practice) =>
    lab("assemble", "--until", lastDate, "--practice", practice, ...flags);

  assert.match(assemble("2026-12-02", 0).stdout, /^6 puzzles/);
  const days = read(month);
  assert.match(assemble("2026-12-02", 6).stdout, /^12 puzzles/);
  assert.match(assemble("2026-12-01", 6).stderr, /days are never taken away/);
  assert.match(assemble("2026-12-03", 6).stderr, /2026-12-03 has begun/);
  assert.equal(read(month), days);
  assert.match(labOutput("check", "--data", data, "--sample", 0), /0 faults/);
  assert.match(labOutput("compare", "--data", data, "level:10"), /^12 of 12 first moves agree/);

  writeFileSync(month, days.replace(/easy.*/g, TWO_SOLUTIONS));
  const { status, stdout } = lab("check", "--data", data);
  assert.equal(status, 1);
  for (const error of ["is repeated", "its themes are not", "trap fills 2 of", "second solution"]) {
    assert.ok(stdout.includes(error), `${error} in ${stdout}`);
  }
});

test("a second solution is found, stored, and then passes the check", () => {
  const data = createScratchDirectory();
  const directory = join(data, "american/puzzles");
  const day = read("data/american/puzzles/2028-03.tsv")
    .match(/^2028-03-22.*\n/gm)
    .join("");
  const index = "days\t2028-03-22\t1\t1\n";
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, "index.tsv"), `makhos-puzzles 1\n${index}`);
  writeFileSync(
    join(directory, "2028-03.tsv"),
    `makhos-puzzles 1\n${day.replace(/easy.*/, TWO_SOLUTIONS)}`,
  );
  assert.match(lab("check", "--data", data).stdout, /second solution/);
  assert.match(
    labOutput("alternatives", "--data", data, join(data, "searched.tsv")),
    /\ttrap\t0:\d+-\d+/,
  );
  assert.doesNotMatch(lab("check", "--data", data).stdout, /second solution/);
});
