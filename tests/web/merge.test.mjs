// Two devices, or a device and a file, join their progress. Nothing is lost, doubled or undone.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadTogether } from "./load.mjs";

const START = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12";

/** Outside a browser, each copy of the modules keeps its sections in a memory of its own. */
const newDevice = () =>
  loadTogether(
    [
      "platform/storage/transfer",
      "platform/storage/records",
      "platform/storage/merge",
      "platform/storage/section",
      "platform/storage/games.section",
      "features/progress/play.section",
      "features/lessons/lessons.section",
      "features/progress/mistakes.section",
      "platform/activity/training.section",
      "platform/activity/work-days",
      "features/puzzles/progress.section",
      "features/puzzles/rating",
      "features/puzzles/practice",
      "features/puzzles/scoring",
    ].map((path) => `web/${path}.ts`),
  );
const devices = await Promise.all([newDevice(), newDevice(), newDevice()]);

function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

const puzzleNamed = (name) => ({ name, rules: "american", rating: 900, themes: ["fork"] });

/** Few ids and few times, so that the devices often touch the same thing at the same instant. */
function doSomething(device, below) {
  const game = device.currentGame("american");
  const puzzle = puzzleNamed(`fork-easy-${below(4)}`);
  const later = (change) => device.saveCurrentGame({ ...game, ...change, time: game.time + 1 });
  const open = game && !game.result;
  const unplayed = { rules: "american", start: START, mode: "computer", side: "black", level: 1 };
  const reviewed = { id: `game-${below(2)}`, rules: "american", time: 5, accuracy: below(100) };
  const texts = { fen: START, played: "a", best: "b", verdict: "mistake", why: null };
  const entry = { rules: "american", item: `${below(2)}`, score: below(3) };
  const fresh = { id: `${below(1e9)}`, moves: [], result: null, reason: null, time: Date.now() };
  [
    () => device.saveCurrentGame({ ...unplayed, ...fresh }),
    () => open && later({ moves: [...game.moves, `${below(9)}`] }),
    () => open && later({ moves: [...game.moves, `${below(9)}`] }),
    () => open && later({ moves: game.moves.slice(0, -1), assisted: true }),
    () => open && later({ result: ["black", "red", "draw"][below(3)], reason: "agreement" }),
    () => device.finishLesson("thai", `lesson-${below(5)}`),
    () => device.scoreMistake(puzzle),
    () => device.scoreShown(puzzle),
    () => device.scoreSolved(puzzle),
    () => device.recordWorkDay(),
    () => device.storeFindings({ ...reviewed, moves: 9, mistakes: [{ ply: below(3), ...texts }] }),
    () => device.logTraining({ ...entry, kind: ["mistake", "rush"][below(2)] }),
  ][below(12)]();
}

/** Numbers that a merge may only raise, by what they count. */
function earned(device) {
  const { attempts, results } = device.getProgress("american");
  const games = device.mergeGames(device.gamesUnderWay(), device.pastGames());
  const worth = ({ result, assisted, time }) =>
    result ? 1e15 * { red: 1, draw: 3, black: 5 }[result] + (assisted ? 0 : 1e15) : time;
  const states = ["open", "shown", "solved"];
  const lessons = [0, 1, 2, 3, 4].filter((each) => device.isFinished("thai", `lesson-${each}`));
  return new Map([
    ...games
      .filter((game) => game.result || game.moves.length > 0)
      .map((game) => [game.id, worth(game)]),
    ...Object.entries(attempts).map(([name, { state }]) => [name, states.indexOf(state)]),
    ...[...Object.keys(device.getWorkDays()), ...lessons].map((name) => [name, 1]),
    ...Object.keys(results).map((name) => [`rated ${name}`, 1]),
    ...device.listEntries("american").map(({ id }) => [id, 1]),
    ...device.listReviewedGames("american").map(({ id, reviewed }) => [id, reviewed]),
    ["rush", device.getBestRush("american")],
  ]);
}

function assertNotBehind(device, before) {
  const after = earned(device);
  // An unfinished game may have been taken back to its start since, which is no loss.
  const { play } = JSON.parse(device.exportProgress()).sections;
  for (const game of play?.data ?? []) if (!after.has(game.id)) after.set(game.id, game.time);
  for (const [name, value] of before) assert.ok(after.get(name) >= value, `${name} went back`);
}

