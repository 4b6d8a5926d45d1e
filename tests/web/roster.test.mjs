// Rosters as people paste and save them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "./load.mjs";

const { findNamesakes, getPeople, readSheet } = await load("web/features/roster/sheet.ts");
const { readWorkbook, writeWorkbook } = await load("web/features/roster/workbook.ts");

const readPeople = (text) => getPeople(readSheet(text)).filter(Boolean);

function read(text) {
  return readPeople(text).map(({ name, team }) => (team ? `${name}|${team}` : name));
}

const THAI = ["สมชาย ใจดี|ป.6/1", "มาลี มีสุข|ป.6/2", "น้ำฝน แสงทอง|ป.6/1"];
const PLAIN = ["Ann Lee", "Ben Cole", "Cy Dunn"];
const CLUBS = ["Ann Lee|Hill School", "Ben Cole|Oak Club", "Cy Dunn|Hill School"];
const table = (rows, separator, lead = () => "") =>
  rows.map((row, index) => lead(index + 1) + row.replace("|", separator)).join("\n");

test("any separator, with or without a title, a header, numbers and empty rows", () => {
  for (const [rows, title, header] of [
    [THAI, "รายชื่อนักเรียนแข่งหมากฮอส ปี ๒๕๖๙", ["ที่", "ชื่อ-สกุล", "ชั้น"]],
    [CLUBS, "Spring Open, 2027", ["No.", "NAME", "School"]],
  ]) {
    for (const separator of ["\t", ",", ", ", ";", "|", " | ", "   ", " - "]) {
      for (let form = 0; form < 32; form++) {
        const [titled, headed, numbered, gappy, windows] = [1, 2, 4, 8, 16].map(
          (bit) => form & bit,
        );
        const lines = [
          ...(titled ? [separator.includes(",") ? `"${title}"` : title] : []),
          ...(headed ? [header.slice(numbered ? 0 : 1).join(separator)] : []),
          ...table(rows, separator, (number) => (numbered ? number + separator : "")).split("\n"),
        ];
        const text =
          (windows ? "\ufeff" : "") +
          lines.join(gappy ? `\n${separator}\n\n` : "\n").replace(/\n/g, windows ? "\r\n" : "\n");
        assert.deepEqual(read(text), rows, JSON.stringify(text));
      }
    }
  }
});

