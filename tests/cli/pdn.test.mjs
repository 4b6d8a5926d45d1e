import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createScratchDirectory, makhos, output } from "./run.mjs";

const CLUB = "tests/data/pdn/club.pdn";
const CORPUS = "../shared/data/pdn";
const skip = !existsSync(CORPUS) && `there are no outside games in ${CORPUS}`;
const LARGE_OUTPUT = { maxBuffer: 1 << 26 };

const linesOf = (text) => text.split("\n").filter(Boolean);
const gamesIn = (text) => linesOf(text).map((line) => JSON.parse(line));

test("clean PDN is printed as it is", () => {
  for (const file of [CLUB, "tests/data/pdn/thai.pdn"]) {
    assert.equal(output(["pdn", file]), readFileSync(file, "utf8"));
  }
});

test("--json gives a line a game", () => {
  assert.deepEqual(gamesIn(output(["pdn", "--json", CLUB])).slice(1), [
    { game: 2, plies: 1, fen: "W:W:B28", result: "black", error: null },
    { game: 3, plies: 2, fen: "W:W23,K30:B9,K15", result: null, error: null },
  ]);
});

test("a bad game is named, the rest are read, and the status is 1", () => {
  const input = '[Event "A"]\n11-15 22-18\n9-13 *\n[Event "B"]\n9-13 *\n';
  const { status, stdout, stderr } = makhos(["pdn", "--json", "-"], { input });
  const [bad, good] = gamesIn(stdout);
  assert.equal(status, 1);
  assert.deepEqual([bad.plies, bad.error.line, good.error], [2, 3, null]);
  assert.match(stderr, /standard input, game 1, line 3: 9-13 is illegal: a capture is compulsory/);
  assert.doesNotMatch(makhos(["pdn", "-"], { input }).stdout, /"A"/);
});

test("--rules is for games that name none", () => {
  const input = "26-22 7-11";
  assert.match(makhos(["pdn", "-"], { input }).stderr, /legal with --rules thai/);
  assert.match(output(["pdn", "--rules", "thai", "-"], { input }), /GameType "31"/);
});

test("bytes that are not UTF-8 give the moves, and status 1 if damaged text is written", () => {
  const input = Buffer.from('[Black "Ren\xe9e"] 11-15', "latin1");
  for (const [flags, expectedStatus, pattern] of [
    [[], 1, /11-15/],
    [["--json"], 0, /"plies":1/],
  ]) {
    const { status, stdout, stderr } = makhos(["pdn", ...flags, "-"], { input });
    assert.equal(status, expectedStatus);
    assert.match(stdout, pattern);
    assert.match(stderr, /line 1 is not UTF-8.*--encoding/);
  }
});

test("moves that are left out make the status 1", () => {
  const inputs = [
    'Opening: 9-13 22-18 10-15\n\n[Event "A"] 11-15',
    '11-15 24-20 1-0 9-13\n[Event "A"]',
    "11-15 *\n\nTry 9-13 22-18 next",
    '[Event "A"] 11-15 *\n\n9-13\n\n[Event "B"] 11-15 *',
    `11-15 ${"(1-5)".repeat(9)} *\n\nTry 9-13 22-18 next`,
  ];
  for (const input of inputs) {
    const { status, stderr } = makhos(["pdn", "-"], { input });
    assert.equal(status, 1, input);
    assert.match(stderr, /9-13.*passed over/, input);
  }
});

test("--numbering tca writes the association's numbers, which read back the same", () => {
  const file = "tests/data/pdn/thai.pdn";
  const input = output(["pdn", "--numbering", "tca", file]);
  assert.match(input, /^1\. [5-8]-/m);
  assert.equal(output(["pdn", "-"], { input }), readFileSync(file, "utf8"));
  const position = { input: '[GameType "31"][FEN "W:W6,7:B30"] 7-11' };
  assert.match(makhos(["pdn", "-"], position).stderr, /--numbering tca/);
  const review = output(["review", "--json", "--numbering", "tca", "-"], position);
  assert.equal(JSON.parse(review).move, "7-11");
});

test("--encoding names any other", () => {
  const input = Buffer.from('[Black "\xc8\xe2\xe0\xed"] 11-15', "latin1");
  assert.match(output(["pdn", "--encoding", "windows-1251", "-"], { input }), /"Иван"/);
  assert.match(output(["pdn", "--encoding", "tis-620", "-"], { input }), /"ศโเํ"/);
  const { status, stderr } = makhos(["review", "--encoding", "klingon", "-"], { input });
  assert.equal(status, 1);
  assert.match(stderr, /no encoding named "klingon"/);
});

function checkDialects(table) {
  for (const row of linesOf(readFileSync(table, "utf8")).slice(1)) {
    const [kind, reader, text, expected] = row.split("\t");
    const input = text.replaceAll("\\n", "\n");
    const command = reader === "pdn" ? ["pdn", "--json", "-"] : ["moves", "--json", reader, input];
    const { status, stdout, stderr } = makhos(command, { input });
    const [, severity, word] = /^(error|note): (.*)/.exec(expected) ?? [];
    assert.equal(status, severity === "error" ? 1 : 0, kind);
    if (severity) assert.ok(stderr.includes(word), kind);
    else assert.equal(gamesIn(stdout).at(-1).fen, expected, kind);
    if (severity === "note" || kind.includes("with a note")) assert.match(stderr, /note:/, kind);
  }
}

