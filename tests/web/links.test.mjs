import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

test("no page builds a shared link without sharedLink", () => {
  const handmadeLink =
    /openExternalBrowser[=:]|new URL\(\w*[lL]ink\(.*location\.href|location\.origin \+/;
  const offenders = ["web/pages", "web/features", "web/ui"]
    .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => `${root}/${name}`))
    .filter((path) => /\.tsx?$/.test(path) && handmadeLink.test(readFileSync(path, "utf8")));
  assert.deepEqual(offenders, []);
});
