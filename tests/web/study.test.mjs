// The study page's games, without a browser: PDN and back, editing, searching and merging.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "./load.mjs";

const page = await load("tests/web/study-parts.ts");
const { addLine, getLineEnd, getMainLine, toRecord, buildTree, writePdn } = page;
const module = await WebAssembly.compile(readFileSync("build/modules/makhos.wasm"));
await page.startCoreWith(module);
page.prerenderIn("en");
const worker = await page.CoreInstance.create(module);
const STARTS = Object.fromEntries(page.callCore("rule_sets").map((set) => [set.name, set.start]));

function read(pdn) {
  const file = { games: [], index: "" };
  worker.call(
    "pdn_list",
    ["american", new TextEncoder().encode(pdn), "", ""],
    ({ games, index }) => {
      file.games.push(...games);
      file.index += index;
    },
  );
  return file;
}

function seeded(seed) {
  let state = seed;
  return (list) => {
    state = (state * 48271) % 2147483647;
    return list[state % list.length];
  };
}

const PROSE = [
  "",
  "<b>ดี</b> มาก",
  "a } b {\nc",
  '[Event "x"] 1-0 (11-15)',
  "100% \\ ;",
  "[%clk 1]",
];

function randomGame(pick) {
  const rules = pick(["american", "thai"]);
  const tags = pick([[], [["Black", 'น้ำ "K" \\']], [["ChapterName", "]["]]]);
  const tree = buildTree({ rules, start: STARTS[rules], tags, result: null, items: [] });
  const nodes = [tree.root];
  for (let edits = pick([0, 3, 40]); edits > 0; edits--) {
    const node = pick([nodes.at(-1), nodes.at(-1), pick(nodes)]);
    const move = pick(page.legalMoves(rules, node.fen))?.move;
    if (move) nodes.push(addLine(tree, node, [move]));
    const drawn = page.withDrawing(
      node.comments,
      pick(["good", "hint"]),
      pick([1, 9]),
      pick([9, 32]),
    );
    node.comments = pick([node.comments, drawn, page.withProse(node.comments, pick(PROSE))]);
    if (pick([0, 0, 0, 1])) page.promoteLine(tree, pick(nodes));
  }
  return { ...toRecord(tree), result: pick([null, "draw", "red"]) };
}

test("a study goes to PDN and back whole", () => {
  for (let seed = 1; seed <= 40; seed++) {
    const pick = seeded(seed * 7919);
    const games = [randomGame(pick), randomGame(pick), randomGame(pick)];
    const name = `ชุด "${seed}"`;
    const listed = read(page.withStudyName(games, name).map(writePdn).join("")).games;
    const study = page.importStudyFile(listed);
    assert.equal(study.name, name);
    assert.deepEqual(
      page.listChapters(study.id).map(({ game }) => game),
      games,
      `seed ${seed}`,
    );
    assert.equal(page.importStudyFile(listed).id, study.id, "opened twice, it is there once");
  }
});

test("a move after a recorded game's end is a variation, and the result stays", () => {
  for (const header of ['[Result "1-0"]', '[Black "Nok"]', '[Date "2026.01.02"]']) {
    const [game] = read(`${header} 1. 11-15 22-18`).games;
    let tree = buildTree(game);
    addLine(tree, getLineEnd(tree.root), ["15x22", "25x18"]);
    // Also after it has been stored, and with no second copy of the last move.
    tree = buildTree(toRecord(tree));
    addLine(tree, getLineEnd(tree.root), ["15x22", "26x17"]);
    assert.equal(getMainLine(tree).length, 2);
    assert.equal(toRecord(tree).result, game.result);
    assert.match(
      writePdn(toRecord(tree)),
      /22-18 \(1\.\.\. 22-18 2\. 15x22 25x18 \(2\.\.\. 26x17\)\)/,
    );
  }
});

test("one's own line on an empty board just grows", () => {
  const tree = buildTree(read("11-15").games[0]);
  addLine(tree, getLineEnd(tree.root), ["22-18"]);
  assert.deepEqual(toRecord(tree).items, [{ moves: "11-15 22-18" }]);
});

