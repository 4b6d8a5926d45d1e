// The domain may call only what is listed here, and other pure layers. A new dependency must be
// added on purpose, after checking that it does no I/O and reads no clock or random source.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { outputOf } from "../cli/run.mjs";

const ALLOWED = [
  /^(malloc|calloc|realloc|free|qsort|bsearch|l?l?abs|v?snprintf)$/,
  /^(mem(chr|cmp|cpy|move|set)|stpcpy|strto(l|ul|ll|ull|d))$/,
  /^str(chr|rchr|cmp|ncmp|cspn|spn|len|nlen|pbrk|str|dup|cpy)$/,
  /^(exp2?|log|log10|log2|pow|sqrt|hypot|fabs|fmin|fmax|floor|ceil|l{0,2}round)$/,
  /^json_(?!(load|dump)(f|fd|_file)$)\w+$/,
  /^(crypto_(generic|short)hash\w*|sodium_(bin2\w+|\w+2bin|is_zero|memcmp)|utf8proc_\w+)$/,
];

const listFiles = (group, extension) =>
  readdirSync(`src/${group}`, { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => `src/${group}/${name}`);

/** The functions and constants that the headers of the pure layers declare. */
function listPureNames() {
  const text = ["base", "game", "engine", "teaching", "domain"]
    .flatMap((group) => listFiles(group, ".h"))
    .map((path) => readFileSync(path, "utf8").replace(/\/\/.*/g, ""))
    .join("\n");
  const declarations = text.match(/^(?![\s#}]|static|typedef|enum|struct \w+ \{)[^;{]*;/gm);
  return new Set(declarations.join().match(/\w+/g));
}

function findViolations(source, directory, pureNames) {
  const object = join(directory, "unit.o");
  outputOf("clang", ["-std=gnu17", "-D_GNU_SOURCE", "-Isrc", "-w", "-c", source, "-o", object]);
  const symbols = outputOf("llvm-objdump", ["--syms", object]);
  return [...symbols.matchAll(/^[0-9a-f]{16} (.{7}) (\S+)\s.*?(\S+)$/gm)]
    .filter(([, kind, section, name]) =>
      section === "*UND*"
        ? !pureNames.has(name) && !ALLOWED.some((pattern) => pattern.test(name))
        : kind.endsWith("O") && /^\.(bss|data(?!\.rel\.ro))/.test(section),
    )
    .map((match) => match[3]);
}

test("the domain has no mutable global, and calls only pure code", (t) => {
  const directory = mkdtempSync(join(tmpdir(), "makhos-purity-"));
  t.after(() => rmSync(directory, { recursive: true }));
  const pureNames = listPureNames();
  const check = (source) => findViolations(source, directory, pureNames);
  const impure = check("src/platform/os/clock.c");
  assert.ok(impure.includes("clock_gettime") && impure.includes("offset_ms"));
  const sources = listFiles("domain", ".c");
  assert.ok(sources.includes("src/domain/room/decide.c"));
  assert.deepEqual(
    sources.flatMap((source) => check(source).map((name) => `${source}: ${name}`)),
    [],
  );
});
