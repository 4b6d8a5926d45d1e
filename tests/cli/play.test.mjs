import assert from "node:assert/strict";
import { test } from "node:test";
import { json, MAKHOS, output, outputOf } from "./run.mjs";

const play = (words, lines, env) =>
  output(["play", "--seed", "1", ...words], { input: lines.map((l) => `${l}\n`).join(""), env });

const resumedMoves = (text) => text.match(/--moves "(.*)"/)?.[1].split(" ") ?? [];

// script(1) gives the game a real terminal.
const onTerminal = (input, env) =>
  outputOf("script", ["-qec", `'${MAKHOS}' play --fen B:W14:B9`, "/dev/null"], {
    input,
    env: { TERM: "xterm", LANG: "C.UTF-8", ...env },
  });

test("the computer answers, and leaving prints how to go on", () => {
  const text = play([], ["11 15"]);
  const moves = resumedMoves(text);
  assert.equal(moves[0], "11-15");
  assert.ok(text.includes(`Red played ${moves[1]}.`));
  assert.equal(json(["moves", "--moves", moves.join(" ")]).turn, "black");
});

test("the computer moves first against Red, under either rules", () => {
  for (const rules of ["american", "thai"]) {
    const moves = resumedMoves(play(["--side", "red", "--rules", rules], ["quit"]));
    assert.equal(moves.length, 1);
    assert.ok(json(["moves", "--rules", rules]).legal.includes(moves[0]));
  }
});

test("each refusal is explained in both languages, and plays nothing", () => {
  for (const [fen, typed, english, thai, rules = "american"] of [
    ["B:W18,32:B1,15", "1-5", /compulsory: 15x22/, /บังคับกิน: 15x22\nตาคุณ> \n$/],
    ["B:W14,23:B9", "9x18", /keep jumping.*9x18x27/, /ต้องกินให้สุด: 9x18x27/],
    ["B:W6,7,14,15:B2", "2x18", /More than one route.*2x9x18/, /หลายทาง/],
    ["B:W32:B15", "15-11", /cannot go back to 11/, /ถอยไปช่อง 11/],
    ["B:W32:BK15", "15-24", /do not fly/, /บินไม่ได้/],
    ["B:W26,27:B22", "22x31x24", /crowned on 31/, /เข้าฮอสที่ช่อง 31/],
    ["B:W18,1:BK29", "29x11", /right behind.*15/, /คือช่อง 15/, "thai"],
    ["B:W32:B15", "32-28", /not yours/, /ไม่ใช่ของคุณ/],
    ["B:W32:B15", "15-99", /1 to 32/, /1 ถึง 32/],
    ["B:W32:B15", "castle", /not a move/, /ไม่ใช่ตาเดิน/],
  ]) {
    const words = ["--rules", rules, "--fen", fen];
    assert.match(play(words, [typed]), english);
    const text = play(words, [typed], { LANG: "th_TH.UTF-8" });
    assert.match(text, thai);
    assert.deepEqual(resumedMoves(text), []);
  }
});

test("undo takes back the reply too, and hint names a legal move", () => {
  const text = play([], ["undo", "9-13", "undo", "fen", "hint"]);
  const start = json(["moves"]);
  assert.match(text, /nothing to take back/);
  assert.ok(text.includes(`\n${start.fen}\n`));
  assert.ok(start.legal.includes(text.match(/Try (.*?)\./)[1]));
});

test("a game ends by a win, a loss, agreement or resignation", () => {
  const won = play(["--fen", "B:W14:B9"], ["9x18", "hint", "new 13", "new 2"]);
  assert.match(won, /You win! Red has no pieces left\.\nType new 2 .*1 to 12.*level 2/s);
  assert.match(play(["--fen", "B:W23:B14"], ["14-18"]), /computer wins\. Black has no pieces/);
  assert.match(play(["--fen", "B:WK32:BK1"], ["draw"]), /It is a draw/);
  assert.match(play(["--fen", "B:WK32,K31,K30:BK1"], ["draw", "resign"]), /play on.*resigned/s);
});

test("LC_ALL outranks LANG, and --lang outranks both", () => {
  const env = { LANG: "th_TH.UTF-8", LC_ALL: "C" };
  assert.match(play([], [], env), /Your move/);
  assert.match(play(["--lang", "th"], ["ยอมแพ้"], env), /คุณยอมแพ้/);
});

test("a terminal gets color unless NO_COLOR is set, and a pipe never does", () => {
  const colored = onTerminal("9x18\nquit\n");
  assert.ok(colored.includes("48;5;") && colored.includes("You win!"));
  const plain = onTerminal("9x18\nquit\n", { NO_COLOR: "1" });
  assert.ok(!plain.includes("48;5;") && plain.includes("You win!"));
  assert.ok(!play([], [], { TERM: "xterm" }).includes("\u001b"));
});

test("moves may be typed on a Thai keyboard, or pasted from a word processor", () => {
  for (const typed of ["๑๑-๑๕", "11ข15", "๑๑ ป ๑๕", "11–15", "\u00a0１１×１５\u200b"]) {
    assert.equal(resumedMoves(play([], [typed]))[0], "11-15", typed);
  }
  assert.equal(play([], ["ใหม่ ๔", "ขอเสมอ"]), play([], ["new 4", "draw"]));
  assert.match(output(["play"], { input: Buffer.from("11\xe0\n", "latin1") }), /not a move/);
});