test("drawing the same again removes it, and the words stay", () => {
  let comments = page.withDrawing(["fine [%clk 0:01]"], "good", 9, 14);
  comments = page.withDrawing(comments, "danger", 5, 5);
  comments = page.withDrawing(comments, "hint", 9, 14);
  assert.deepEqual(page.parseDrawings(comments), {
    arrows: [{ move: "9-14", kind: "hint" }],
    marks: [{ square: 5, kind: "danger" }],
  });
  comments = page.withDrawing(page.withDrawing(comments, "hint", 9, 14), "danger", 5, 5);
  assert.deepEqual(comments, ["fine [%clk 0:01]"]);
  assert.equal(page.getProse(comments), "fine");
});

test("a search finds games as people type it", () => {
  const { games } = read(
    [
      ["Marion Tinsley", "Chinook", "1/2-1/2", "World 1992"],
      ["Chinook", "Tinsley, M.F.", "0-1", "World 1994"],
      ["Tinsley, Bob", "D Oldbury", "1-0", "Miami 1-0"],
      ["สมชาย ใจดี", "Zoë Müller", "0-1", "Drawing room"],
    ]
      .map(
        ([black, red, result, event]) =>
          `[Event "${event}"][Black "${black}"][White "${red}"] 11-15 ${result}\n`,
      )
      .join(""),
  );
  const expected = {
    "Tinsley, M": [1, 2],
    "M. Tinsley": [1, 2],
    "Marion Tinsley": [1, 2],
    "marion f. tinsley vs chinook 1994": [2],
    "Derek Oldbury": [3],
    "Marion Oldbury": [],
    "tinsley vs chinook": [1, 2],
    "Tinsley v. Chinook": [1, 2],
    "Tinsley - Chinook 1994": [2],
    "tinsley draw": [1],
    drawn: [1],
    "½-½": [1],
    "0-1": [2, 4],
    "zoe MULLER": [4],
    สมชาย: [4],
    "#3": [3],
    lafferty: [],
    " ": [1, 2, 3, 4],
  };
  for (const [query, numbers] of Object.entries(expected)) {
    assert.deepEqual(
      page.searchGames(games, query).map(({ number }) => number),
      numbers,
      query,
    );
  }
});

test("a position is found in any order of moves, and only on main lines", () => {
  const { index } = read(
    "1. 9-13 22-18 2. 10-14 18x9 *\n1. 11-15 (1. 9-13 22-18 2. 10-14) *\n1. 10-14 22-18 2. 9-13 *",
  );
  const { fen } = page.replay({
    rules: "american",
    start: STARTS.american,
    moves: ["9-13 22-18 10-14"],
  });
  assert.deepEqual(page.callCore("index_find", index, "american", fen), [
    [1, 3, "18x9"],
    [3, 3, null],
  ]);
});

test("merging never loses an edit, nor goes back to an older one", () => {
  const create = (comment, time, edits) => ({
    id: "a",
    game: { items: [{ comment }] },
    time,
    edits,
  });
  const old = create("old", 9, { phone: 1 });
  const later = create("later", 2, { phone: 2 });
  const concurrent = create("concurrent", 3, { phone: 1, laptop: 1 });
  assert.equal(page.mergeRevisions(later, old), later);
  assert.equal(page.mergeRevisions(old, later), later);
  const both = page.mergeRevisions(later, concurrent);
  assert.deepEqual(
    both.map(({ id, game }) => [id, game]),
    [
      ["a", concurrent.game],
      ["a-2", later.game],
    ],
  );
  assert.deepEqual(page.mergeRevisions(concurrent, later), both);
  assert.equal(page.mergeRevisions(both[0], later), both[0]);
});

const readGame = (pdn) => read(pdn).games[0];
const writeMoves = (game) => writePdn(game).split("\n\n")[1].replaceAll("\n", " ");
const createAnalysis = (original, edited) => ({
  game: readGame(edited),
  source: { kind: "published", id: "study", game: readGame(original) },
});

