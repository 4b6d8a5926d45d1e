import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { outputOf } from "../cli/run.mjs";

const layers = ["game", "engine", "teaching"]
  .flatMap((group) => readdirSync(`src/${group}`).map((name) => `${group}/${name}`))
  .concat("base");
const OUTSIDE_WORLD =
  /^(v?f?printf|f?puts|f?putc|putchar|fwrite|fread|fopen|open|read|write|exit|_Exit|getenv|s?rand|time|clock\w*|pthread_\w+|strtok)$/;

test("no pure layer has a mutable global, or prints, exits, opens files or reads the clock", () => {
  assert.ok(layers.includes("engine/search"));
  for (const layer of layers) {
    const library = `build/arm64/src/${layer}/lib${basename(layer)}.a`;
    const table = outputOf("llvm-objdump", ["--syms", library]);
    const symbols = [...table.matchAll(/^[0-9a-f]{16} (.{7}) (\S+)\s.*?(\S+)$/gm)];
    assert.ok(symbols.length > 0);
    const errors = symbols.filter(([, kind, section, name]) =>
      section === "*UND*"
        ? OUTSIDE_WORLD.test(name)
        : kind.endsWith("O") && /^\.(bss|data(?!\.rel\.ro))/.test(section),
    );
    assert.deepEqual(
      errors.map((match) => `${layer}: ${match[3]}`),
      [],
    );
  }
});
