// The codes that C returns are in the catalogs, and the page words them in each language.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { loadTogether } from "./load.mjs";

test("each code in the C source has an entry", () => {
  const areas = readdirSync("locales/en").map((name) => name.replace(".json", ""));
  const pattern = `"(${areas.join("|")})\\.[a-zA-Z.-]+"`;
  const found = execFileSync("grep", ["-rhoE", "--include=*.c", pattern, "src"], {
    encoding: "utf8",
  });
  const codes = found.replaceAll('"', "").trim().split("\n");
  const missing = codes.filter((code) => {
    const [area, ...keys] = code.split(".");
    const catalog = JSON.parse(readFileSync(`locales/en/${area}.json`, "utf8"));
    return (
      !keys.reduce((group, key) => group?.[key], catalog) && !/\.(json|bin|tsv|db)$/.test(code)
    );
  });
  assert.ok(codes.includes("pdn.illegal"));
  assert.deepEqual(missing, []);
});

test("a refusal within a refusal keeps its values, in Thai and in English", async () => {
  const { CoreInstance, messageAsSentence, prerenderIn } = await loadTogether([
    "web/platform/core/instance.ts",
    "web/platform/i18n/errors.ts",
    "web/platform/i18n/language.ts",
  ]);
  const module = await WebAssembly.compile(readFileSync("build/modules/makhos.wasm"));
  const core = await CoreInstance.create(module);
  const said = (language) => (error) => {
    prerenderIn(language);
    throw new Error(messageAsSentence(error.rejection));
  };
  const replay = async () =>
    core.call("replay", ["american", "B:W21-32:B1-12", "11-15 22-18 9-13"]);
  await assert.rejects(replay().catch(said("en")), {
    message: 'Move 3, "9-13": a capture is compulsory: 15x22.',
  });
  await assert.rejects(replay().catch(said("th")), { message: /^[^A-Za-z]+9-13[^A-Za-z]+15x22$/ });
});
