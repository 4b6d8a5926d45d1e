// Classes over HTTP: on one server with SQLite, and on two with PostgreSQL. Marks, pairing and the
// checks of each kind of item are tested in tests/unit/class/.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import {
  assignItems,
  CLASSES,
  createClass,
  readClass,
  sendAction,
  sendAttempt,
  signInPupils,
} from "./support/classes.mjs";
import { act, call, follow, get, move, newToken, ok, post, rejected } from "./support/client.mjs";
import { advanceTime } from "./support/clock.mjs";
import { api, assertExercised } from "./support/contract.mjs";
import { BLITZ, newPlayer, read, remove, send } from "./support/players.mjs";
import { DATABASES, MAKHOS, run, sql, startMakhos, waitUntil } from "./support/processes.mjs";

const START = "B:W21-32:B1-12";
const PROBLEM = { fen: START, solution: ["11-15", "22-18", "15x22"] };
const DATE = "2027-02-01";

const signIn = (site, code) => post(site, "/api/v1/sign-in", { code });

function dumpDatabase(db) {
  const { status, stdout } = db.startsWith("postgres")
    ? run("pg_dump", db)
    : run("sqlite3", db, ".dump");
  assert.equal(status, 0);
  return stdout;
}

for (const [name, newDatabase] of Object.entries(DATABASES)) {
  describe(name, () => {
    let db;
    let east;
    let west;
    before(async () => {
      db = await newDatabase();
      east = await startMakhos(db);
      west = name === "SQLite" ? east : await startMakhos(db);
    });
    after(() => Promise.all([east.stop(), west.stop()]));

    const perform = (member, action, key) => ok(sendAction(east, member, action, key));
    const isSolved = async (member, attempt) =>
      (await ok(sendAttempt(west, member, attempt))).solved;

    test("a card signs in until it is replaced, and a repeated request changes nothing", async () => {
      const body = {
        title: "Club",
        pupils: [{ name: " น้ำ " }, { name: "Ben" }],
        token: newToken(),
      };
      const teacher = await ok(post(east, CLASSES, body), 201);
      assert.deepEqual(await ok(post(west, CLASSES, body), 201), teacher);
      const { pupils } = await readClass(west, teacher);
      assert.deepEqual(
        pupils.map((each) => each.name),
        ["น้ำ", "Ben"],
      );

      const issue = { type: "issue-code", pupil: pupils[0].id };
      const first = await perform(teacher, issue, "first");
      assert.deepEqual(await perform(teacher, issue, "first"), first);
      const device = await ok(signIn(west, first.code));
      assert.equal(device.id, pupils[0].id);
      await ok(signIn(east, first.code.toLowerCase().replace("-", " ")));
      const second = await perform(teacher, issue);
      await rejected(signIn(west, first.code), 404, "bad-code");
      await ok(signIn(west, second.code));
      assert.doesNotMatch(JSON.stringify(await read(west, `/players/${device.id}`)), /น้ำ/);
      await read(west, "/me", device);
      await perform(teacher, { ...issue, signOut: true });
      await rejected(get(west, "/api/v1/me", device), 401, "bad-token");

      const pupilsWithBlank = [{ name: "Cy" }, { name: " " }];
      const addition = sendAction(east, teacher, { type: "add-pupils", pupils: pupilsWithBlank });
      assert.match(await rejected(addition, 422, "bad-label"), /2/);
      const crowd = Array.from({ length: 249 }, (_, index) => ({ name: `P${index}` }));
      await rejected(
        sendAction(east, teacher, { type: "add-pupils", pupils: crowd }),
        409,
        "class-full",
      );
      assert.equal((await readClass(west, teacher)).pupils.length, 2);
    });

    test("attempts are replayed, counted once, and summed in the report", async () => {
      const teacher = await createClass(east, ["Ann", "Ben", "Cy"]);
      const [ann, ben, cy] = await signInPupils(west, teacher);
      const daily = JSON.parse(
        run(MAKHOS, "puzzle", "--json", "--date", DATE).stdout.split("\n")[0],
      );
      const requested = [
        { puzzle: daily.id },
        PROBLEM,
        { lesson: "capture" },
        { theme: "fork", count: 5 },
      ];
      const { id: assignment, items } = await assignItems(east, teacher, requested);
      assert.equal(items.length, 8);

      const attempt = { id: "same", assignment, moves: daily.solution };
      const replies = await Promise.all(
        [east, west, east].map((site) => ok(sendAttempt(site, ann, attempt))),
      );
      assert.deepEqual(replies, Array(3).fill({ solved: true }));
      assert.equal(await isSolved(ben, { ...attempt, moves: daily.solution.slice(0, 1) }), false);
      await rejected(sendAttempt(west, ben, { assignment, moves: ["1-32"] }), 422, "illegal-move");
      await rejected(sendAttempt(west, ben, { assignment, item: 8 }), 404, "no-item");
      await rejected(sendAttempt(west, ben, { assignment, solved: true }), 400, "bad-request");
      for (const [pupil, wrong] of [
        [ann, "9-13"],
        [ann, "9-13"],
        [ben, "9-13"],
        [ben, "12-16"],
      ]) {
        assert.equal(await isSolved(pupil, { assignment, item: 1, moves: [wrong] }), false);
      }
      assert.equal(await isSolved(ann, { assignment, item: 1, moves: PROBLEM.solution }), true);
      assert.equal(await isSolved(ben, { assignment, item: 1, shown: true }), false);
      await isSolved(ben, { assignment, item: 1, moves: PROBLEM.solution });
      const course = JSON.parse(readFileSync("data/american/lessons.json", "utf8"));
      const { exercises } = course
        .flatMap((chapter) => chapter.lessons)
        .find(({ id }) => id === "capture");
      const lines = exercises.map(({ line }) => line.split(" "));
      assert.equal(await isSolved(ben, { assignment, item: 2, lines: lines.slice(1) }), false);
      assert.equal(await isSolved(ann, { assignment, item: 2, lines }), true);
      for (let item = 3; item < 8; item++)
        await isSolved(ann, { assignment, item, moves: items[item].solution });

      const report = await readClass(east, teacher, "/report");
      assert.deepEqual(
        report.pupils.map(({ marks, attempts, solved, shown }) => [
          marks[0],
          attempts,
          solved,
          shown,
        ]),
        [
          ["chcccccc", 10, 8, 0],
          ["wsw-----", 6, 0, 1],
          ["--------", 0, 0, 0],
        ],
      );
      assert.equal(report.pupils[0].themes.find(({ theme }) => theme === "fork").percent, 100);
      assert.deepEqual(
        report.pupils[1].themes.map(({ percent }) => percent),
        [null],
      );
      const { wrongMoves } = await readClass(east, teacher, `/assignments/${assignment}`);
      assert.deepEqual(wrongMoves, [{ item: 1, fen: items[1].fen, move: "9-13", count: 2 }]);
      assert.equal((await readClass(east, teacher, `/pupils/${ben.pupil}`)).attempts.length, 6);
      const edit = { type: "edit-assignment", assignment, items: [PROBLEM] };
      await rejected(sendAction(east, teacher, edit), 409, "assignment-started");

      const adaptive = await assignItems(east, teacher, [{ ownLevel: 2 }], {
        pupils: [ann.pupil, ben.pupil],
      });
      const readOwn = async (pupil) =>
        (await readClass(west, pupil)).assignments.find(({ id }) => id === adaptive.id);
      const [{ band }, weaker] = [await readOwn(ann), await readOwn(ben)];
      const { variants } = adaptive.items[0];
      assert.ok(variants[band].rating > variants[weaker.band].rating);
      assert.equal(
        await isSolved(ann, { assignment: adaptive.id, moves: variants[band].solution }),
        true,
      );
      assert.equal(await readOwn(cy), undefined);
      await rejected(sendAttempt(west, cy, { assignment: adaptive.id }), 404, "no-assignment");
    });

    test("a question's answers stay hidden until they are revealed, and a race ends on time", async () => {
      const teacher = await createClass(east, ["Ann", "Ben", "Cy"]);
      const pupils = await signInPupils(west, teacher);
      const stream = await follow(west, `${CLASSES}/${teacher.id}/events`, "ClassLive", pupils[0]);
      const { id: assignment } = await perform(teacher, {
        type: "ask",
        fen: START,
        answer: "11-15",
      });
      for (const [index, answer] of [
        [0, "9-13"],
        [0, "11-15"],
        [1, "11-15"],
        [2, "9-14"],
      ]) {
        assert.equal(await isSolved(pupils[index], { assignment, moves: [answer] }), false);
      }
      const { activity: hidden } = await stream.sees(({ activity }) => activity?.answerCount === 3);
      assert.deepEqual([hidden.answer, hidden.choices], [null, []]);
      await perform(teacher, { type: "reveal" });
      const { activity: shown } = await stream.sees(({ activity }) => activity.revealed);
      assert.deepEqual(shown.choices, [
        { move: "11-15", count: 2 },
        { move: "9-14", count: 1 },
      ]);
      await rejected(
        sendAttempt(west, pupils[2], { assignment, moves: ["11-15"] }),
        409,
        "activity-over",
      );

      const race = await perform(teacher, { type: "race", seconds: 30, items: [PROBLEM, PROBLEM] });
      await stream.sees(({ activity }) => activity.kind === "race");
      const attempt = { assignment: race.id, moves: PROBLEM.solution };
      assert.equal(await isSolved(pupils[1], attempt), true);
      const results = await readClass(east, teacher, `/assignments/${race.id}`);
      assert.deepEqual(
        results.pupils.map(({ marks }) => marks),
        ["--", "c-", "--"],
      );
      assert.equal((await readClass(east, teacher, "/report")).pupils[1].attempts, 0);
      await perform(teacher, { type: "remove-pupil", pupil: pupils[0].pupil });
      await waitUntil(() => stream.closed);
      for (const site of new Set([east, west])) await advanceTime(site, 36_000);
      await rejected(sendAttempt(west, pupils[2], attempt), 409, "activity-over");
    });

    test("the day's games and a tournament add up to the season table", async () => {
      const teacher = await createClass(east, ["Ann", "Ben", "Cy"]);
      const members = await signInPupils(west, teacher);
      const pupils = members.map(({ pupil }) => pupil);
      const pair = { type: "pair", date: DATE, pupils, venue: "online", round: 1 };
      await perform(teacher, pair);
      await perform(teacher, pair);
      const { games } = await readClass(west, teacher, "/season");
      const [{ black, red, room }, bye] = games;
      assert.deepEqual([games.length, bye.red], [2, null]);
      const getSeat = ({ id }) => ({ id: room, token: members[pupils.indexOf(id)].token });
      await ok(move(west, getSeat(black), 1, "11-15"));
      await ok(move(west, getSeat(red), 2, "22-18"));
      assert.doesNotMatch(
        JSON.stringify(await ok(act(west, getSeat(red), "resign"))),
        /"(Ann|Ben|Cy)"/,
      );
      await rejected(
        sendAction(east, teacher, { type: "unpair", date: DATE, round: 1 }),
        409,
        "round-played",
      );

      const date = "2027-02-08";
      await perform(teacher, { type: "pair", date, pupils: [black.id, red.id], venue: "board" });
      await perform(teacher, { type: "result", date, round: 1, board: 1, result: "draw" });
      const players = [{ name: red.name }, { name: black.name }];
      const { id, token } = await ok(
        post(east, "/api/v1/tournaments", { players, rounds: 1 }),
        201,
      );
      const link = { type: "link-tournament", tournament: id, token, pupils: [red.id, black.id] };
      await rejected(
        sendAction(east, teacher, { ...link, token: newToken() }),
        404,
        "no-tournament",
      );
      await perform(teacher, link);
      for (const action of [
        { type: "pair" },
        { type: "result", round: 1, board: 1, results: ["draw"] },
      ]) {
        await ok(post(west, `/api/v1/tournaments/${id}/actions`, action, { token }));
      }
      const { table, meetings } = await readClass(east, teacher, "/season");
      assert.deepEqual(table[0], {
        ...black,
        rank: 1,
        halfPoints: 4,
        wins: 1,
        draws: 2,
        losses: 0,
      });
      assert.deepEqual(
        table.slice(1).map(({ rank, halfPoints }) => [rank, halfPoints]),
        [
          [2, 2],
          [2, 2],
        ],
      );
      assert.deepEqual(
        meetings.map(({ present }) => present.length),
        [3, 2],
      );
    });

    test("pupils join, move and leave with their player, and leave no name behind", async () => {
      const [owner, colleague, veteran] = [
        await newPlayer(east),
        await newPlayer(east),
        await newPlayer(east),
      ];
      const names = ["NameOne", "NameTwo", "NameThree", "NameFour"];
      const first = await createClass(east, names, owner);
      const second = await createClass(east, [], owner);
      const teacher = { id: first.id, token: owner.token };
      const { cards } = await readClass(east, teacher, "/cards");
      const players = names.map((each) => ({ name: each }));
      const { id, token } = await ok(post(east, "/api/v1/tournaments", { players }), 201);
      await perform(teacher, {
        type: "link-tournament",
        tournament: id,
        token,
        pupils: cards.map(({ pupil }) => pupil),
      });

      await ok(send(west, veteran, "/me/classes", { code: cards[0].code }));
      assert.equal((await ok(signIn(east, cards[0].code))).id, veteran.id);
      await rejected(
        send(west, colleague, "/me/classes", { code: cards[0].code }),
        409,
        "card-used",
      );
      const invitation = await perform(teacher, { type: "invite-teacher" });
      await ok(send(west, colleague, "/me/classes", invitation));
      await rejected(send(west, await newPlayer(east), "/me/classes", invitation), 404, "bad-code");
      assert.equal((await read(east, "/me/classes", colleague)).classes[0].role, "teacher");

      const moving = { type: "move-pupil", pupil: cards[0].pupil, to: second.id };
      await rejected(
        sendAction(east, { id: first.id, token: colleague.token }, moving),
        404,
        "no-class",
      );
      await perform(teacher, moving);
      assert.equal(
        (await readClass(west, { id: second.id, token: veteran.token })).you.name,
        "NameOne",
      );
      await perform({ id: second.id, token: veteran.token }, { type: "leave" });
      await read(east, "/me", veteran);
      await rejected(signIn(east, cards[0].code), 404, "bad-code");

      const leaver = await ok(signIn(east, cards[1].code));
      const { code } = await perform(teacher, { type: "remove-pupil", pupil: leaver.id });
      assert.equal((await ok(signIn(west, code))).id, leaver.id);
      await ok(remove(east, await ok(signIn(east, cards[2].code)), "/me"));
      assert.deepEqual(
        [...new Set(dumpDatabase(db).match(/Name(One|Two|Three|Four)/g))],
        ["NameFour"],
      );

      await perform(teacher, { type: "remove-teacher", teacher: colleague.id });
      for (const stale of [colleague, first])
        await rejected(get(west, `${CLASSES}/${first.id}`, stale), 404, "no-class");
      await ok(remove(west, owner, `/classes/${first.id}`));
      assert.doesNotMatch(dumpDatabase(db), new RegExp(`NameFour|${cards[3].pupil}`));
      assert.equal(sql(db, `SELECT count(*) FROM classes WHERE id = '${second.id}'`), "1");
    });

    test("pupils meet strangers only once the teacher allows it", async () => {
      const teacher = await createClass(east, ["Ann", "Ben"]);
      const [ann, ben] = await signInPupils(west, teacher);
      const stranger = await newPlayer(east);
      const challenge = async (sender, to) =>
        (await send(west, sender, "/challenges", { ...BLITZ, to })).status;
      assert.notEqual(await challenge(stranger, ann.pupil), 201);
      assert.notEqual(await challenge(ann, stranger.id), 201);
      assert.equal(await challenge(ann, ben.pupil), 201);
      await perform(teacher, { type: "configure", strangers: true });
      assert.equal(await challenge(stranger, ann.pupil), 201);
    });

    test("every route and every action, with every role", async () => {
      const owner = await newPlayer(east);
      const teacher = await createClass(east, ["SecretAnn", "SecretBen"], owner);
      const [ann, ben] = await signInPupils(west, teacher);
      const otherTeacher = await createClass(east, ["Dao"]);
      const [otherPupil] = await signInPupils(west, otherTeacher);
      const { id: assignment } = await assignItems(east, teacher, [PROBLEM]);
      const outsiders = [otherTeacher, otherPupil, await newPlayer(east), { token: newToken() }];
      // The statuses for a teacher, for Ann, whose page the path names, and for her classmate.
      const expected = {
        getClass: [200, 200, 200],
        getClassActivity: [200, 200, 200],
        followClass: [200, 200, 200],
        getPupil: [200, 200, 403],
        recordAttempt: [403, 200, 200],
        actInClass: [200, 403, 403],
        getClassReport: [200, 403, 403],
        getClassCards: [200, 403, 403],
        getClassSeason: [200, 403, 403],
        getAssignmentResults: [200, 403, 403],
        deleteClass: [null, 403, 403],
      };
      const bodies = {
        actInClass: { type: "configure" },
        recordAttempt: { id: "a", assignment, item: 0 },
      };
      const operations = Object.entries(api.paths)
        .filter(([template]) => template.startsWith(`${CLASSES}/`))
        .flatMap(([template, methods]) =>
          Object.entries(methods).map(([method, { operationId }]) => ({
            template,
            method,
            operationId,
          })),
        );
      assert.deepEqual(
        operations.map(({ operationId }) => operationId).sort(),
        Object.keys(expected).sort(),
      );

      for (const { template, method, operationId } of operations) {
        const path = template
          .replace("{id}", teacher.id)
          .replace("{pupil}", ann.pupil)
          .replace("{assignment}", assignment);
        const [asTeacher, asAnn, asBen] = expected[operationId];
        const roles = [
          [teacher, asTeacher],
          [owner, asTeacher],
          [ann, asAnn, /SecretBen/],
          [ben, asBen, /SecretAnn/],
          [{}, 401, /Secret/],
          ...outsiders.map((outsider) => [outsider, 404, /Secret/]),
        ];
        for (const [{ token }, status, forbidden] of roles.filter((role) => role[1])) {
          const reply =
            operationId === "followClass"
              ? await follow(west, path, "ClassLive", { token })
              : await call(west, method.toUpperCase(), path, { token, body: bodies[operationId] });
          reply.close?.();
          assert.equal(reply.status, status, `${operationId}: ${JSON.stringify(reply.body)}`);
          if (forbidden)
            assert.doesNotMatch(JSON.stringify(reply.body ?? ""), forbidden, operationId);
        }
      }
      const types = api.components.schemas.ClassAction.oneOf.map(
        ({ properties }) => properties.type.const,
      );
      for (const type of types.filter((each) => each !== "leave")) {
        await rejected(sendAction(west, ben, { type, pupil: ann.pupil }), 403, "teachers-only");
      }
      // A teacher's rights end at their own class, whatever ids they know.
      for (const type of ["issue-code", "remove-pupil"]) {
        await rejected(sendAction(west, otherTeacher, { type, pupil: ann.pupil }), 404, "no-pupil");
      }
      await rejected(
        get(west, `${CLASSES}/${otherTeacher.id}/pupils/${ann.pupil}`, otherTeacher),
        404,
        "no-pupil",
      );
      await rejected(sendAttempt(west, otherPupil, { assignment }), 404, "no-assignment");
      await ok(remove(west, teacher, `/classes/${teacher.id}`));
      assertExercised("classes");
    });
  });
}
