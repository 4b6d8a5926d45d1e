import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const MAKHOS = process.env.MAKHOS ?? "build/release/makhos";
const TWO_KINGS_ON_ONE = ["--fen", "B:WK19:BK9,K22"];
// The builds are Thai, since there the no-progress limit already matters with five pieces.
const thai = (fen) => ["--rules", "thai", "--fen", fen];
const THREE_ON_TWO = thai("B:WK5,K9:B22,K28,30"); // lost on the last ply that the limit allows
const WON_TOO_SLOWLY = thai("W:WK5,K24:B22,K28,30");
const FOUR_ON_ONE = thai("W:WK32:B21,22,K23,K24");
const BUILD = ["endgames", "build", "--rules", "thai", "--pieces", "5"];

function user(context) {
  const data = mkdtempSync(join(tmpdir(), "makhos-endgames-"));
  context.after(() => rmSync(data, { recursive: true }));
  const env = { ...process.env, MAKHOS_DATA: data };
  const run = (...words) => spawnSync(MAKHOS, words, { env, encoding: "utf8" });
  const probe = (...words) => run("endgames", "probe", ...words).stdout.trim();
  return { data, directory: join(data, "endgames/thai"), env, run, probe };
}

async function interruptAt(env, name, signal) {
  const build = spawn(MAKHOS, BUILD, { env, stdio: ["ignore", "ignore", "pipe"] });
  let errors = "";
  build.stderr.on("data", (text) => {
    errors += text;
    if (errors.includes(`Building ${name}`) && !build.killed) {
      build.kill(signal);
    }
  });
  const [status] = await once(build, "close");
  return { status, errors };
}

test("probe gives the verdict for the side to move", (context) => {
  const { probe } = user(context);
  assert.equal(probe(...TWO_KINGS_ON_ONE), "win");
  assert.equal(probe("--fen", "B:WK2,K18:BK6"), "loss");
  assert.equal(probe("--fen", "W:WK2,17:BK7,K11"), "draw");
  assert.equal(probe("--fen", "B:W8,11:B4"), "loss");
  assert.equal(probe("--fen", "W:W18:B"), "win");
  assert.equal(probe(), "unknown");
});

test("probe follows the rule set and the game so far", (context) => {
  const { probe } = user(context);
  assert.equal(probe("--fen", "B:WK19:BK1"), "draw");
  assert.equal(probe("--fen", "B:WK19:BK1", "--rules", "thai"), "win");
  const corner = ["--fen", "B:WK32:BK2,K3"];
  assert.equal(probe(...corner), "win");
  const there = "2-6 32-28 6-2 28-32";
  assert.equal(probe(...corner, "--moves", `${there} ${there}`), "draw");
});

test("probe --json ranks the moves", (context) => {
  const answer = JSON.parse(user(context).probe("--json", ...TWO_KINGS_ON_ONE));
  assert.equal(answer.verdict, "win");
  assert.equal(answer.moves.length, 8);
  const distances = answer.moves.map((move) => move.distance ?? 1000);
  assert.equal(distances[0], answer.distance);
  assert.deepEqual(
    distances,
    [...distances].sort((first, second) => first - second),
  );
});

test("build says what is wrong before it works", (context) => {
  const { data, run } = user(context);
  assert.equal(run("endgames", "build").status, 2);
  assert.equal(run("endgames", "build", "--pieces", "8").status, 2);
  assert.match(run("endgames", "build", "--pieces", "4").stderr, /built in/);
  writeFileSync(join(data, "endgames"), "");
  const blocked = run(...BUILD);
  assert.equal(blocked.status, 1);
  assert.match(blocked.stderr, /cannot write to .*Not a directory/);
});

test("build resumes, its tables are used, and damage is repaired", async (context) => {
  const { directory, env, run, probe } = user(context);
  const build = () => {
    const { stdout, stderr } = run(...BUILD, "--json");
    return { kept: JSON.parse(stdout).files.map((file) => file.kept), stderr };
  };

  const stopped = await interruptAt(env, "3v2.bin", "SIGINT");
  assert.equal(stopped.status, 1);
  assert.match(stopped.errors, /interrupted; run it again/);
  assert.deepEqual(readdirSync(directory), [".build"]);
  assert.equal(probe(...THREE_ON_TWO), "unknown");

  await interruptAt(env, "4v1.bin", "SIGKILL");
  assert.deepEqual(readdirSync(directory), [".build", "3v2.bin"]);
  assert.equal(probe(...THREE_ON_TWO), "loss");
  assert.equal(probe(...THREE_ON_TWO, "--moves", "28-32"), "unknown");
  assert.equal(probe(...WON_TOO_SLOWLY), "draw");
  assert.equal(probe(...FOUR_ON_ONE), "unknown");

  assert.deepEqual(build().kept, [true, false]);
  assert.equal(probe(...FOUR_ON_ONE), "loss");
  const analysis = JSON.parse(run("analyze", "--json", "--depth", "1", ...FOUR_ON_ONE).stdout);
  assert.ok(analysis.lines[0].score < -9000);

  const path = join(directory, "4v1.bin");
  const sound = readFileSync(path);
  writeFileSync(path, sound.subarray(0, sound.length - 100));
  const damaged = run("endgames", "probe", ...FOUR_ON_ONE);
  assert.equal(damaged.stdout, "unknown\n");
  assert.match(damaged.stderr, /4v1\.bin: .*damaged/);

  writeFileSync(join(directory, "4v1 (1).BIN"), sound);
  assert.equal(probe(...FOUR_ON_ONE), "loss");
  writeFileSync(join(directory, "4v1 (1).BIN"), "notes");
  assert.match(
    run("endgames", "probe", ...FOUR_ON_ONE).stderr,
    /4v1 \(1\)\.BIN: not an endgame table/,
  );
  rmSync(join(directory, "4v1 (1).BIN"));

  copyFileSync(join(directory, "3v2.bin"), path);
  assert.match(run("endgames", "probe", ...FOUR_ON_ONE).stderr, /4v1\.bin is misnamed/);
  assert.match(build().stderr, /Replacing .*4v1\.bin: the file holds another table/);
  assert.deepEqual(readFileSync(path), sound);
  assert.deepEqual(build().kept, [true, true]);

  // A file cut short under a running engine.
  const engine = spawn(MAKHOS, ["hub"], { env, stdio: ["pipe", "pipe", "inherit"] });
  engine.stdin.write("set-param name=variant value=thai\ninit\n");
  await once(engine.stdout, "data");
  writeFileSync(path, "");
  engine.stdin.end(`pos pos=B${"e".repeat(20)}wwWW${"e".repeat(7)}B\nlevel depth=1\ngo analyze\n`);
  const [said] = await once(engine.stdout, "data");
  assert.match(String(said), /score=-80/);
  assert.deepEqual(await once(engine, "close"), [0, null]);
});
