import assert from "node:assert/strict";
import { symlinkSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { createScratchDirectory, outputOf, run } from "../cli/run.mjs";

const find = (name) => outputOf("sh", ["-c", `command -v ${name}`]).trim();

// Runs install_packages on a pretend system, whose commands are these scripts.
function install(job, commands) {
  const directory = createScratchDirectory();
  for (const name of ["dirname", "env"]) symlinkSync(find(name), `${directory}/${name}`);
  for (const [name, script] of Object.entries(commands))
    writeFileSync(`${directory}/${name}`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const script = `source scripts/lib/setup.sh; install_packages ${job}`;
  return run(find("bash"), ["-c", script], { env: { PATH: directory } });
}

const DEBIAN = { "apt-get": 'echo "apt-get $*"', sudo: 'echo sudo; exec "$@"', node: "", npm: "" };

test("with nothing missing, neither apt-get nor sudo runs", () => {
  const result = install("build", { ...DEBIAN, "dpkg-query": "echo installed" });
  assert.deepEqual(result, { status: 0, stdout: "", stderr: "" });
});

test("only what is missing is named and installed, with sudo only for a user", () => {
  const query = 'case "$*" in *" lld") exit 1 ;; *) echo installed ;; esac';
  const { status, stderr } = install("build", { ...DEBIAN, "dpkg-query": query });
  assert.equal(status, 0);
  assert.match(stderr, /^Installing: lld\n.*--no-install-recommends lld\n$/s);
  assert.equal(stderr.includes("sudo"), process.getuid() !== 0);
});

test("a service that an install brings is stopped and disabled, even if the install fails", () => {
  for (const outcome of [0, 100]) {
    const mark = `${createScratchDirectory()}/installed`;
    const { status, stderr } = install("programs", {
      ...DEBIAN,
      "dpkg-query": "exit 1",
      "apt-get": `[ "$2" = update ] || { : >${mark}; exit ${outcome}; }`,
      ls: `echo nginx-own; echo postgresql; [ ! -f ${mark} ] || echo nginx`,
      service: 'echo "> service $*"',
      "update-rc.d": 'echo "> update-rc.d $*"',
    });
    assert.equal(status, outcome);
    assert.deepEqual(stderr.match(/^> .*/gm), [
      "> service nginx stop",
      "> update-rc.d nginx disable",
    ]);
  }
});

test("another system is told the packages, and a build needs none of the tests'", () => {
  const { status, stderr } = install("build", {});
  assert.equal(status, 0);
  assert.match(stderr, /no apt-get.*clang .*nodejs /s);
  assert.doesNotMatch(stderr, /chromium|postgresql|clang-tidy/);
});