test("each dialect gives its position, note or error", () => {
  checkDialects("tests/data/dialects.tsv");
});

test("each outside dialect does too", { skip }, () =>
  checkDialects(join(CORPUS, "../dialects.tsv")),
);

test("no typo in a move opens another game unseen", () => {
  // Without its first two moves, this is still a legal game.
  const moves = "11-15 23-19 9-14 22-17 6-9 17-13".split(" ");
  for (const typo of ["23_19", "23 to 19", "23 19", "2319", "23-", "z3-19", "23-199", "23/19"]) {
    for (const separator of [" ", "\n"]) {
      const input = [moves[0], typo, ...moves.slice(2)].join(separator);
      assert.equal(makhos(["pdn", "-"], { input }).status, 1, input);
    }
  }
});

test("a game that grows when it is written is read again", () => {
  const input = `11-15 ${"(9-13)".repeat(160_000)} *`;
  const written = output(["pdn", "-"], { ...LARGE_OUTPUT, input });
  assert.ok(written.length > 1.2 * 2 ** 20);
  assert.ok(output(["pdn", "-"], { ...LARGE_OUTPUT, input: written }) === written);
});

test("--find keeps the games whose main line gets there, with their numbers", () => {
  const input = "9-13 22-18 10-14 *\n9-13 (10-14 22-18 9-13) *\n10-14 22-18 9-13 18x9 *";
  const find = ["pdn", "--find", "W:W18,21,23-32:B1-8,11-14"];
  const found = gamesIn(output([...find, "--json", "-"], { input }));
  assert.deepEqual(
    found.map(({ game }) => game),
    [1, 3],
  );
  assert.equal(output([...find, "-"], { input }).match(/GameType/g).length, 2);
  assert.match(makhos(["pdn", "--find", "B:W33:B1", "-"], { input }).stderr, /no square 33/);
});

test("--find takes the position with colors reversed too", () => {
  const input = '[FEN "W:W24:B5"] 24-20 *\n[FEN "B:W28:B9"] 9-13 *';
  const find = (...flags) =>
    gamesIn(output(["pdn", "--json", "--find", "W:W28:B13", ...flags, "-"], { input }));
  assert.deepEqual(
    find().map(({ game, reversed }) => [game, reversed]),
    [
      [1, true],
      [2, undefined],
    ],
  );
  assert.equal(find("--colors", "same").length, 1);
});

test("names cannot command the terminal", () => {
  const input = '[Black "\x1b]0;title\x07\x9b2J"] 11-15 {\x1b[2J} *\n[Event "B"] 9\x1b\x9b2J';
  const { stdout, stderr } = makhos(["pdn", "-"], { input });
  assert.match(stdout, /title/);
  assert.match(stderr, /game 2/);
  assert.doesNotMatch(stdout + stderr, /[^\n\P{Cc}]/u);
});

test("a file that cannot be used says why", () => {
  const directory = createScratchDirectory();
  const [empty, huge] = [join(directory, "empty.pdn"), join(directory, "huge.pdn")];
  writeFileSync(empty, "");
  writeFileSync(huge, "");
  truncateSync(huge, 2 ** 29 + 1);
  const causes = [
    [empty, /no game found/],
    [huge, /512 MB at most/],
    [directory, /Is a directory/],
    [join(directory, "missing.pdn"), /No such file/],
  ];
  for (const [file, cause] of causes) {
    const { status, stdout, stderr } = makhos(["pdn", file]);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, cause);
  }
});

test("every game of the outside collections reads as expected", { skip }, () => {
  const rows = linesOf(readFileSync(join(CORPUS, "expected.tsv"), "utf8"))
    .slice(1)
    .map((line) => line.split("\t"));
  for (const file of new Set(rows.map(([name]) => name))) {
    const games = gamesIn(makhos(["pdn", "--json", join(CORPUS, file)], LARGE_OUTPUT).stdout);
    const expected = rows.filter(([name]) => name === file);
    assert.equal(games.length, expected.length, file);
    for (const [, number, plies, fen, note] of expected) {
      const game = games[number - 1];
      const found = [file, number, game.plies, game.fen, Boolean(game.error)];
      const expectedFen = note.includes("far row") ? null : fen;
      assert.deepEqual(found, [file, number, Number(plies), expectedFen, Boolean(note)]);
    }
  }
});

test("the outside collections read back the same once written", { skip }, () => {
  for (const file of readdirSync(CORPUS).filter((name) => name.endsWith(".pdn"))) {
    const written = makhos(["pdn", join(CORPUS, file)], LARGE_OUTPUT).stdout;
    const again = makhos(["pdn", "-"], { ...LARGE_OUTPUT, input: written });
    assert.deepEqual(
      linesOf(again.stderr).filter((line) => !line.includes("on the board")),
      [],
      file,
    );
    assert.ok(written.length > 0 && again.stdout === written, file);
  }
});

test("the outside 10x10 files are called that", { skip }, () => {
  for (const file of ["Cat.B1.pdn", "kurnik.pdn", "variation.pdn"]) {
    const games = gamesIn(makhos(["pdn", "--json", join(CORPUS, "other", file)]).stdout);
    assert.ok(games.length > 0 && games.every(({ error }) => error.message.includes("10x10")));
  }
});
