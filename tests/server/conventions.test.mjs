// Rules of the server's source that the compiler cannot check.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

/** The first group of each match of `pattern` in the C files under `directory`. */
function findAll(directory, pattern) {
  return readdirSync(directory, { recursive: true })
    .filter((name) => /\.[ch]$/.test(name))
    .flatMap((name) => [...readFileSync(`${directory}/${name}`, "utf8").matchAll(pattern)])
    .map((match) => match[1]);
}

test("each error key has exactly one status and message", () => {
  const mapped = findAll("src/server", /\{"([\w.-]+)",\s+[45]\d\d,/g);
  const rejection = /\b(?:REJECT|REJECT_BECAUSE|reject)\([^",;]+,\s*"([a-z][\w.-]*)"/g;
  const used = ["src/domain", "src/server"].flatMap((directory) => findAll(directory, rejection));
  assert.ok(used.includes("stale-ply"));
  assert.deepEqual(
    [...new Set(used)].filter((key) => !mapped.includes(key)),
    [],
  );
  assert.deepEqual(
    mapped.filter((key, index) => mapped.indexOf(key) !== index),
    [],
  );
});

test("each INSERT names its columns", () => {
  const targets = findAll("src/server", /INSERT INTO (\w+[\s"]+.)/g);
  assert.ok(targets.length > 20);
  assert.deepEqual(
    targets.filter((target) => !target.endsWith("(")),
    [],
  );
});
