// The check of the catalogs, and that a language is nothing but its catalog.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { createScratchDirectory, run } from "../cli/run.mjs";

const ENGLISH = {
  undo: "Undo",
  left: { one: "{count} move", other: "{count} moves" },
  steps: ["a"],
};
const THAI = { undo: "ย้อน", left: "{count} ตา", steps: ["ก"] };

function build(catalogs) {
  const directory = createScratchDirectory();
  for (const [code, entries] of Object.entries(catalogs)) {
    mkdirSync(`${directory}/locales/${code}`, { recursive: true });
    writeFileSync(`${directory}/locales/${code}/language.json`, JSON.stringify({ name: code }));
    if (entries) writeFileSync(`${directory}/locales/${code}/play.json`, JSON.stringify(entries));
  }
  const result = run(process.execPath, [
    "web/locales.mjs",
    `${directory}/locales`,
    `${directory}/out`,
  ]);
  return { ...result, read: (name) => readFileSync(`${directory}/out/${name}`, "utf8") };
}

test("a third language needs only its catalog", () => {
  const { status, read } = build({ en: ENGLISH, th: THAI, lo: { ...THAI, undo: "ຍ້ອນ" } });
  assert.equal(status, 0);
  assert.match(read("languages.ts"), /"lo":\{"name":"lo"\}/);
  assert.match(read("play.ts"), /"lo": \{"undo":"ຍ້ອນ"/);
});

test("an entry that is missing, extra or unlike the English fails, by name", () => {
  for (const [thai, error] of [
    [{ ...THAI, undo: undefined }, /th.play\.json: undo is missing/],
    [{ ...THAI, undo: "" }, /undo is missing/],
    [{ ...THAI, steps: [] }, /steps\.0 is missing/],
    [undefined, /left is missing/],
    [{ ...THAI, redo: "ทำซ้ำ" }, /redo is not in the English catalog/],
    [{ ...THAI, undo: { a: "ก" } }, /undo is not like the English/],
    [{ ...THAI, left: "{moves} ตา" }, /left uses \{moves\}/],
  ]) {
    const { status, stderr } = build({ en: ENGLISH, th: thai });
    assert.equal(status, 1);
    assert.match(stderr, error);
  }
});

test("no Thai message repeats the word that a side's name begins with", () => {
  for (const name of readdirSync("locales/th")) {
    const text = readFileSync(`locales/th/${name}`, "utf8");
    assert.doesNotMatch(text, /ฝ่าย ?\{(side|loser|winner|them)\}/, name);
  }
});
