// The calls that TypeScript declares are the WebAssembly module's exports.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "./load.mjs";

const module = await WebAssembly.compile(readFileSync("build/modules/makhos.wasm"));

test("each export has one type, and each type an export", () => {
  const files = execFileSync("grep", ["-rl", "interface CoreCalls", "web"], { encoding: "utf8" });
  const declared = files
    .trim()
    .split("\n")
    .flatMap((file) => [
      ...readFileSync(file, "utf8").matchAll(/^( *)(?:export )?interface CoreCalls.*?^\1}/gms),
    ])
    .flatMap(([block]) => [...block.matchAll(/^ +([a-z_]+)\(/gm)].map(([, name]) => name));
  const exported = WebAssembly.Module.exports(module)
    .map(({ name }) => name)
    .filter((name) => !/^(call_|_|memory$)/.test(name));
  assert.deepEqual(declared.sort(), exported.sort());
});

test("the core refuses too few or too many arguments", async () => {
  const { CoreInstance } = await load("web/platform/core/instance.ts");
  const core = await CoreInstance.create(module);
  const position = ["american", "B:W21:B1"];
  assert.equal(core.call("legal_moves", position).length, 2);
  assert.throws(() => core.call("legal_moves", [...position, 1]), /arguments/);
  assert.throws(() => core.call("replay", position), /arguments/);
});
