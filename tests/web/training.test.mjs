// What today's training asks, and what the progress page may claim.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadTogether } from "./load.mjs";

const site = await loadTogether(
  [
    "features/progress/plan",
    "features/progress/mistakes.section",
    "pages/progress/findings",
    "platform/activity/training.section",
    "platform/puzzles/dates",
    "platform/seed",
    "platform/storage/merge",
    "platform/storage/records",
  ].map((path) => `web/${path}.ts`),
);
const { addDays, dayNumber, findHabits, findTrend, getDueDate, planTasks, seededRandom } = site;

const DAY = "2027-01-10";
const getNoon = (date) => new Date(`${date}T12:00`).getTime();
const mistakes = ["a", "b", "c", "d", "e"].map((position) => ({ position, time: 0 }));
const entry = (kind, item, score, date = DAY) => ({ kind, item, score, date, time: getNoon(date) });
const plan = (mistakes, log, targetRating, date = DAY) =>
  planTasks({ mistakes, log, date, targetRating })
    .map((task) => task.mistake?.position ?? task.goal ?? task.daily ?? task.kind)
    .join(" ");

function answerInTurn(scores) {
  const log = [];
  const gaps = [];
  let date = DAY;
  for (const score of scores) {
    log.push(entry("mistake", "a", score, date));
    const due = getDueDate([mistakes[0]], log);
    gaps.push(dayNumber(due) - dayNumber(date));
    date = due;
  }
  return { log, gaps, date };
}

test("a mistake comes back later each time it is answered, and sooner after a slip", () => {
  const { log, gaps, date } = answerInTurn([1, 1, 1, 0]);
  assert.ok(gaps[0] >= 1 && gaps[0] < gaps[1] && gaps[1] < gaps[2] && gaps[3] < gaps[1], `${gaps}`);
  assert.equal(getDueDate([mistakes[0]], [...log].reverse()), date);
  assert.deepEqual(answerInTurn([0]).gaps, [1]);
});

test("a hinted answer is scheduled like a failed one", () => {
  assert.deepEqual(answerInTurn([1, 1, 0.5]).gaps, answerInTurn([1, 1, 0]).gaps);
});

test("a mistake made again is due at once, however far off it was", () => {
  const { log } = answerInTurn([1, 1]);
  const yesterday = addDays(log[1].date, 1);
  const today = addDays(yesterday, 1);
  assert.doesNotMatch(plan([mistakes[0]], log, 500, today), /^a/);
  const again = { position: "a", time: getNoon(yesterday) };
  assert.match(plan([again, mistakes[0]], log, 500, today), /^a puzzle/);
});

test("a day is six exercises, and the harder kinds wait for a higher rating", () => {
  assert.equal(plan([], [], 500), "puzzle puzzle puzzle puzzle puzzle puzzle");
  assert.equal(plan(mistakes, [], 900), "a puzzle puzzle puzzle puzzle easy");
  assert.equal(plan(mistakes, [], 1375), "a b puzzle puzzle medium win");
  const log = [entry("mistake", "a", 1), entry("puzzle", `${DAY}-hard`, 0), entry("rush", "x", 9)];
  assert.equal(plan(mistakes, log, 1375), "b puzzle puzzle win");
  for (const item of "123") log.push(entry("puzzle", item, 1));
  log.push(entry("ending", "win B:W1:B9", 1));
  assert.equal(plan(mistakes, log, 1375), "");
  assert.equal(plan(mistakes, log, 1375, addDays(DAY, 1)), "b c puzzle puzzle medium hold");
});

const BLUNDER = {
  ply: 9,
  fen: "B:W13,17,28:B2,9,20",
  played: "2-7",
  best: "2-6",
  verdict: "blunder",
  why: "unsupported",
};

test("the same blunder in three games is a habit, and one exercise", () => {
  site.records.erase();
  for (const id of ["one", "two", "three"]) {
    site.storeFindings({
      id,
      rules: "american",
      time: 5,
      accuracy: 50,
      moves: 9,
      mistakes: [BLUNDER],
    });
  }
  const all = site.listMistakes("american");
  assert.deepEqual(
    findHabits(all).map(({ kind, games }) => [kind, games]),
    [["pieces", 3]],
  );
  assert.match(plan(all, [], 1375), /^american \S+ puzzle/);
});

test("version 1 mistakes keep their games and their schedules", () => {
  site.records.erase();
  const position = `american ${BLUNDER.fen}`;
  const common = { rules: "american", time: 5, reviewed: 7 };
  const data = {
    mistakes: [
      { ...common, ...BLUNDER, id: position, game: "one" },
      { ...common, ...BLUNDER, id: "lifted by a later review", game: "one", ply: 3, reviewed: 6 },
      { ...common, ...BLUNDER, id: "american B:W1:B9", fen: "B:W1:B9", game: null, time: 4 },
    ],
    games: [{ ...common, id: "one", accuracy: 50, moves: 9 }],
  };
  site.mergeText(site.records, "mistakes", JSON.stringify({ version: 1, data }));
  const all = site.listMistakes("american");
  assert.deepEqual(
    all.map(({ id }) => id),
    ["one 9", "american B:W1:B9 9"],
  );
  assert.equal(site.listReviewedGames("american").length, 1);
  assert.equal(getDueDate([all[0]], [entry("mistake", position, 0)]), addDays(DAY, 1));
});

test("a trend needs ten games, and chance alone seldom makes one", () => {
  assert.equal(findTrend([10, 10, 10, 10, 90, 90, 90, 90, 90]), undefined);
  const rising = [60, 64, 58, 66, 62, 80, 84, 78, 86, 82];
  assert.deepEqual(findTrend(rising), { direction: "up", before: 62, after: 82, count: 5 });
  assert.equal(findTrend([...rising].reverse()).direction, "down");

  const random = seededRandom("noise");
  const noise = () => Array.from({ length: 10 }, () => 50 + 20 * random() + 20 * random());
  const claims = Array.from({ length: 1000 }, noise).filter(
    (each) => findTrend(each).direction !== "level",
  );
  assert.ok(claims.length < 70, `${claims.length} of 1000`);
});

test("a habit needs three games, however bad one game was", () => {
  const made = (why, games) => [...games].map((game) => ({ why, game }));
  const all = [
    ...made("allows-king", "aaaaabb"),
    ...made("leaves-center", "abc"),
    ...made(null, "abc"),
  ];
  all.push(...made("loses-pieces", "aab"), ...made("unsupported", "c"));
  const found = findHabits(all).map(({ kind, mistakes, games }) => [kind, mistakes.length, games]);
  assert.deepEqual(found, [
    ["pieces", 4, 3],
    ["center", 3, 3],
  ]);
});
