import assert from "node:assert/strict";
import { test } from "node:test";
import { json, makhos, output } from "./run.mjs";

const legal = (...words) =>
  output(["moves", ...words])
    .split("\n")
    .filter(Boolean)
    .sort();

test("moves lists one move a line, with every landing square", () => {
  assert.deepEqual(legal(), ["10-14", "10-15", "11-15", "11-16", "12-16", "9-13", "9-14"]);
  assert.deepEqual(legal("--fen", "B:W14,15,22,23:BK10"), ["10x17x26x19x10", "10x19x26x17x10"]);
  assert.deepEqual(legal("--rules=thai", "--fen=B:W15,25:BK18"), ["18x11x29", "18x29x11"]);
});

test("moves --json gives the position after the moves", () => {
  assert.deepEqual(json(["moves", "--fen", "B:W22,K30:B1,11", "--moves", "11-15 22-18"]), {
    fen: "B:W18,K30:B1,15",
    turn: "black",
    legal: ["15x22"],
    result: null,
    reason: null,
  });
});

test("a finished game has a result, a reason and no moves", () => {
  const shuffle = "1-5 32-28 5-1 28-32 ".repeat(2);
  for (const [words, result, reason] of [
    [["--fen", "B:W8,11:B4"], "red", "no-moves"],
    [["--fen", "B:W18:B"], "red", "no-pieces"],
    [["--fen", "B:WK32:BK1", "--moves", shuffle], "draw", "repetition"],
  ]) {
    const state = json(["moves", ...words]);
    assert.deepEqual([state.result, state.reason, state.legal], [result, reason, []]);
  }
});

test("a bad position or move is refused with its cause", () => {
  for (const [words, cause] of [
    [["--fen", "B:W33:B1"], /--fen: .*33/],
    [["--fen", "B:W5:B5"], /--fen: .*\b5\b/],
    [["--fen", ""], /--fen: /],
    [["--moves", "11-15 22-18 9-13"], /a capture is compulsory: 15x22/],
    [["--fen", "B:W6,7,14,15:B2", "--moves", "2x18"], /ambiguous/],
    [["--fen", "B:W8,11:B4", "--moves", "4-8"], /already over/],
  ]) {
    const { status, stdout, stderr } = makhos(["moves", ...words]);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, cause);
  }
});

test("perft gives the published counts", () => {
  assert.equal(output(["perft", "0"]), "1\n");
  assert.equal(output(["perft", "9"]), "3963680\n");
  assert.equal(output(["perft", "--rules", "thai", "7"]), "1820189\n");
  assert.equal(json(["perft", "9", "--fen", "B:W6,7,14,15,22,23,K30:BK2,4,K27"]).count, 1794829);
});

test("--numbering tca reads and prints the Thai association's square numbers", () => {
  const tca = ["--rules", "thai", "--numbering", "tca"];
  assert.deepEqual(legal(...tca), ["5-9", "6-10", "6-9", "7-10", "7-11", "8-11", "8-12"]);
  const position = json(["moves", ...tca, "--moves", "8-12 25-22"]);
  assert.equal(position.fen, "B:W1,2,3,4,5,6,7,11:B21,26,27,28,29,30,31,32");
  assert.ok(position.legal.includes("12-16"));
  assert.match(makhos(["moves", ...tca, "--moves", "9-13"]).stderr, /"9-13".*no piece on square 9/);
  assert.deepEqual(legal("--numbering", "tca"), legal());
});
