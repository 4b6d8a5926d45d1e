// Proves every lesson and every diagram of the guide with the rules and the engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scoredMoves, site, tableVerdict } from "./site.mjs";

const { COURSES, DIAGRAMS, explainRoute, isSolved, judgeExercise, judgeMove } = site;
const { legalMoves, replay, findHintMove } = site;

const MAN = 100;
const PROVED = 9000;
const CLEAR_MARGIN = 50;
const TIPS = ["center", "support", "trade", "backRow", "bait"];

const after = (game, move) => ({ ...game, moves: [...game.moves, move] });
const movesIn = (game) => legalMoves(game.rules, replay(game).fen);

function checkOutcome(rules, { fen, line, outcome }) {
  const { played, result, reason } = replay({ rules, start: fen, moves: line.split(" ") });
  const by = (side) => played.filter((move) => move.side === side);
  const victims = (side) => by(side).flatMap((move) => move.victims).length;
  assert.equal(played[0].side, "black");
  assert.equal(played.map(({ move }) => move).join(" "), line);
  assert.deepEqual(outcome, {
    taken: victims("black"),
    given: victims("red"),
    ...(by("black").some((move) => move.crowns) && { crowns: true }),
    ...(result && { ends: [result, reason] }),
  });
}

function* turnsAlong(rules, { fen, line }) {
  const moves = line.split(" ");
  for (const [ply, move] of moves.entries()) {
    const game = { rules, start: fen, moves: moves.slice(0, ply) };
    const reached = replay(after(game, move)).fen;
    const others = movesIn(game).filter((other) => other.fen !== reached);
    yield { game, move, others: others.map((other) => other.move), isBlacks: ply % 2 === 0 };
  }
}

/** Black's moves are the only good ones, and Red has nothing clearly better than its replies. */
function checkBestPlay(rules, scene) {
  for (const { game, move, others, isBlacks } of turnsAlong(rules, scene)) {
    if (others.length === 0) continue;
    const lines = scoredMoves(game);
    const rival = lines.find((line) => others.includes(line.move));
    const { score } = lines.find((line) => !others.includes(line.move));
    const told = `after "${game.moves}": ${move} scores ${score}, ${rival.move} ${rival.score}`;
    if (isBlacks) assert.ok(rival.score < Math.min(score - CLEAR_MARGIN, MAN), told);
    else assert.ok(rival.score < Math.max(score + CLEAR_MARGIN, -PROVED), told);
  }
}

async function checkRefuted(exercise, game, move) {
  const { kind, why } = await judgeExercise(exercise, after(game, move));
  assert.equal(kind, "refuted", move);
  assert.equal(why.line[0], move);
  assert.ok(replay({ ...game, moves: [...game.moves, ...why.line] }).played.length > 1, move);
  assert.ok(site.whyText(why, "black"));
}

async function checkLine(rules, exercise) {
  checkOutcome(rules, exercise);
  checkBestPlay(rules, exercise);
  for (const { game, move, others, isBlacks } of turnsAlong(rules, exercise)) {
    if (!isBlacks) continue;
    assert.equal(isSolved(exercise, game), false);
    assert.equal((await judgeExercise(exercise, after(game, move))).kind, "accepted");
    const solution = { ...exercise, rules, alternatives: [], solution: exercise.line.split(" ") };
    for (const other of others)
      assert.equal(judgeMove(solution, game.moves.length, other), "wrong");
    // A refutation costs two searches, so one stands for the rest.
    if (others[0] && game.moves.length === 0) await checkRefuted(exercise, game, others[0]);
  }
}

async function checkHold(rules, exercise) {
  let game = { rules, start: exercise.fen, moves: [] };
  assert.equal(tableVerdict(game), "draw");
  await checkRefuted(exercise, game, scoredMoves(game).find(({ score }) => score < -PROVED).move);
  while (!isSolved(exercise, game)) {
    game = after(game, await findHintMove(exercise, game));
    const { kind, reply } = await judgeExercise(exercise, game);
    assert.equal(kind, "accepted", `${game.moves}`);
    if (reply) game = after(game, reply);
  }
  assert.notEqual(replay(game).result, "red");
}

async function checkEnding(rules, exercise) {
  if (exercise.until === "draw") return checkHold(rules, exercise);
  let game = { rules, start: exercise.fen, moves: [] };
  assert.equal(tableVerdict(game), "win");
  const lines = scoredMoves(game);
  const slowest = lines.findLast(({ score }) => score > PROVED);
  const wrong = lines.find(({ score }) => score < PROVED);
  assert.equal((await judgeExercise(exercise, after(game, slowest.move))).kind, "accepted");
  if (wrong) await checkRefuted(exercise, game, wrong.move);
  while (!isSolved(exercise, game)) {
    game = after(game, await findHintMove(exercise, game));
    const { kind, reply } = await judgeExercise(exercise, game);
    assert.equal(kind, "accepted", `${game.moves}`);
    if (reply) game = after(game, reply);
  }
  assert.ok(replay(game).result === "black" || exercise.until === "capture");
}

