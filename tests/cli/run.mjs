import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const MAKHOS = resolve(process.env.MAKHOS ?? "build/release/makhos");

// Removed when the tests end.
export function createScratchDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "makhos-test-"));
  process.on("exit", () => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

const home = createScratchDirectory();

// Runs a program to its end, with none of the user's settings or data.
export function run(program, words, { env, ...options } = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, words, {
    encoding: "utf8",
    timeout: 300_000,
    env: { PATH: process.env.PATH, HOME: home, ...env },
    ...options,
  });
  if (error && error.code !== "EPIPE") throw error;
  return { status, stdout, stderr };
}

export const makhos = (words, options) => run(MAKHOS, words, options);

// The output of a program that must succeed.
export function outputOf(program, words, options) {
  const { status, stdout, stderr } = run(program, words, options);
  if (status !== 0) throw new Error(`${program} ${words.join(" ")}: status ${status}\n${stderr}`);
  return stdout;
}

export const output = (words, options) => outputOf(MAKHOS, words, options);

export const json = (words, options) => JSON.parse(output([...words, "--json"], options));
