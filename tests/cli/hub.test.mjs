import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";

const MAKHOS = process.env.MAKHOS ?? "build/release/makhos";
const START = "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";
const FIRST_MOVE = /^done move=(9|10|11|12)-1[3-6]/m;
const NO_BOOK = "set-param name=book value=false";

// What the engine says to these lines, with its input open until it has answered them all.
async function hub(...lines) {
  const searches = lines.filter((line) => line.startsWith("go")).length;
  let heard = "";
  await converse(async (ask) => {
    heard = await ask(lines, new RegExp(`(^done[^]*?){${searches}}`, "m"));
    const pings = lines.filter((line) => line === "ping").length + 1;
    heard += await ask(["ping"], new RegExp(`(pong\\n[^]*?){${pings}}`));
  });
  return heard.replace(/pong\n$/, "");
}

// Runs a conversation in which each step waits for the engine's answer.
async function converse(talk) {
  const engine = spawn(MAKHOS, ["hub"], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
  const ask = async (commands, answer) => {
    engine.stdin.write(`${commands.join("\n")}\n`);
    let heard = "";
    while (!answer.test(heard)) {
      const line = await lines.next();
      assert.ok(!line.done, `the engine left after: ${heard}`);
      heard += `${line.value}\n`;
    }
    return heard;
  };
  const closed = once(engine, "close");
  try {
    await talk(ask);
  } finally {
    engine.stdin.end("quit\n");
  }
  assert.deepEqual(await closed, [0, null]);
}

const nodesOf = (output) => [...output.matchAll(/ nodes=(\d+)/g)].map((found) => Number(found[1]));

test("introduces itself and its parameters", async () => {
  const output = await hub("hub", "init", "something-new a=1", "ping");
  assert.match(output, /^id name=Makhos version=\S+ author="[^"]+" country=\w+$/m);
  assert.match(output, /^param name=variant value=english type=enum values="english thai"$/m);
  for (const name of ["level", "threads", "book", "tables", "hash", "clock", "pace", "network"]) {
    assert.match(output, new RegExp(`^param name=${name} `, "m"));
  }
  assert.match(output, /wait\nready\npong\n$/);
});

test("searches under each kind of limit", async () => {
  for (const limit of ["depth=5", "nodes=3000", "move-time=0.02", "time=0.3 inc=0.01 moves=20"]) {
    const output = await hub(
      NO_BOOK,
      "set-param name=clock value=cpu",
      `level ${limit}`,
      "go think",
    );
    assert.match(output, /^info depth=\d+ score=-?\d\.\d\d nodes=\d+ .*pv="\d/m);
    assert.match(output, FIRST_MOVE);
  }
});

test("plays a forced move without searching", async () => {
  const output = await hub(
    "pos pos=WeeeeeeeeebbeeeeeebbeeeWeeeeeeeew",
    "level infinite",
    "go think",
  );
  assert.equal(output, "done move=10x10x14x15x22x23\n");
});

test("plays on from the moves given, under either rule set", async () => {
  assert.match(await hub(`pos pos=${START} moves="11-15 22-18"`, "go think"), /done move=15x22x18/);
  const thai = "pos pos=Wbbbbbbbbeeeeeeeeeeeeeeeewwwwwwww moves=25-22";
  const output = await hub("set-param name=variant value=thai", thai, "level depth=3", "go think");
  assert.match(output, /^done move=[5-8]-(9|1[0-2])/m);
});

test("plays as a level", async () => {
  assert.match(
    await hub("set-param name=level value=1", "level move-time=60", "go think"),
    FIRST_MOVE,
  );
});

test("keeps its hash table until a new game", async () => {
  const go = "go think";
  const [first, again, afresh] = nodesOf(
    await hub(NO_BOOK, "level depth=9", go, go, "new-game", go),
  );
  assert.ok(again < first, `${again} nodes after ${first}`);
  assert.equal(afresh, first);
});

test("answers ping during an endless search, and stops", () =>
  converse(async (ask) => {
    assert.doesNotMatch(await ask(["level infinite", "go analyze", "ping"], /pong/), /done/);
    assert.match(await ask(["stop"], /done/), FIRST_MOVE);
  }));

test("ponders past its time limit until the hit", () =>
  converse(async (ask) => {
    const heard = await ask([NO_BOOK, "level move-time=0.001", "go ponder"], /info|done/);
    assert.ok(nodesOf(heard)[0] >= 1_000_000, heard);
    assert.match(await ask(["ponder-hit"], /done/), FIRST_MOVE);
  }));

test("stops any search when its input ends, or on quit behind other commands", () => {
  const long = `${NO_BOOK}\nlevel move-time=1000\ngo think\n`;
  for (const input of [long, `${long}pos\ngo think\nquit\n`, "level infinite\ngo analyze\n"]) {
    const run = spawnSync(MAKHOS, ["hub"], { input, encoding: "utf8", timeout: 60_000 });
    assert.equal(run.status, 0);
    assert.match(run.stdout, FIRST_MOVE);
  }
});

test("hears ping and stop while other commands wait for a search", () =>
  converse(async (ask) => {
    const waiting = [NO_BOOK, "level move-time=1000", "go think", "pos", "level depth=2", "ping"];
    assert.doesNotMatch(await ask(waiting, /pong/), /done/);
    assert.match(await ask(["stop"], /done/), FIRST_MOVE);
    assert.match(await ask(["go think"], /done/), /^info depth=2 /m);
  }));

test("level lines before one go combine, and hold until the next", async () => {
  const lines = ["level depth=4", "level move-time=1000", "go think", "go think"];
  const output = await hub(NO_BOOK, ...lines, "level nodes=20000", "go think");
  const depths = [...output.matchAll(/depth=(\d+)/g)].map((found) => Number(found[1]));
  assert.deepEqual(depths.slice(0, 2), [4, 4]);
  assert.ok(depths[2] > 4);
});

test("ignores an unknown parameter", async () => {
  assert.equal(await hub("set-param name=bb-size value=6", "init"), "ready\n");
});

test("names each fault, and never moves in a position that it refused", async () => {
  const errors = [
    ["pos pos=Wbb", /32 letters/],
    [`pos pos=${START} moves="11-15 11-15"`, /move 2, 11-15, is not legal/],
    [`pos pos=${START} moves="11-15`, /unclosed quote/],
    [`pos pos=W${"e".repeat(31)}B`, /no legal move/],
    ["set-param name=network value=/no/such/file", /cannot read the network \/no\/such\/file/],
    ["set-param name=network value=CMakeLists.txt", /cannot use the network/],
  ];
  for (const [line, message] of errors) {
    const output = await hub(line, "go think");
    assert.match(output, message);
    assert.match(output, /^(error message="[^"]+"\n)+done\n$/);
  }
  assert.match(
    await hub("set-param name=variant value=frisian"),
    /must be english or thai, not frisian/,
  );
  assert.match(await hub("set-param name=level value=13"), /from 0 to 12, not 13/);
  assert.match(await hub("level move-time=soon"), /move-time cannot be soon/);
});

test("--help names every parameter", async () => {
  const help = spawnSync(MAKHOS, ["hub", "--help"], { encoding: "utf8" }).stdout;
  const listed = help.match(/Parameters:([^.]+)\./)[1].match(/\b(?!and\b)\w+/g);
  assert.deepEqual(listed, (await hub("hub")).match(/(?<=^param name=)\w+/gm));
});

test("a level line with no limit in it keeps the last one", async () => {
  for (const line of ["level movetime=1", "level", "level inc=1 moves=20"]) {
    const output = await hub(NO_BOOK, "level depth=9", line, "go think");
    assert.match(output, /^info depth=9 .*\ndone/);
  }
  assert.doesNotMatch(await hub("level depth=3 something-new=1"), /error/);
});
