import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { findCycles } from "../../scripts/lib/cycles.mjs";
import { createScratchDirectory, outputOf, run } from "../cli/run.mjs";

const GRAPH = "build/release/layers.json";

function check(files) {
  const root = createScratchDirectory();
  for (const [path, use] of Object.entries(files)) {
    mkdirSync(dirname(`${root}/${path}`), { recursive: true });
    writeFileSync(`${root}/${path}`, path.startsWith("src") ? `#include ${use}` : `import ${use}`);
  }
  return run(process.execPath, ["scripts/lib/check-layers.mjs", GRAPH, root]);
}

test("the layer check allows an include or import that points down", () => {
  const { status } = check({
    "src/engine/search/simd/a.h": '"game/rules/move.h"',
    "web/pages/play/a.ts": '"../../ui/board/board"',
  });
  assert.equal(status, 0);
});

test("the layer check names any other", () => {
  for (const [path, use, error] of [
    ["src/game/rules/a.c", '"engine/search/engine.h"', /a\.c: src.game.rules may not use src.eng/],
    ["src/game/rules/a.c", "<engine/search/engine.h>", /may not use/],
    ["src/game/rules/a.c", '"game/rules/../../engine/search/engine.h"', /must be written from src/],
    ["src/apps/lab/a.c", '"apps/cli/program.h"', /lab may not use src.apps.cli/],
    ["src/engine/search/a.c", "<pthread.h>", /search is pure/],
    ["src/game/rules/a.c", '"game/pdn/reader.h"', /rules may not use src.game.pdn/],
    ["src/extra/a.c", "<stdint.h>", /does not declare its directory/],
    ["web/ui/board/a.ts", '"../../features/coach/b"', /web.ui may not use web.features/],
    ["web/pages/play/a.ts", '"../review/b"', /play may not use web.pages.review/],
  ]) {
    const { status, stderr } = check({ [path]: use });
    assert.equal(status, 1);
    assert.match(stderr, error);
  }
});

test("the layer check names a cycle, also one that passes through a header's .c file", () => {
  for (const files of [
    { "src/game/rules/a.c": '"game/rules/b.h"', "src/game/rules/b.h": '"game/rules/a.h"' },
    { "web/ui/a.ts": '"./b"', "web/ui/b.ts": '"./a"' },
  ]) {
    const { status, stderr } = check(files);
    assert.equal(status, 1);
    assert.match(stderr, /a cycle: \S+a\S* > \S+b\S* > /);
  }
});

test("no source files call each other in a cycle", () => {
  const commands = JSON.parse(readFileSync("build/release/compile_commands.json", "utf8"));
  const objects = commands
    .map(({ command }) => `build/release/${/ -o (\S+)/.exec(command)[1]}`)
    .filter((path) => /\/(src|bench)\//.test(path) && existsSync(path));
  const table = outputOf("llvm-nm", ["--print-file-name", ...objects], { maxBuffer: 1 << 28 });
  const symbols = [...table.matchAll(/^(\S+): .* ([TU]) (\S+)$/gm)];
  const functions = symbols.filter(([, , type, name]) => type === "T" && name !== "main");
  assert.ok(functions.length > 500);
  const definedIn = new Map(functions.map(([, file, , name]) => [name, file]));
  const calls = new Map(objects.map((file) => [file, []]));
  for (const [, file, type, name] of symbols) {
    if (type === "U" && definedIn.has(name)) calls.get(file).push(definedIn.get(name));
  }
  assert.deepEqual(findCycles(calls), []);
});
