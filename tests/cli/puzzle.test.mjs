// makhos puzzle, and the promise that a released puzzle never changes.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { makhos, output } from "./run.mjs";

// A release that adds puzzles adds a row here. No row is ever changed.
const RELEASED = [
  {
    rules: "american",
    until: "2031-12-31",
    cycle: 1857,
    practice: 2000,
    sha256: "3a9d7bd0cae2913fe5e7818ee029fcc2801a80d537c278744f3d740aea304bd2",
  },
  {
    rules: "thai",
    until: "2028-12-31",
    cycle: 762,
    practice: 600,
    sha256: "bf6e4e7e9b3882b6a61da1075d4c9d9c8ce8d680048b19ffc8c78efc7528a7fe",
  },
  {
    rules: "thai",
    until: "2031-12-31",
    cycle: 762,
    practice: 690,
    sha256: "fd985065d0b61bcb3ac853aca6550e37e04d249fd64b104607b316034c5bbfa0",
  },
];

const DAY_MS = 86_400_000;
const FIRST = "2026-12-01";

function rowsOf(rules, pattern) {
  const directory = `data/${rules}/puzzles`;
  const names = readdirSync(directory).filter((name) => pattern.test(name));
  return names.sort().flatMap((name) => {
    const rows = readFileSync(`${directory}/${name}`, "utf8").trim().split("\n").slice(1);
    return rows.map((row) => {
      const [key, tier, , fen, solution, themes] = row.split("\t");
      return { key, tier, fen, solution: solution.split(" "), themes: themes.split(" ") };
    });
  });
}

function day(date, rules = "american") {
  const lines = output(["puzzle", "--json", "--date", date, "--rules", rules]).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

for (const { rules, until: lastDate, cycle, practice, sha256 } of RELEASED) {
  const days = rowsOf(rules, /^\d/).filter(({ key }) => key <= lastDate);

  test(`the ${rules} puzzles until ${lastDate} are as they were released`, () => {
    assert.equal(days.length, 3 * ((Date.parse(lastDate) - Date.parse(FIRST)) / DAY_MS + 1));
    assert.equal(createHash("sha256").update(JSON.stringify(days)).digest("hex"), sha256);
    assert.ok(rowsOf(rules, /-(easy|medium|hard)\.tsv$/).length >= practice);
  });

  test(`each ${rules} date until ${lastDate} has its own puzzles, and others wrap round ${cycle} days`, () => {
    for (const date of [FIRST, "2028-02-29", lastDate, "2026-11-30", "0001-01-01", "9999-12-31"]) {
      const offset = (Date.parse(date) - Date.parse(FIRST)) / DAY_MS;
      const own = date >= FIRST && date <= lastDate;
      const index = 3 * (own ? offset : ((offset % cycle) + cycle) % cycle);
      const expected = days.slice(index, index + 3).map(({ key, ...puzzle }) => {
        return { id: `${rules}-${date}-${puzzle.tier}`, date, ...puzzle };
      });
      assert.deepEqual(day(date, rules), expected);
    }
  });
}

for (const rules of ["american", "thai"]) {
  test(`a ${rules} day can be solved in the terminal`, () => {
    const moves = day(FIRST, rules).flatMap(({ solution }) =>
      solution.filter((_, i) => i % 2 === 0),
    );
    const text = output(["puzzle", "--date", FIRST, "--rules", rules], { input: moves.join("\n") });
    assert.match(text, /Solved: 3 of 3/);
  });
}

test("practice puzzles keep their numbers when more are added", () => {
  const lines = (path) => readFileSync(path, "utf8").trim().split("\n");
  const released = lines("tests/fixtures/thai-puzzle-index-1.tsv")
    .slice(2)
    .flatMap((row) => {
      const [, theme, tier, count] = row.split("\t");
      return lines(`data/thai/puzzles/${theme}-${tier}.tsv`).slice(1, 1 + Number(count));
    });
  assert.equal(
    createHash("sha256").update(released.join("\n")).digest("hex"),
    "13c5c0cd5978944abe941488a971e2776ba79b49ccff107a1483e39253a65d4a",
  );
});

test("today is the player's own date", () => {
  for (const timeZone of ["Etc/GMT-14", "Etc/GMT+12"]) {
    const today = () => new Date().toLocaleDateString("sv", { timeZone });
    const before = today();
    const TZ = timeZone.replace("Etc/", "");
    const { date } = JSON.parse(output(["puzzle", "--json", "--tier", "easy"], { env: { TZ } }));
    assert.ok([before, today()].includes(date), `${date} in ${timeZone}`);
  }
});

test("an impossible date is refused with the cause", () => {
  for (const [date, cause] of [
    ["2027-02-29", /2027-02-29 is not a date: that month has days 01 to 28/],
    ["2027-13-01", /months run from 01 to 12/],
    ["tomorrow", /YYYY-MM-DD/],
  ]) {
    const { status, stdout, stderr } = makhos(["puzzle", "--json", "--date", date]);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, cause);
  }
});

test("a wrong move is refuted, hints come in steps, and the solution is not a solve", () => {
  const [{ fen, solution }] = day(FIRST);
  const legal = output(["moves", "--fen", fen]).trim().split("\n");
  const wrong = legal.find((move) => move !== solution[0]);
  const input = [wrong, "1-32", "what", "hint", "hint", "hint", "solution"].join("\n");
  const text = output(["puzzle", "--date", FIRST, "--tier", "easy"], { input });
  const from = solution[0].split("-")[0];
  const said = [
    `Not that one. Play would go ${wrong}, `,
    `Move the piece on ${from}.`,
    `Try ${solution[0]}.`,
    `The solution is ${solution.join(", ")}.`,
    "Solved: 0 of 1.",
  ];
  assert.match(text, new RegExp(said.join("[^]*")));
  assert.match(output(["puzzle", "--lang", "th"], { input: "ออก\n" }), /แก้ได้ 0 จาก 3 ข้อ/);
});

test("a move may be typed in Thai digits", () => {
  const answer = (input) => output(["puzzle", "--date", "2027-01-01"], { input });
  assert.equal(answer("๑๑ข๑๕\n"), answer("11-15\n"));
});