test("notes never change the main line of their game", () => {
  const pdn = "11-15 22-18 15x22 1-0";
  const expected = {
    "11-15 {trimmed} *": "1. 11-15 {trimmed} 1... 22-18 2. 15x22 *",
    "11-15 23-19 (22-18 15x22) *": "1. 11-15 22-18 (1... 23-19) 2. 15x22 *",
    "11-15 22-18 15x22 25x18 *": "1. 11-15 22-18 2. 15x22 (2. 15x22 25x18) *",
  };
  for (const [edited, moves] of Object.entries(expected)) {
    const game = page.applyNotes(readGame(pdn), createAnalysis(pdn, edited));
    assert.deepEqual([writeMoves(game), game.result], [moves, "black"]);
  }
});

test("a reader's notes follow a chapter that its author edits and moves", () => {
  const analysis = createAnalysis(
    "11-15 {old} 22-18",
    "11-15 {old} 22-18 {mine} (23-19) (22-18 15x22)",
  );
  const games = ["9-13 21-17", "11-15 {new} 22-18 15x22 25x18"].map(readGame);
  assert.deepEqual(page.matchAnalyses("study", games, [analysis]), [undefined, analysis]);
  assert.deepEqual(page.matchAnalyses("other", games, [analysis]), [undefined, undefined]);
  assert.equal(
    writeMoves(page.applyNotes(games[1], analysis)),
    "1. 11-15 {new} 1... 22-18 {mine} (1... 23-19) 2. 15x22 25x18 *",
  );
});

test("a link is found in a sentence or a chat, but not in a game", () => {
  const link = "https://example.org/review?moves=11-15+22-18";
  const find = (text) => page.findPastedLink(text, "https://example.org")?.url.href;
  const texts = [
    `See ${link}.`,
    `[12/28/26, 10:17:33] Nok: ${link}`,
    `(${link})!`,
    `https://a.example/ or “${link}”`,
  ];
  for (const text of texts) assert.equal(find(text), link, text);
  assert.equal(find("[10:17] https://example.org/s/ab12."), "https://example.org/s/ab12");
  assert.equal(find(`[Site "${link}"] 9-13`), undefined);
  assert.equal(find(`9-13 {${link}}`), undefined);
});

function createRepertoire(side, pdn) {
  const { id } = page.createStudy("Repertoire", read(pdn).games);
  page.changeStudy(id, { repertoire: side });
  return id;
}

test("a repertoire's positions come back by how well they were recalled", () => {
  const studyId = createRepertoire(
    "black",
    "11-15 (9-13? 22-18 6-9) 22-18 (23-19 8-11) 15x22 25x18 8-11 *",
  );
  const listDue = (date) => page.listDuePositions({ rules: "american", studyId }, date);
  const questions = listDue("2027-01-01");
  // Neither the line marked as an error nor the forced capture is asked.
  assert.deepEqual(
    questions.map(({ continuations }) => continuations.map(({ move }) => move)),
    [["11-15"], ["8-11"], ["8-11"]],
  );
  for (const [index, { key }] of questions.entries()) {
    page.recordRecall(key, "2027-01-01", index > 0);
    page.recordRecall(key, "2027-01-01", true);
  }
  assert.deepEqual(listDue("2027-01-01"), []);
  assert.deepEqual(listDue("2027-01-02"), questions.slice(0, 1));
  assert.equal(listDue("2027-02-01").length, 3);
  assert.equal(page.dueRepertoire("american", "2027-01-02").count, 1);
  assert.equal(page.dueRepertoire("thai", "2027-01-02"), undefined);
});

test("played games are compared with a repertoire", () => {
  const studyId = createRepertoire("red", "9-13 22-18 10-15 25-22 *\n\n10-15 22-17 *");
  const games = ["9-13 21-17", "9-13 21-17 5-9", "11-15 22-18", "9-13 22-18 10-15 25-22 6-10"].map(
    (moves) => ({
      rules: "american",
      start: STARTS.american,
      side: "red",
      moves: moves.split(" "),
    }),
  );
  const positions = page.collectPositions(page.listChapters(studyId), "red");
  const { deviations, gameCount } = page.compareWithGames(positions, "red", [
    ...games,
    { ...games[0], side: "black" },
  ]);
  assert.equal(gameCount, 4);
  assert.deepEqual(
    deviations.map(({ move, isOwn, games }) => [move, isOwn, games.length]),
    [
      ["21-17", true, 2],
      ["11-15", false, 1],
    ],
  );
});
