// Tournaments over HTTP: on one server with SQLite, and on two with PostgreSQL. Pairings and
// standings themselves are tested in tests/unit/tournament/.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import Papa from "papaparse";
import {
  act,
  call,
  get,
  move,
  newToken,
  ok,
  post,
  ROOMS,
  rejected,
  state,
} from "./support/client.mjs";
import { assertExercised, checkReply, checkShape } from "./support/contract.mjs";
import {
  advanceClock,
  createTemporaryDirectory,
  DATABASES,
  MAKHOS,
  run,
  sql,
  startMakhos,
  waitUntil,
} from "./support/processes.mjs";
import {
  boardsOf,
  createEvent,
  enterAll,
  order,
  readEvent,
  roster,
  TOURNAMENTS,
} from "./support/tournaments.mjs";

async function playOpening(site, id, tokens) {
  for (const ply of [1, 2]) {
    const { turn, legal } = await state(site, { id });
    await ok(move(site, { id, token: tokens[turn] }, ply, legal[0]));
  }
}

function parseGames(pdn) {
  const file = join(createTemporaryDirectory(), "games.pdn");
  writeFileSync(file, pdn);
  const { stdout, status } = run(MAKHOS, "pdn", "--json", file);
  assert.equal(status, 0);
  return stdout.trim().split("\n").map(JSON.parse);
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

    test("an event on real boards, from roster to spreadsheet", async () => {
      const names = ["=1+1", 'น้ำ "ฝน", ใจดี', "@Ann", "-Ben", "Cy"];
      const players = names.map((name) => ({ name, team: "6/1" }));
      const body = { title: "กีฬาสี", rounds: 2, players, token: newToken() };
      const organiser = await createEvent(east, body);
      assert.deepEqual(await createEvent(west, body), organiser);
      const { id } = organiser;
      const path = `${TOURNAMENTS}/${id}/events`;
      const stream = await fetch(`${west.url}${path}?after=1`);
      checkReply("GET", path, {
        status: stream.status,
        headers: Object.fromEntries(stream.headers),
      });
      const { you } = await ok(order(east, organiser, "pair"));
      await rejected(order(west, organiser, "pair"), 409, "results-missing");
      assert.equal((await readEvent(west, { id })).you.tokens, null);

      const helper = { id, token: you.tokens.helper };
      const enter = (site, winner) =>
        order(site, helper, "result", { round: 1, board: 1, results: [winner], seq: 2 });
      const replies = await Promise.all([enter(east, "p1"), enter(west, "p3")]);
      assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 409]);
      await ok(order(west, helper, "result", { round: 1, board: 1, results: ["draw"] }));
      await enterAll(west, helper);
      await rejected(order(east, helper, "pair"), 403, "not-allowed");
      await rejected(order(east, { id }, "pair"), 401, "bad-token");
      const twice = await Promise.all([east, west].map((site) => order(site, organiser, "pair")));
      assert.deepEqual(twice.map(({ status }) => status).sort(), [200, 409]);
      const { status, standings, seq } = await enterAll(east, organiser);
      assert.equal(status, "finished");

      let received = "";
      for await (const part of stream.body) {
        received += Buffer.from(part);
        if (received.includes(`id: ${seq}\n`) && received.endsWith("\n\n")) break;
      }
      const events = [...received.matchAll(/^data: (.*)/gm)].map(([, json]) => JSON.parse(json));
      for (const event of events) checkShape("TournamentEvent", event);
      const { log } = await readEvent(east, { id }, "/log");
      assert.deepEqual(events, log.reverse().slice(1));
      assert.deepEqual(
        [log[3].by, log[3].results, log[3].was],
        ["helper", ["draw"], log[2].results],
      );

      const csv = await readEvent(west, { id }, "/csv?lang=th");
      assert.ok(csv.startsWith('\ufeffอันดับ,"ชื่อ"'));
      const written = ["'=1+1", names[1], "'@Ann", "'-Ben", "Cy"];
      assert.deepEqual(
        Papa.parse(csv.trim())
          .data.slice(1)
          .map((row) => row.slice(0, 4)),
        standings.map(({ rank, player, points }) => [
          `${rank}`,
          written[player.slice(1) - 1],
          "'6/1",
          `${points}`,
        ]),
      );
      assert.deepEqual(
        parseGames(await readEvent(west, { id }, "/pdn")).map(({ result }) => result),
        ["draw", "black", "black", "black"],
      );
    });

    test("online results arrive by themselves, and deleting leaves no name", async () => {
      const organiser = await createEvent(east, {
        venue: "online",
        games: 2,
        ballots: true,
        wait: 60,
        players: roster(7),
      });
      const { id } = organiser;
      const invited = { id, token: (await readEvent(east, organiser)).you.tokens.join };
      const joining = { name: "Pupil 8", key: "once" };
      const { token } = await ok(order(east, invited, "join", joining));
      assert.equal((await ok(order(west, invited, "join", joining))).token, token);
      const undone = boardsOf(await ok(order(east, organiser, "pair")));
      await ok(order(west, organiser, "undo"));
      await rejected(get(east, `${ROOMS}/${undone[0].room}`), 404, "no-room");
      const { you, rounds } = await ok(order(west, organiser, "pair"));
      assert.equal(you.tokens.p8, token);
      const [first, second, , fourth] = rounds[0].pairings;

      for (const [black, red] of [
        [first.black, first.red],
        [first.red, first.black],
      ]) {
        const [{ room }] = boardsOf(await readEvent(west, { id }));
        await playOpening(east, room, { black: you.tokens[black], red: you.tokens[red] });
        await ok(act(east, { id: room, token: you.tokens[first.black] }, "resign"));
      }
      const { legal, tournament } = await state(west, { id: second.room });
      assert.equal(tournament, null);
      const seated = await ok(
        get(west, `${ROOMS}/${second.room}`, { token: you.tokens[second.red] }),
      );
      assert.equal(seated.tournament, id);
      await ok(move(west, { id: second.room, token: you.tokens[second.red] }, 1, legal[0]));
      await ok(order(east, organiser, "venue", { round: 1, board: 4, venue: "board" }));
      await rejected(get(west, `${ROOMS}/${fourth.room}`), 404, "no-room");
      advanceClock(db, 61);
      const results = async () =>
        boardsOf(await readEvent(east, { id })).map(({ results }) => results);
      await waitUntil(async () => (await results()).flat().length === 6);
      assert.deepEqual(await results(), [
        [first.red, first.red],
        [second.red, second.red],
        ["none", "none"],
        [],
      ]);
      const games = parseGames(await readEvent(east, { id }, "/pdn"));
      assert.deepEqual(
        games.slice(0, 2).map(({ plies, result }) => [plies, result]),
        [
          [5, "red"],
          [5, "black"],
        ],
      );

      const countNames = () => sql(db, "SELECT count(*) FROM events WHERE data LIKE '%Pupil%'");
      assert.notEqual(countNames(), "0");
      await rejected(call(west, "DELETE", `${TOURNAMENTS}/${id}`, { token }), 403, "not-allowed");
      await ok(call(west, "DELETE", `${TOURNAMENTS}/${id}`, { token: organiser.token }));
      await rejected(get(east, `${TOURNAMENTS}/${id}`), 404, "no-tournament");
      assert.equal(countNames(), "0");
    });

    test("a removed or corrected name leaves both logs, and a replaced link stops working", async () => {
      const players = [{ name: "Misspelt" }, { name: "Ann" }];
      const organiser = await createEvent(east, { players });
      const { id } = organiser;
      const invited = { id, token: (await readEvent(east, organiser)).you.tokens.join };
      await ok(order(east, invited, "join", { name: "Intruder", team: "Rude" }));
      await ok(order(west, organiser, "rename", { player: "p1", name: "Ben" }));
      await ok(order(east, organiser, "remove", { player: "p3" }));
      const { you } = await ok(order(west, organiser, "replace-link", { link: "join" }));
      await rejected(order(east, invited, "join", { name: "Intruder" }), 401, "bad-token");
      await ok(order(east, { id, token: you.tokens.join }, "join", { name: "Cy" }));
      const successor = { id, token: newToken() };
      await ok(
        order(east, organiser, "replace-link", { link: "organiser", token: successor.token }),
      );
      await rejected(order(east, organiser, "pair"), 401, "bad-token");
      const event = await ok(order(west, successor, "pair"));
      assert.deepEqual(
        event.players.map(({ id, name }) => `${id} ${name}`),
        ["p1 Ben", "p2 Ann", "p4 Cy"],
      );
      await rejected(order(west, successor, "remove", { player: "p1" }), 409, "has-played");
      const erased = new RegExp(`Misspelt|Intruder|Rude|${successor.token}`);
      assert.doesNotMatch(JSON.stringify(await readEvent(east, { id }, "/log")), erased);
      assert.doesNotMatch(sql(db, `SELECT data FROM events WHERE entity = 't:${id}'`), erased);
      assert.equal(run(MAKHOS, "rebuild", "--db", db).status, 0);
      const bloated = { players: [], team: Array(100_000).fill({}) };
      await rejected(order(east, successor, "add", bloated), 400, "bad-request");
      const changes = await readEvent(east, { id }, `/changes?after=${event.seq + 1}`);
      assert.equal(changes.after, null);
    });

    test("an open event drops banned and deleted players, skips busy ones, and survives a forgotten room", async () => {
      const [id] = run(MAKHOS, "schedule", "--db", db, "--at", "2099-01-09 19:00").stdout.match(
        /^\w{16}/m,
      );
      const people = await Promise.all(
        [1, 2, 3, 4, 5].map(() => ok(post(east, "/api/v1/players", {}), 201)),
      );
      for (const { token } of people) await ok(order(west, { id, token }, "join"));
      const [banned, deleted, busy, ...free] = people;
      assert.equal(run(MAKHOS, "ban", "--db", db, banned.id).status, 0);
      assert.equal(run(MAKHOS, "forget", "--db", db, deleted.id).status, 0);
      sql(db, `INSERT INTO playing SELECT '${busy.id}', 'ELSEWHERE', 0, '', '', 0, 0, 0, 0`);
      sql(db, `UPDATE listed_tournaments SET starts = 1 WHERE id = '${id}'`);
      const waitForEvent = (test) =>
        waitUntil(async () => [await readEvent(west, { id })].find(test));
      const event = await waitForEvent(({ status }) => status === "playing");
      assert.deepEqual(
        event.players.map(({ account }) => account),
        [busy, ...free].map(({ id }) => id),
      );
      const [{ black, red, room }, ...others] = boardsOf(event);
      assert.deepEqual([black, red, others], ["p4", "p5", []]);
      assert.equal(run(MAKHOS, "forget", "--db", db, room).status, 0);
      const [reopened] = boardsOf(await waitForEvent((next) => boardsOf(next)[0].room !== room));
      await playOpening(east, reopened.room, { black: free[0].token, red: free[1].token });
      assert.equal(run(MAKHOS, "forget", "--db", db, id).status, 0);
    });

    test("an event without agreed draws rejects the offer", async () => {
      const organiser = await createEvent(east, {
        venue: "online",
        agreedDraws: false,
        players: roster(2),
      });
      const event = await ok(order(east, organiser, "pair"));
      const [{ room, black, red }] = boardsOf(event);
      const { tokens } = event.you;
      await playOpening(east, room, { black: tokens[black], red: tokens[red] });
      await rejected(
        act(east, { id: room, token: tokens[black] }, "offer-draw"),
        409,
        "no-draw-offers",
      );
      await ok(call(east, "DELETE", `${TOURNAMENTS}/${organiser.id}`, { token: organiser.token }));
      assert.equal(sql(db, `SELECT count(*) FROM events WHERE data LIKE '%${organiser.id}%'`), "0");
    });

    test("a player cannot overrule the organiser, and no lesser token can flood the log", async () => {
      const organiser = await createEvent(east, { players: roster(4) });
      const { id } = organiser;
      const { tokens } = (await readEvent(east, organiser)).you;
      const pupil = { id, token: tokens.p1 };
      const p1 = { player: "p1" };
      await ok(order(east, organiser, "withdraw", p1));
      await rejected(order(west, pupil, "rejoin", p1), 403, "not-allowed");
      await ok(order(west, organiser, "rejoin", p1));
      for (let returns = 0; returns <= 20; returns++) {
        await ok(order(west, pupil, "withdraw", p1));
        await ok(order(west, pupil, "rejoin", p1), returns < 20 ? 200 : 403);
      }
      const [{ black }] = boardsOf(await ok(order(east, organiser, "pair")));
      const forfeit = { round: 1, board: 1, absent: [black, black, black] };
      await rejected(
        order(east, { id, token: tokens.helper }, "forfeit", forfeit),
        400,
        "bad-request",
      );
    });

    test("an event is listed only while its organiser says so and the host approves", async () => {
      const organiser = await createEvent(east, { title: "Open", players: roster(2) });
      const listed = async () => (await ok(get(west, TOURNAMENTS))).tournaments;
      assert.deepEqual(await listed(), []);
      await ok(order(east, organiser, "settings", { settings: { listed: true } }));
      assert.deepEqual(await listed(), []);
      sql(db, `UPDATE listings SET status = 1 WHERE id = '${organiser.id}'`);
      await ok(order(east, organiser, "pair"));
      assert.equal(run(MAKHOS, "rebuild", "--db", db).status, 0);
      assert.deepEqual(await listed(), [
        {
          id: organiser.id,
          title: "Open",
          rules: "american",
          status: "playing",
          players: 2,
          startsAt: null,
        },
      ]);
      await ok(order(east, organiser, "settings", { settings: { listed: false } }));
      assert.deepEqual(await listed(), []);
    });

    test("the host's event starts, pairs, rates and repeats by itself", async () => {
      const schedule = (...flags) => run(MAKHOS, "schedule", "--db", db, ...flags);
      const listScheduled = () => schedule().stdout.match(/^\w{16}/gm) ?? [];
      const startNow = (id) =>
        sql(db, `UPDATE listed_tournaments SET starts = 1 WHERE id = '${id}'`);
      assert.match(schedule("--at", "2020-01-01 19:00").stderr, /is past/);
      assert.match(schedule("--at", "2099-02-30 19:00").stderr, /--at takes/);
      assert.match(schedule("--every", "24").stderr, /--every needs --at/);
      assert.match(
        schedule("--at", "2099-01-09 19:00", "--every", "168", "--rounds", "2", "--rules", "thai")
          .stdout,
        /2099-01-09 19:00 .* thai {2}every 168 h/,
      );
      const [id] = listScheduled();
      const people = await Promise.all(
        [1, 2, 3, 4].map(() => ok(post(east, "/api/v1/players", {}), 201)),
      );
      await rejected(order(west, { id, token: newToken() }, "join"), 401, "bad-token");
      for (const { token } of [...people, people[0]])
        await ok(order(west, { id, token }, "join", { name: "Free text" }));
      await rejected(order(west, { id, token: people[0].token }, "pair"), 403, "not-allowed");
      startNow(id);
      const waitForEvent = (test) =>
        waitUntil(async () => [await readEvent(west, { id })].find(test));
      const event = await waitForEvent(({ status }) => status === "playing");
      assert.deepEqual(
        event.players.map(({ account, name }) => [account, name]),
        people.map(({ id }) => [id, ""]),
      );
      assert.match(schedule().stdout, /^\w{16} {2}2099-01-16 19:00 .*\n$/);

      const play = async ({ room, black, red }) => {
        const [first, second] = [black, red].map((each) => people[each.slice(1) - 1].token);
        await playOpening(east, room, { black: first, red: second });
        await ok(act(east, { id: room, token: second }, "resign"));
      };
      await Promise.all(boardsOf(event).map(play));
      advanceClock(db, 21);
      await Promise.all(
        boardsOf(await waitForEvent(({ rounds }) => rounds.length === 2)).map(play),
      );
      const { standings } = await waitForEvent(({ status }) => status === "finished");
      const winner = people[standings[0].player.slice(1) - 1];
      const card = (await readEvent(east, { id }, "/players")).players.find(
        (each) => each.id === winner.id,
      );
      assert.ok(card.games === 2 && card.rating > 1500);
      assert.ok((await readEvent(east, { id }, "/csv")).includes(`\n1,"${winner.name}"`));

      const [unjoined] = listScheduled();
      startNow(unjoined);
      await waitUntil(async () => (await get(east, `${TOURNAMENTS}/${unjoined}`)).status === 404);
      assert.equal(run(MAKHOS, "forget", "--db", db, ...listScheduled()).status, 0);
      assert.deepEqual(listScheduled(), []);
    });

    test("what is past a limit is rejected, with the cause", async () => {
      for (const [body, status, cause] of [
        [{ players: roster(1001) }, 422, /at most 1000 players/],
        [{ system: "round-robin", players: roster(65) }, 422, /at most 64 players/],
        [{ rounds: 65 }, 400, /"rounds" .* 1 to 64/],
        [{ players: [{ name: "Ann" }, { name: " " }] }, 422, /player 2: .*name/],
        [{ players: [{ name: "ก".repeat(101) }] }, 422, /at most 100 characters/],
        [{ rules: "thai", ballots: true }, 422, /American/],
        [{ startsAt: 1 }, 400, /unknown field "startsAt"/],
        ["[", 400, /JSON object/],
      ]) {
        assert.match((await ok(post(east, TOURNAMENTS, body), status)).error.message, cause);
      }
    });
  });
}

test("every route of tournaments was used", () => assertExercised("tournaments"));
