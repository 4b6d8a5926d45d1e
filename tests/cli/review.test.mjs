import assert from "node:assert/strict";
import { closeSync, openSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createScratchDirectory, makhos, output } from "./run.mjs";

const GIFT = '[FEN "B:W21,22,23,29,30,31:B1,2,3,4,12,14"] 14-18 22x15';

function review(words, input) {
  const lines = output(["review", "--json", ...words], { input }).trim();
  return lines.split("\n").map((line) => JSON.parse(line));
}

test("--json gives a line a move, the same each time", () => {
  const moves = review(["-"], GIFT);
  assert.deepEqual(Object.keys(moves[0]), ["ply", "move", "verdict", "best", "why"]);
  assert.deepEqual(
    moves.map(({ ply, move }) => `${ply} ${move}`),
    ["1 14-18", "2 22x15"],
  );
  assert.match(moves[0].verdict, /mistake|blunder/);
  assert.notEqual(moves[0].best, "14-18");
  assert.deepEqual([moves[0].why.code, moves[0].why.line[0]], ["unsupported", "14-18"]);
  assert.deepEqual(review(["-"], GIFT), moves);
});

test("the text has each move, the accuracies and the key moments", () => {
  const text = output(["review", "-"], { input: GIFT });
  assert.match(text, /1\. +14-18 +[#.]{20} +\d+% +(mistake|blunder), better \d+-\d+/);
  assert.match(text, /Black: accuracy \d+%/);
  assert.match(text, /Move 1, Black played 14-18.*\n.*no support/);
});

test("the losing move is named, and so is a resignation that came too soon", () => {
  const text = (input) => output(["review", "--effort", "deep", "-"], { input });
  const ending = '[FEN "B:WK10:BK1"] 1-5 10-15';
  assert.match(text(`${ending} 5-9 15-10 9-13 10-14 0-1`), /9-13 \(blunder, the losing move\)/);
  assert.match(text(`${ending} 0-1`), /Black lost, but could still hold/);
});

test("--game chooses a game, and --rules serves one that names none", () => {
  assert.deepEqual(review(["--game", "2", "tests/data/pdn/club.pdn"]), [
    { ply: 1, move: "10x19x28", verdict: "forced", best: "10x19x28", why: null },
  ]);
  assert.equal(review(["--rules", "thai", "-"], "26-22 7-11").length, 2);
});

test("a game that is missing or faulty is refused", () => {
  const missing = makhos(["review", "--game", "4", "tests/data/pdn/club.pdn"]);
  assert.deepEqual([missing.status, missing.stdout], [1, ""]);
  assert.match(missing.stderr, /no game 4: the file has 3/);
  const faulty = makhos(["review", "-"], { input: "11-15 22-18\n9-13" });
  assert.deepEqual([faulty.status, faulty.stdout], [1, ""]);
  assert.match(faulty.stderr, /game 1, line 2: 9-13 is illegal/);
});

const GAMES = [
  `[Black "Tinsley, M"][White "Lek"]${GIFT} 0-1`,
  '[Black "Tinsley, B"] 11-15 22-18 9-13 *',
  `[Black "MF Tinsley"]${GIFT.replace("14-18", "14-18 {oops}")} 0-1`,
  '[Black "Lek"][White "Marion Tinsley"] 9-13 21-17 1/2-1/2',
].join("\n");

test("--all reviews every game in order, and resumes after a failed run", () => {
  const env = { MAKHOS_DATA: createScratchDirectory() };
  const command = ["review", "--all", "--json", "-"];
  const complete = makhos([...command, "--threads", "3"], { input: GAMES, env });
  const rows = complete.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    rows.map(({ game }) => game),
    [1, 1, 3, 3, 4, 4],
  );
  assert.deepEqual(
    rows.slice(0, 2).map(({ game: _game, ...row }) => row),
    review(["-"], GAMES),
  );
  assert.equal(complete.status, 1);
  assert.match(complete.stderr, /game 2, line 2: 9-13 is illegal/);

  const full = openSync("/dev/full", "w");
  makhos([...command, "--threads", "1"], { input: GAMES, env, stdio: ["pipe", full, "pipe"] });
  closeSync(full);
  const resumed = makhos(command, { input: GAMES, env });
  assert.match(resumed.stderr, /2 of 3 reviews were taken from checkpoints/);
  assert.equal(resumed.stdout, complete.stdout);
  assert.deepEqual(readdirSync(join(env.MAKHOS_DATA, "review-checkpoints")), []);
});

test("--pdn annotates, keeps comments, and adds nothing the second time", () => {
  const annotate = (input) => output(["review", "--pdn", "-"], { input });
  const annotated = annotate(GAMES.split("\n")[2]);
  assert.match(annotated, /14-18\?+ \{oops\} \{[^}]*no\ssupport[^}]*\}\s\(1\.\s\d+-\d+\)/);
  assert.equal(annotate(annotated), annotated);
});

test("--player sums up that player under each spelling", () => {
  const command = ["review", "--all", "--player", "Marion Tinsley", "-"];
  const text = output(command, { input: GAMES });
  assert.match(text, /Marion Tinsley: 3 games, \+0 =1 -2/);
  assert.match(text, /Openings:\n {2}Edinburgh as Red: 1 game/);
  assert.match(text, /unsupported: 2 games/);
  assert.match(text, /Repeated mistakes:\n {2}Move 1, 14-18 as Black instead of \S+ 2 games/);
  const exit = output(command, {
    input: '[White "M. Tinsley"] 11-15 24-20 15-19 23x16 12x19 27-23',
  });
  assert.match(exit, /Leaves the book:\n {2}Move \d, \S+ as Red instead of/);
  assert.match(makhos(command, { input: GIFT }).stderr, /no game has a player named/);
});
