import assert from "node:assert/strict";
import { closeSync, openSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { MAKHOS, makhos, output, outputOf, run } from "./run.mjs";

// Every command that runs, as its words and its help.
function commandsOf(program, words = []) {
  const help = outputOf(program, [...words, "--help"]);
  const listed = help.match(/\nCommands:\n(.*?)\n\n/s)?.[1].match(/(?<=^ {2})[a-z][\w-]*/gm);
  return listed
    ? listed.flatMap((name) => commandsOf(program, [...words, name]))
    : [{ words, help }];
}

const commands = commandsOf(MAKHOS);
const flagsOf = (help) => help.match(/(?<=^ {2})--[\w-]+/gm) ?? [];

test("every command's help has an example that uses only its own flags", () => {
  assert.ok(commands.length >= 8);
  for (const { words, help } of [...commands, ...commandsOf(`${MAKHOS}-lab`)]) {
    const example = help.match(/\nExample:\n(.*)/s)?.[1] ?? "";
    assert.ok(example.includes(` ${words.join(" ")}`), `${words} has no example`);
    for (const flag of example.match(/(?<= )--[\w-]+/g) ?? [])
      assert.ok(flagsOf(help).includes(flag), `${words} has no flag ${flag}`);
  }
});

test("bad usage exits with 2 and names the fault", () => {
  for (const [words, error] of [
    [[], /Usage: makhos COMMAND/],
    [["dance"], /unknown command 'dance'/],
    [["--json"], /a command must come before '--json'/],
    [["moves", "--color"], /unknown flag '--color'/],
    [["moves", "--fen"], /--fen needs a value/],
    [["moves", "--fen", "--json"], /--fen needs a value/],
    [["moves", "--json=yes"], /--json takes no value/],
    [["moves", "--rules", "tha"], /american\|thai, not 'tha'/],
    [["moves", "11-15"], /unexpected '11-15'/],
    [["move"], /missing --level N/],
    [["move", "--level", "13"], /from 1 to 12, not '13'/],
    [["move", "--level", "2x"], /not '2x'/],
    [["move", "--level", "1", "--seed", "9".repeat(30)], /--seed takes a whole number/],
    [["perft"], /missing DEPTH/],
    [["perft", "-1"], /unknown flag '-1'/],
    [["\u001b[2J"], /unknown command '\?\[2J'/],
  ]) {
    const { status, stdout, stderr } = makhos(words);
    assert.deepEqual([status, stdout], [2, ""], `${words}`);
    assert.match(stderr, error);
  }
});

test("help and --version answer on standard output", () => {
  assert.equal(output(["help", "perft"]), output(["perft", "-h"]));
  assert.match(output(["--version"]), /^makhos \d+\.\d+\.\d+\n$/);
});

test("output that cannot be written is a failure", () => {
  const full = openSync("/dev/full", "w");
  const { status, stderr } = makhos(["moves"], { stdio: ["ignore", full, "pipe"] });
  closeSync(full);
  assert.equal(status, 1);
  assert.match(stderr, /cannot write the output: No space/);
});

test("the man page is valid, and has every command and flag", () => {
  const { stdout, stderr } = run("groff", ["-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n"], {
    input: output(["manual"]),
  });
  assert.equal(stderr, "");
  const sections = stdout.split(/^ {3}(?=makhos )/m);
  for (const { words, help } of commands) {
    const section = sections.find((text) => text.startsWith(`makhos ${words.join(" ")} `));
    for (const flag of flagsOf(help)) assert.ok(section.includes(flag), `${words} ${flag}`);
  }
});

test("docs/developers/cli.md names every command", () => {
  const page = readFileSync("docs/developers/cli.md", "utf8");
  for (const { words } of commands) assert.match(page, new RegExp(`\`${words.join(" ")}[ \`]`));
});

test("bash completes commands, flags and choices", () => {
  const script = output(["manual", "--format", "bash"]);
  const complete = (...words) =>
    outputOf("bash", [
      "-c",
      `${script}
       COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
       _makhos makhos "\${@: -1}" "\${@: -2:1}"; echo -n "\${COMPREPLY[*]}"`,
      "bash",
      "makhos",
      ...words,
    ]);
  assert.equal(complete("mov"), "move moves");
  assert.equal(complete("play", "--le"), "--level");
  assert.equal(complete("play", "--level", "3", "--rules", ""), "american thai");
  assert.equal(complete("perft", ""), "");
});