const CASES = [
  ["a bare list", "Ann Lee\nBen Cole\nCy Dunn\n", PLAIN],
  ["one name", "Ann Lee", ["Ann Lee"]],
  ["one latecomer with a class", "สมชาย ใจดี, ป.6/1", THAI.slice(0, 1)],
  ["one latecomer with a school", "Ann Lee, Hill School", CLUBS.slice(0, 1)],
  ["one line", "Ann Lee, Ben Cole, Cy Dunn", PLAIN],
  ["one numbered line", "1. Ann Lee 2. Ben Cole 3. Cy Dunn", PLAIN],
  [
    "a chat",
    "Who is playing on Friday?\n1. Ann Lee\n2) Ben Cole\n3 Cy Dunn\n4.\nThanks all!",
    PLAIN,
  ],
  ["bullets", "Players:\n- Ann Lee\n• Ben Cole\n* Cy Dunn", PLAIN],
  ["Thai digits", "๑. สมชาย ใจดี ป.๖/๑\n๒.มาลี มีสุข (ป.๖/๒)\n๓) น้ำฝน แสงทอง ป.6/1", THAI],
  [
    "first and last names",
    "First name,Last name,Email\nAnn,Lee,a@x.example\nBen,Cole,\nCy,Dunn,",
    PLAIN,
  ],
  ["two columns of one name, with no header", "Ann\tLee\nBen\tCole\nCy\tDunn", PLAIN],
  [
    "a register",
    "เลขที่\tเลขประจำตัว\tคำนำหน้า\tชื่อ\tนามสกุล\tห้อง\n1\t10234\tด.ช.\tสมชาย\tใจดี\t1\n2\t10235\tด.ญ.\tมาลี\tมีสุข\t2\nรวม 2 คน",
    ["ด.ช. สมชาย ใจดี|1", "ด.ญ. มาลี มีสุข|2"],
  ],
  [
    "two spaces inside a name",
    "สมชาย  ใจดี\nมาลี  มีสุข\nน้ำฝน  แสงทอง",
    ["สมชาย ใจดี", "มาลี มีสุข", "น้ำฝน แสงทอง"],
  ],
  [
    "the school first",
    "Club;Rating;Player\nHill School;1500;Ann Lee\nOak Club;;Ben Cole\nhill  school;1400;Cy Dunn",
    CLUBS,
  ],
  [
    "a form's answers",
    "Timestamp,Your name,Which school?\n1/9/2027 10:01:02,Ann Lee,Hill School\n1/9/2027 10:03:00,Ben Cole,Oak Club\n1/9/2027 11:00:00,Cy Dunn,Hill School",
    CLUBS,
  ],
  ["only nicknames", "ที่,ชื่อเล่น,ห้อง\n1,ต้น,ก\n2,ฝน,ข", ["ต้น|ก", "ฝน|ข"]],
  ["an unknown heading", "Competitor,Club\nAnn Lee,A\nBen Cole,B", ["Ann Lee|A", "Ben Cole|B"]],
  ["a broken number", "ที่,ชื่อ\n#REF!,ต้น\n2,ฝน", ["ต้น", "ฝน"]],
  ["a fenced list", "```csv\nAnn Lee\n50 Cent\nCy Dunn\n```", ["Ann Lee", "50 Cent", "Cy Dunn"]],
  [
    "quoted commas",
    'Name,Team\n"Lee, Ann",A\n"Cole, ""Big"" Ben",B',
    ["Lee, Ann|A", 'Cole, "Big" Ben|B'],
  ],
  ["a nickname in quotes", '"Annie" Lee\nBen Cole', ['"Annie" Lee', "Ben Cole"]],
  [
    "namesakes",
    "Ann Lee,6/1\nAnn Lee,6/2\nann lee,6/1",
    ["Ann Lee|6/1", "Ann Lee|6/2", "ann lee|6/1"],
  ],
  ["formulas and markup", "=1+1\n<b>Ben</b>\n+Cy", ["=1+1", "<b>Ben</b>", "+Cy"]],
  [
    "names that end in a number",
    "Player 1\nPlayer 2\nPlayer 3",
    ["Player 1", "Player 2", "Player 3"],
  ],
  [
    "a header on each page",
    "Name\tClass\nAnn Lee\tA\nName\tClass\nBen Cole\tB",
    ["Ann Lee|A", "Ben Cole|B"],
  ],
  [
    "a heading word as a surname",
    "Ann,Lee\nGreg,House\nCy,Dunn",
    ["Ann Lee", "Greg House", "Cy Dunn"],
  ],
  ["a heading word in the first row", "Greg,House\nAnn,Lee", ["Greg House", "Ann Lee"]],
  [
    "a heading word as a value",
    "Ann Lee,Student\nBen Cole,Student",
    ["Ann Lee|Student", "Ben Cole|Student"],
  ],
  [
    "an unnumbered latecomer",
    "No.,Name,Class\n1,Ann Lee,A\n2,Ben Cole,B\n,Cy Dunn,A",
    ["Ann Lee|A", "Ben Cole|B", "Cy Dunn|A"],
  ],
  [
    "our own CSV's apostrophe",
    "Name,Team\nAnn Lee,'6/1\nBen Cole,'6/2",
    ["Ann Lee|6/1", "Ben Cole|6/2"],
  ],
  ["the surname first", "Last name,First name\nLee,Ann\nCole,Ben\nDunn,Cy", PLAIN],
  ["nothing", " \n,,\n", []],
];

for (const [name, text, expected] of CASES)
  test(name, () => assert.deepEqual(read(text), expected));

test("every row stays in the sheet, with excluded rows marked", () => {
  const { rows } = readSheet("Friday cup:\nBring a pen\n1. Ann\n2. Ben\n3. Cy\n4. Di\nEd too");
  const excluded = rows.filter(({ included }) => !included).map(({ cells }) => cells[0]);
  assert.deepEqual([rows.length, excluded], [7, ["Friday cup:", "Bring a pen", "Ed too"]]);
});

test("namesakes in one team are reported", () => {
  assert.deepEqual(findNamesakes(readPeople("Ploy,6/1\nPloy,6/2\nAnn,6/1\nann,6/1")), ["ann"]);
});

const readFixture = (name) => readFileSync(`tests/data/rosters/${name}`, "utf8");
for (const line of readFixture("expected.tsv").split("\n").slice(1).filter(Boolean)) {
  const [file, names, teams] = line.split("\t");
  test(file, () => {
    const people = readPeople(readFixture(file));
    const join = (field) => people.map((person) => person[field].replaceAll(" ", "")).join("|");
    assert.equal(join("name"), names.replaceAll(" ", ""));
    if (teams) assert.equal(join("team"), teams.replaceAll(" ", ""));
  });
}

test("a workbook keeps classes and formulas as text", async () => {
  const blob = await writeWorkbook([
    ["No.", "Name", "Class"],
    [1, "=1+1", "6/1"],
    [2, "น้ำ", ""],
  ]);
  const [worksheet] = await readWorkbook(await blob.arrayBuffer());
  assert.deepEqual(read(worksheet.text), ["=1+1|6/1", "น้ำ"]);
});