async function checkFree(rules, exercise) {
  const game = { rules, start: exercise.fen, moves: [] };
  const avoid = exercise.avoid?.split(" ") ?? [];
  const accepted = movesIn(game).filter(({ move }) => !avoid.includes(move));
  assert.ok(accepted.length > 1);
  assert.ok(!avoid.includes(await findHintMove(exercise, game)));
  if (avoid.length > 0) {
    const losing = scoredMoves(game).filter(({ score }) => score < -MAN + CLEAR_MARGIN / 2);
    assert.deepEqual(losing.map(({ move }) => move).sort(), avoid);
  }
  if (avoid[0]) await checkRefuted(exercise, game, avoid[0]);
  for (const { move } of accepted) {
    assert.equal((await judgeExercise(exercise, after(game, move))).kind, "accepted");
    assert.ok(isSolved(exercise, after(game, move)));
  }
}

function checkAsides(rules, { fen, line, opening, instead, leaves }) {
  if (instead) checkOutcome(rules, { fen, ...instead });
  if (opening) {
    const start = DIAGRAMS[rules].start ?? DIAGRAMS[rules].thaiStart;
    assert.equal(replay({ rules, start: start.fen, moves: opening.split(" ") }).fen, fen);
  }
  if (leaves) assert.equal(tableVerdict({ rules, start: fen, moves: line.split(" ") }), "loss");
}

const CHECKS = { free: checkFree, line: checkLine, ending: checkEnding };

for (const rules of Object.keys(COURSES)) {
  for (const { id, exercises } of site.lessonsFor(rules)) {
    for (const [index, exercise] of exercises.entries()) {
      test(`lesson ${id}, exercise ${index + 1}`, async () => {
        assert.match(exercise.fen, /^B:/);
        const [route, code] = exercise.refused ?? [];
        if (route) assert.equal(explainRoute(rules, exercise.fen, route)?.code, code);
        checkAsides(rules, exercise);
        await CHECKS[exercise.kind](rules, exercise);
      });
    }
  }
}

for (const [rules, scenes] of Object.entries(DIAGRAMS)) {
  for (const [name, scene] of Object.entries(scenes)) {
    test(`diagram ${name}`, () => {
      checkOutcome(rules, scene);
      if (TIPS.includes(name)) checkBestPlay(rules, scene);
    });
  }
}

test("each lesson has its own id, and words for each of its exercises", () => {
  const sizes = (lessons) => lessons.map(([id, { exercises }]) => `${id} ${exercises.length}`);
  const lessons = Object.keys(COURSES).flatMap(site.lessonsFor);
  const told = Object.entries(site.course().lessons);
  assert.deepEqual(sizes(lessons.map((lesson) => [lesson.id, lesson])), sizes(told));
});

test("a refusal names the nearest loss, and not the king that comes of it", async () => {
  const exercise = site.findLesson("choose-capture").lesson.exercises[1];
  const game = { rules: "american", start: exercise.fen, moves: ["13x22x31"] };
  const { why } = await judgeExercise(exercise, game);
  assert.equal(
    site.whyText(why, "black"),
    "Red takes 2 pieces straight back. Another capture keeps its gain.",
  );
});

test("an ending is not won by going round in circles", async () => {
  const [exercise] = site.findLesson("two-kings").lesson.exercises;
  const moves = "14-18 1-5 18-14 5-1 14-18 1-5 18-14".split(" ");
  const game = { rules: "american", start: "B:WK1:BK14,K15", moves };
  assert.deepEqual(await judgeExercise(exercise, game), { kind: "drawn", by: "repetition" });
});

test("an ending is not won once the count would run out first", async () => {
  const [exercise] = site.findLesson("two-kings").lesson.exercises;
  const tour = (squares, ply) =>
    `${squares[ply % squares.length]}-${squares[(ply + 1) % squares.length]}`;
  const round = [32, 27, 31, 26, 30, 25, 21, 17, 22, 18, 23, 19, 15, 11, 8, 12, 16, 20, 24, 28];
  const moves = Array.from({ length: 38 }, (_, turn) => [tour(round, turn), tour([1, 5], turn)]);
  const game = { rules: "american", start: "B:WK1:BK29,K32", moves: moves.flat().slice(0, -1) };
  assert.deepEqual(await judgeExercise(exercise, game), { kind: "drawn", by: "no-progress" });
});

test("reasons count the pieces in their line, in both languages", () => {
  const why = { code: "loses-pieces", squares: [15, 22], line: ["19-15", "11x18x25", "30x21"] };
  const king = { code: "allows-king", squares: [30], line: ["19-15", "26-30"] };
  site.prerenderIn("th");
  assert.equal(site.whyText(why, "red"), "ตานี้เสีย 2 ตัว แต่กินคืนได้แค่ 1 ตัว");
  site.prerenderIn("en");
  assert.equal(site.whyText(why, "red"), "This loses 2 pieces for 1.");
  assert.equal(site.whyText(king, "red"), "This lets Black get a king.");
});
