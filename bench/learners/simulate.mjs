// Simulates learners on the daily exercises, with the site's own planner, storage and puzzle bank.
// A learner answers with the moves of one computer level, and does not improve. Every sixth day it
// also plays a game against its own level, which is reviewed.
// Usage, after a build of the site: node bench/learners/simulate.mjs [DAYS [LEVEL...]]
import { readFileSync } from "node:fs";
import { loadTogether } from "../../tests/web/load.mjs";

const DAY_COUNT = Number(process.argv[2] ?? 30);
const LEARNER_LEVELS = process.argv.length > 3 ? process.argv.slice(3).map(Number) : [1, 3, 6];
const DAYS_PER_GAME = 6;
const MAX_GAME_PLIES = 70;
const FIRST_DAY = new Date("2027-02-01T12:00").getTime();
const DAY_MS = 86_400_000;

let time = FIRST_DAY;
Date.now = () => time++;
globalThis.fetch = async (url) => new Response(readFileSync(`.${url}`));

const site = await loadTogether(
  [
    "features/progress/mistakes.section",
    "features/progress/plan",
    "features/puzzles/practice",
    "features/puzzles/progress.section",
    "features/puzzles/rating",
    "features/puzzles/scoring",
    "features/review/own-findings",
    "platform/activity/training.section",
    "platform/core/core",
    "platform/core/instance",
    "platform/core/rules",
    "platform/puzzles/bank",
    "platform/puzzles/dates",
    "platform/storage/records",
  ].map((path) => `web/${path}.ts`),
);
const module = await WebAssembly.compile(readFileSync("build/modules/makhos-simd.wasm"));
await site.startCoreWith(module);
const core = await site.CoreInstance.create(module);

let seed = 0;
const chooseMove = (game, level) => core.call("level_move", [game, level, ++seed]);
const addMove = (game, move) => ({ ...game, moves: [...game.moves, move] });

function playGame(rules, level) {
  const { start } = core.call("rule_sets", []).find(({ name }) => name === rules);
  let game = { id: `${seed}`, rules, start, side: "black", time: Date.now(), moves: [] };
  while (!site.replay(game).result && game.moves.length < MAX_GAME_PLIES) {
    game = addMove(game, chooseMove(game, level));
  }
  const judgments = [];
  const summary = core.call("review_game", [game, "quick", ""], (judgment) => {
    judgments[judgment.ply - 1] = judgment;
  });
  site.storeOwnFindings(game, { ...summary, judgments });
}

// Each of these returns the item's name, and whether it was right at the first try.
function tryPuzzle(puzzle, level) {
  let answer = "right";
  for (let ply = 0; answer === "right"; ply += 2) {
    const game = { rules: puzzle.rules, start: puzzle.fen, moves: puzzle.solution.slice(0, ply) };
    answer = site.judgeMove(puzzle, ply, chooseMove(game, level));
  }
  if (answer === "wrong") site.scoreMistake(puzzle);
  site.scoreSolved(puzzle);
  return [puzzle.name, answer === "solved"];
}

function tryMistake({ rules, fen, played, best, position }, level) {
  const game = { rules, start: fen, moves: [] };
  // The page marks the move that was played, so the learner looks for another.
  const moves = Array.from({ length: 4 }, () => chooseMove(game, level));
  const attempt = addMove(game, moves.find((move) => move !== played) ?? played);
  return [position, core.call("review_retry", [attempt, played, best]).solved];
}

function tryEnding(rules, { goal, stage }, level) {
  let game = { rules, start: core.call("ending_draw", [rules, goal, stage, ++seed]), moves: [] };
  for (;;) {
    const { state, move } = core.call("ending_get_status", [game, goal]);
    if (state !== "open") return [`${goal} ${game.start}`, state === "reached"];
    game = addMove(game, game.moves.length % 2 ? move : chooseMove(game, level));
  }
}

async function tryTask(bank, task, level) {
  if (task.kind === "mistake") return tryMistake(task.mistake, level);
  if (task.kind === "ending") return tryEnding(bank.rules, task, level);
  const progress = site.getProgress(bank.rules);
  return tryPuzzle(await site.chooseTrainingPuzzle(bank, progress, `${++seed}`, task.daily), level);
}

async function simulate(bank, level) {
  const { rules } = bank;
  site.records.erase();
  const answers = [];
  for (let day = 0; day < DAY_COUNT; day++) {
    time = FIRST_DAY + day * DAY_MS;
    for (let index = 0; index < site.DAILY_EXERCISE_COUNT; index++) {
      const [task] = site.listTasksLeft(rules, site.today());
      const [item, right] = await tryTask(bank, task, level);
      site.logTraining({ rules, kind: task.kind, item, score: Number(right) });
      answers.push({ day, kind: task.kind, item, right });
    }
    if (day % DAYS_PER_GAME === 0) playGame(rules, level);
  }
  return answers;
}

function printShare(name, answers) {
  const percent = (100 * answers.filter(({ right }) => right).length) / answers.length;
  if (answers.length > 0) console.log(`${name}\t${answers.length}\t${percent.toFixed(0)}\t% right`);
}

for (const rules of ["american", "thai"]) {
  for (const name of ["network", "endgames-3", "endgames-4"]) {
    core.call("load_data", [rules, name, readFileSync(`data/${rules}/${name}.bin`)]);
  }
  const bank = await site.openBank(rules);
  const firstDays = [];
  for (let learner = 0; learner < 50; learner++) {
    site.records.erase();
    for (let index = 0; index < site.DAILY_EXERCISE_COUNT; index++) {
      firstDays.push({ right: (await tryTask(bank, { kind: "puzzle" }, 1))[1] });
    }
  }
  printShare(`${rules} level 1, first day of 50 learners`, firstDays);
  for (const level of LEARNER_LEVELS) {
    const name = `${rules} level ${level}`;
    const answers = await simulate(bank, level);
    const listKind = (kind) => answers.filter((answer) => answer.kind === kind);
    printShare(name, answers);
    for (const kind of ["puzzle", "mistake", "ending"])
      printShare(`${name}, ${kind}`, listKind(kind));
    const puzzles = listKind("puzzle").map(({ item }) => item);
    console.log(
      `${name}, repeats\t${puzzles.length}\t${puzzles.length - new Set(puzzles).size}\tpuzzles`,
    );
    console.log(
      `${name}, final target\t1\t${site.getTargetRating(site.getProgress(rules))}\trating`,
    );
  }
}
