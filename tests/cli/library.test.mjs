import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { json, MAKHOS, outputOf, run } from "./run.mjs";

const build = dirname(MAKHOS);

test("the example plays a whole legal game under each rule set", () => {
  for (const rules of ["american", "thai"]) {
    const text = outputOf(`${build}/example-selfplay`, [rules]);
    const [, moves, result, reason] = text.match(/(.*)\nresult: (\w+) \((.*)\)/);
    const end = json(["moves", "--rules", rules, "--moves", moves]);
    assert.deepEqual([end.result, end.reason], [result, reason]);
  }
});

test("the library exports what the header declares, and nothing else", () => {
  const declared = readFileSync("include/makhos.h", "utf8").match(/makhos_\w+(?=\()/g);
  const exported = outputOf("llvm-nm", ["-Dj", "--defined-only", `${build}/libmakhos.so`]);
  assert.deepEqual(exported.trim().split("\n").sort(), declared.sort());
});

test("the header is valid C99 and C++", () => {
  for (const language of [["-xc", "-std=c99"], ["-xc++"]]) {
    const words = [...language, "-pedantic", "-Wall", "-fsyntax-only", "include/makhos.h"];
    assert.deepEqual(run("clang", words), { status: 0, stdout: "", stderr: "" });
  }
});