function importFile(device, text) {
  const file = device.readProgressFile(text);
  assert.equal(typeof file, "object", `${file}`);
  device.importProgress(file);
}

function getSharedData(device) {
  const shared = [...device.sections.values()].filter(({ format }) => format.shared);
  return device.canonicalJson(shared.map((section) => section.get()));
}

test("a merge never goes backward or swaps the board, and every order ends the same", (t) => {
  let clock = 0;
  t.mock.method(Date, "now", () => clock);
  for (let seed = 1; seed <= 30; seed++) {
    const below = seeded(seed);
    const files = [];
    for (const device of devices) device.records.erase();
    for (let step = 0; step < 100; step++) {
      // The devices' clocks disagree, and go back as well as forward.
      clock = 1000 + below(20);
      const device = devices[below(3)];
      const choice = below(8);
      if (choice === 0) files.push({ text: device.exportProgress(), had: earned(device) });
      else if (choice > 1 || files.length === 0) doSomething(device, below);
      else {
        const file = files[below(files.length)];
        const [before, board] = [earned(device), device.currentGame("american")];
        importFile(device, file.text);
        assertNotBehind(device, before);
        assertNotBehind(device, file.had);
        if (board) assert.equal(device.currentGame("american").id, board.id);
        const once = device.exportProgress().replace(/"exported":"[^"]*"/, "");
        importFile(device, file.text);
        assert.equal(device.exportProgress().replace(/"exported":"[^"]*"/, ""), once);
      }
    }
    const offline = devices.map((device) => device.exportProgress());
    for (const [index, device] of devices.entries()) {
      for (const next of [2, 1]) {
        importFile(device, offline[(index + next) % 3]);
      }
    }
    assert.equal(getSharedData(devices[0]), getSharedData(devices[1]), `seed ${seed}`);
    assert.equal(getSharedData(devices[0]), getSharedData(devices[2]), `seed ${seed}`);
  }
});

function openReleasedBrowser(device) {
  device.records.erase();
  const stored = JSON.parse(readFileSync("tests/fixtures/browser-1.json", "utf8"));
  for (const [key, text] of Object.entries(stored))
    device.mergeText(device.records, key.split(":")[1], text);
}

test("the first release's mid-game file cannot undo the win that followed it", () => {
  const [device] = devices;
  const midGame = readFileSync("tests/fixtures/mid-game-1.json", "utf8");
  openReleasedBrowser(device);
  const [won] = device.pastGames();
  const board = device.currentGame("american");
  importFile(device, midGame);
  assert.deepEqual(device.currentGame("american"), board);
  assert.deepEqual(device.mergeGames(device.gamesUnderWay(), device.pastGames()), [board, won]);

  device.records.erase();
  device.storePastGame(won);
  importFile(device, midGame);
  assert.deepEqual(device.currentGame("american"), won);
});

test("a puzzle solved on two devices moves the rating once", () => {
  const [one, other] = devices;
  for (const device of [one, other]) {
    openReleasedBrowser(device);
    assert.equal(device.ratingOf(device.getProgress("american")), 800);
    device.scoreSolved(puzzleNamed("fork-easy-1"));
  }
  const alone = one.ratingOf(one.getProgress("american"));
  assert.ok(alone > 800);
  importFile(one, other.exportProgress());
  assert.equal(one.ratingOf(one.getProgress("american")), alone);
});

test("saving a game writes one record, whatever is stored already", (t) => {
  const [device] = devices;
  openReleasedBrowser(device);
  const [won] = device.pastGames();
  for (let index = 0; index < 1000; index++) device.savePastGame({ ...won, id: `game-${index}` });
  const write = t.mock.method(device.records, "write");
  device.savePastGame({ ...won, id: "last" });
  const expected = JSON.stringify({ version: 1, data: [{ ...won, id: "last" }] });
  assert.deepEqual(
    write.mock.calls.map((call) => call.arguments),
    [["games/last", expected]],
  );
});

test("a later release's section survives an import and an export, without its tokens", () => {
  const [device] = devices;
  device.records.erase();
  const medals = { version: 1, data: [{ id: "gold", token: "secret-of-a-later-release" }] };
  const file = { format: "makhos-progress", version: 1, sections: { medals } };
  importFile(device, JSON.stringify(file));
  const exported = JSON.parse(device.exportProgress()).sections.medals;
  assert.deepEqual(JSON.parse(exported).data, [{ id: "gold", token: "" }]);
});
