// The engine for CheckerBoard, under Wine.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { createScratchDirectory, json, output, outputOf, run } from "../cli/run.mjs";
import { createWineEnvironment } from "./wine.mjs";

const directory = createScratchDirectory();
outputOf("cmake", ["--preset", "checkerboard"]);
outputOf("cmake", ["--build", "--preset", "checkerboard", "--target", "checkerboard", "bridge"]);

const env = { ...createWineEnvironment(directory), HOME: directory };
const bridge = spawn("wine", ["bridge.exe", "makhos64.dll"], { env, cwd: "build/checkerboard" });
const replies = createInterface(bridge.stdout)[Symbol.asyncIterator]();
after(async () => {
  bridge.stdin.end();
  const [status] = await once(bridge, "exit");
  run("wineserver", ["--kill"], { env });
  assert.equal(status, 0);
});

async function sendLine(line) {
  bridge.stdin.write(`${line}\n`);
  return (await replies.next()).value.split("|");
}

// CheckerBoard's board[x][y] has square 1 at x = 6, y = 0, and square 5 at x = 7, y = 1.
const ROWS = [0, 1, 2, 3, 4, 5, 6, 7];
const CELLS = ROWS.flatMap((y) => [6, 4, 2, 0].map((x) => (x + (y % 2)) * 8 + y));

function cellsOf(fen) {
  const cells = Array(64).fill(0);
  for (const list of fen.split(":").slice(1)) {
    for (const [, king, square] of list.matchAll(/(K?)(\d+)/g)) {
      cells[CELLS[square - 1]] = (list[0] === "W" ? 1 : 2) | (king ? 8 : 4);
    }
  }
  return cells.join(" ");
}

async function getMove(fen, { seconds = 0.002, info = 0, clock = 0, playNow = 0 } = {}) {
  const color = fen[0] === "W" ? 1 : 2;
  const call = `move ${color} ${seconds} ${info} ${clock} ${playNow} ${cellsOf(fen)}`;
  const [claim, cells, status] = await sendLine(call);
  return { claim: ["draw", "win", "loss", "unknown"][claim], cells: cells.trim(), status };
}

const stateAfter = (fen, moves) => json(["moves", "--fen", fen, "--moves", moves.join(" ")]);
const START = json(["moves"]).fen;

test("the DLL answers CheckerBoard's commands, and rejects what it does not know", async () => {
  assert.match((await sendLine("command name")).join(), /^1,Makhos \d/);
  for (const [command, reply] of [
    ["get protocolversion", "1,2"],
    ["get gametype", "1,21"],
    ["set hashsize 8", "1,8"],
    ["set hashsize -1", "0,hashsize must be from 1 to 4096"],
    ["get hashsize", "1,8"],
    ["set gamehist B:WK12,K27,30,32:B21,K24,28,K31 24-19 27-24", "1,2 moves"],
    ["get bookfile", "0,?"],
    ["", "0,?"],
  ]) {
    assert.equal((await sendLine(`command ${command}`)).join(), reply);
  }
});

test("the DLL plays whole games against level 2, as each side", async () => {
  for (const [side, timing] of [
    ["black", {}],
    ["red", { info: 1 << 2, clock: (30 << 16) | 1 }],
  ]) {
    const moves = [];
    const claims = new Set();
    let state = stateAfter(START, moves);
    for (; !state.result; state = stateAfter(START, moves)) {
      if (state.turn !== side) {
        moves.push(output(["move", "--level", "2", "--seed", "1", "--fen", state.fen]).trim());
        continue;
      }
      const since = moves.findLastIndex((move) => move.includes("x")) + 1;
      const history = [stateAfter(START, moves.slice(0, since)).fen, ...moves.slice(since)];
      await sendLine(`command set gamehist ${history.join(" ")}`);
      const { claim, cells, status } = await getMove(state.fen, timing);
      const move = /\d+([-x]\d+)+/.exec(status)[0];
      assert.equal(cells, cellsOf(stateAfter(state.fen, [move]).fen));
      moves.push(move);
      claims.add(claim);
    }
    // How well it plays in 2 ms depends on the machine, but it must know a win when it has one.
    assert.equal(claims.has("win"), state.result === side);
  }
});

test("the DLL plays now when told, claims what it knows, and names a bad position", async () => {
  await sendLine("command set book 0");
  assert.match((await getMove(START, { seconds: 1e6, playNow: 1 })).status, /^depth 1,/);
  await sendLine("command set book 3");
  assert.match((await getMove(START)).status, /^book /);
  assert.equal((await getMove("W:WK2,17:BK7,K11")).claim, "draw");
  assert.equal((await getMove("B:W8,11:B4")).claim, "loss");
  const crowned = await getMove("B:W21:B30");
  assert.deepEqual([crowned.claim, crowned.cells], ["unknown", cellsOf("B:W21:B30")]);
  assert.match(crowned.status, /30/);
});

test("the DLL has a dbpath, and a new process remembers the options", async () => {
  assert.match((await sendLine("command get dbpath")).join(), /^1,.*endgames.american$/);
  const tables = `${directory}/my tables`;
  mkdirSync(tables);
  output(["endgames", "build", "--pieces", "5"], { env: { MAKHOS_DATA: directory } });
  copyFileSync(`${directory}/endgames/american/3v2.bin`, `${tables}/3v2.bin`);
  const drawn = "B:WK3,K4,12:BK11,K15";
  const verdict = output(["endgames", "probe", "--fen", drawn], {
    env: { MAKHOS_DATA: directory },
  });
  assert.equal((await getMove(drawn)).claim, "unknown");
  await sendLine(`command set dbpath Z:${tables}`);
  assert.equal((await getMove(drawn)).claim, verdict.trim());

  await sendLine("command set searchthreads 2");
  const input = "command get searchthreads\ncommand get dbpath\n";
  const second = run("wine", ["bridge.exe", "makhos64.dll"], {
    env,
    cwd: "build/checkerboard",
    input,
  });
  assert.deepEqual(second.stdout.trim().split(/\r?\n/), ["1|2", `1|Z:${tables}`]);
});
