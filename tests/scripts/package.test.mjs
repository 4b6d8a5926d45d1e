import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { createScratchDirectory, output, outputOf } from "../cli/run.mjs";

const BUNDLED = `eventsource-parser gifenc idb-keyval lemon noto-sans-thai-looped papaparse preact
  ts-fsrs uqr uthash valibot wasi-libc`.split(/\s+/);

const directory = createScratchDirectory();
const [deb, archive] = outputOf("scripts/package", [directory], {
  env: process.env,
  timeout: 900_000,
})
  .trim()
  .split("\n");
outputOf("dpkg-deb", ["--extract", deb, `${directory}/deb`]);
outputOf("tar", ["-xzf", archive, "-C", directory]);
const unpacked = `${directory}/${readdirSync(directory).find((name) => /^makhos-[\d.]+$/.test(name))}`;

for (const [kind, prefix, manual] of [
  [".deb", `${directory}/deb/usr`, "makhos.6.gz"],
  [".tar.gz", unpacked, "makhos.6"],
]) {
  test(`the ${kind} holds the program at full strength, its manuals and licences`, () => {
    const analyze = ["analyze", "--depth", "8"];
    const firstLine = (text) => text.split("\n")[0];
    assert.equal(firstLine(outputOf(`${prefix}/bin/makhos`, analyze)), firstLine(output(analyze)));
    for (const path of [
      "lib/systemd/system/makhos.service",
      `share/man/man6/${manual}`,
      "share/bash-completion/completions/makhos",
      "share/fish/vendor_completions.d/makhos.fish",
      "share/doc/makhos/copyright",
      ...BUNDLED.map((name) => `share/doc/makhos/licences/${name}.txt`),
    ])
      assert.ok(statSync(`${prefix}/${path}`).size > 500, path);
  });

  test(`the program in docs/developers/library.md builds against the ${kind} with pkg-config`, () => {
    const source = readFileSync("docs/developers/library.md", "utf8").match(/```c\n(.*?)```/s)[1];
    writeFileSync(`${directory}/reply.c`, source);
    const env = { PKG_CONFIG_PATH: `${prefix}/lib/pkgconfig`, LD_LIBRARY_PATH: `${prefix}/lib` };
    const script = "clang reply.c $(pkg-config --cflags --libs makhos) -o reply && ./reply";
    assert.equal(
      outputOf("sh", ["-c", script], { cwd: directory, env }),
      output(["move", "--level", "8", "--seed", "1", "--moves", "11-15"]),
    );
  });
}

test("only root can read the settings file, which may hold a password", () => {
  assert.equal(statSync(`${directory}/deb/etc/default/makhos`).mode & 0o777, 0o600);
});

test("the .deb needs only shared libraries", () => {
  const depends = outputOf("dpkg-deb", ["--field", deb, "Depends"]).trim().split(", ");
  assert.ok(depends.length > 1);
  for (const name of depends) assert.match(name, /^z?lib/);
});
