// The streak's and practice's arithmetic, which need no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./load.mjs";

const { computeStreak, computeLongestStreak } = await load("web/platform/activity/streak.ts");
const { rankFiles, pickPuzzle, listWeakThemes } = await load("web/features/puzzles/practice.ts");
const { getPlacementRating, getTargetRating, ratingHistory, ratingOf, scoreAttempt } = await load(
  "web/features/puzzles/rating.ts",
);

/** From a local time with its zone, such as "03T20:00+07", in January 2027. */
function at(text) {
  return { time: Date.parse(`2027-01-${text}:00`), zone: 60 * Number(text.slice(-3)) };
}

function makeDays(...solves) {
  return Object.fromEntries(solves.map((text) => [`2027-01-${text.slice(0, 2)}`, at(text)]));
}

test("one missed day a week is forgiven, and a second is not", () => {
  const days = makeDays("01T04:01+07", "02T23:59+07", "03T12:00+07");
  assert.equal(computeStreak(days, at("03T13:00+07")), 3);
  assert.equal(computeStreak(days, at("05T23:59+07")), 3);
  assert.equal(computeStreak(days, at("06T09:00+07")), 0);
  const rested = { ...days, ...makeDays("05T09:00+07", "06T09:00+07") };
  assert.equal(computeStreak(rested, at("07T10:00+07")), 5);
  assert.equal(computeStreak(rested, at("08T10:00+07")), 0);
  const week = {
    ...rested,
    ...makeDays(...["07", "08", "09", "10"].map((day) => `${day}T09:00+07`)),
  };
  assert.equal(computeStreak(week, at("12T10:00+07")), 9);
  assert.equal(computeLongestStreak({ ...days, ...makeDays("09T09:00+07") }), 3);
  assert.equal(computeStreak({}, at("05T10:00+07")), 0);
});

// The rest day of the week is used on the 2nd.
const RESTED = ["01T09:00", "03T09:00"];
const inZone = (zone) => RESTED.map((text) => text + zone);

test("midnight does not end a streak, and work just after it continues one", () => {
  assert.equal(computeStreak(makeDays(...inZone("+07")), at("05T00:05+07")), 2);
  assert.equal(computeStreak(makeDays(...inZone("+07")), at("05T03:00+07")), 0);
  assert.equal(computeStreak(makeDays(...inZone("+07"), "05T00:10+07"), at("06T20:00+07")), 3);
});

test("a day lost in flying east is forgiven, and only that one", () => {
  assert.equal(computeStreak(makeDays(...inZone("-08")), at("05T22:00+07")), 2);
  assert.equal(computeStreak(makeDays(...inZone("-08")), at("06T22:00+07")), 0);
});

test("flying west into yesterday keeps the streak", () => {
  assert.equal(computeStreak(makeDays("01T09:00+07", "02T01:00+07"), at("01T20:00-08")), 2);
});

test("summer time breaks nothing, and forgives nothing", () => {
  assert.equal(computeStreak(makeDays("01T12:00+01", "02T23:30+02"), at("03T12:00+02")), 2);
  assert.equal(computeStreak(makeDays(...inZone("+01")), at("05T12:00+02")), 0);
});

test("a wrong clock, once put right, has cost nothing", () => {
  const days = makeDays("10T09:00+07", "11T09:00+07");
  assert.equal(computeStreak(days, at("01T09:00+07")), 2);
  const withStrays = { ...days, ...makeDays("01T09:00+07", "25T09:00+07", "12T09:00+07") };
  assert.equal(computeStreak(withStrays, at("12T10:00+07")), 3);
});

const CLEAN = { state: "solved", mistakes: 0, hints: 0 };

test("the rating moves by the surprise, and less once it has settled", () => {
  const after = (rating, attempt, rated = 20) => {
    const results = { one: { time: 1, rating, score: scoreAttempt({ ...CLEAN, ...attempt }) } };
    return ratingHistory({ skill: 5, rated, results });
  };
  assert.deepEqual(after(1100, {}), [1100, 1116]);
  assert.deepEqual(after(1100, {}, 0), [1100, 1160]);
  assert.deepEqual(after(1500, {}), [1100, 1129]);
  assert.deepEqual(after(1100, { mistakes: 1 }), [1100, 1100]);
  assert.deepEqual(after(1100, { hints: 9 }), [1100, 1084]);
  assert.deepEqual(after(1100, { state: "shown" }), [1100, 1084]);
  assert.equal(ratingOf({ skill: 1, rated: 0 }), 800);
});

test("practice picks new puzzles near the rating, and never runs out", () => {
  const practice = ["easy", "medium", "hard"].map((tier) => ({ theme: "fork", tier, count: 1 }));
  const index = { ratings: { easy: 800, medium: 1025, hard: 1250 }, practice };
  const tiers = (target, attempts) =>
    rankFiles(index, { attempts }, { theme: "fork", target }).map(({ tier }) => tier);
  assert.deepEqual(tiers(800, {}), ["easy", "medium", "hard"]);
  assert.deepEqual(tiers(1300, {}), ["hard", "medium", "easy"]);
  assert.deepEqual(tiers(1300, { "fork-hard-1": CLEAN }), ["medium", "easy", "hard"]);

  const puzzles = [950, 1100].map((rating) => ({ name: `at-${rating}`, rating }));
  const pick = (attempts, last) => pickPuzzle(puzzles, { attempts }, { last, target: 1100 }).name;
  assert.equal(pick({}), "at-1100");
  assert.equal(pick({ "at-1100": CLEAN }), "at-950");
  assert.equal(pick({ "at-950": CLEAN, "at-1100": CLEAN }, "at-1100"), "at-950");
});

test("a theme is weak only after five tries, and then comes first", () => {
  const tried = (theme, count, attempt) =>
    Array.from({ length: count }, (_, index) => [`${theme}-easy-${index}`, attempt]);
  const shown = { ...CLEAN, state: "shown" };
  const all = [...tried("fork", 5, shown), ...tried("trap", 4, shown), ...tried("block", 9, CLEAN)];
  const progress = { skill: 1, attempts: Object.fromEntries(all) };
  assert.deepEqual(listWeakThemes(progress), [{ theme: "fork", tries: 5, clean: 0 }]);

  const practice = ["trap", "fork", "block"].map((theme) => ({ theme, tier: "easy", count: 50 }));
  const index = { ratings: { easy: 800 }, practice };
  assert.equal(rankFiles(index, progress, { favored: ["fork"] })[0].theme, "fork");
});

test("the target rating starts among the one-move puzzles, and settles near four in five", () => {
  const progress = { skill: 1, rated: 0, results: {} };
  assert.ok(getTargetRating(progress) < 575);
  // This solver gets every puzzle below 1000 right, and none above.
  const scores = Array.from({ length: 200 }, (_, time) => {
    const rating = getTargetRating(progress);
    progress.results[`puzzle-${time}`] = { time, rating, score: Number(rating < 1000) };
    return Number(rating < 1000);
  });
  const share = scores.filter(Boolean).length / scores.length;
  assert.ok(share > 0.8 && share < 0.9, `${share}`);
  assert.equal(getTargetRating({ ...progress, placement: { time: 500, rating: 1300 } }), 1300);
  assert.deepEqual(
    [true, false].map((solved) => getPlacementRating(Array(5).fill(solved))),
    [1425, 400],
  );
});
