// The rooms API, the same on both databases.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import {
  act,
  create,
  get,
  join,
  move,
  newToken,
  ok,
  post,
  ROOMS,
  rejected,
  startGame,
  state,
  watch,
} from "./support/client.mjs";
import { backdateHeartbeat, readDowntime } from "./support/clock.mjs";
import { assertExercised } from "./support/contract.mjs";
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

const OPENING = ["11-15", "22-18"];
const DAY = 24 * 3600;

for (const [kind, newDatabase] of Object.entries(DATABASES)) {
  describe(kind, () => {
    let db;
    let site;
    before(async () => {
      db = await newDatabase();
      site = await startMakhos(db);
    });
    after(() => site.stop());

    for (const rules of ["american", "thai"]) {
      test(`a whole ${rules} game reaches a spectator and reads back as PDN`, async () => {
        const seats = await startGame(site, { rules, name: 'น้ำ "[x]" \\' });
        const stream = await watch(site, { id: seats.id });
        let room = await state(site, seats);
        while (!room.result) {
          const ply = room.moves.length + 1;
          room = await ok(move(site, seats[room.turn], ply, room.legal[ply % room.legal.length]));
        }
        const seen = await stream.sees((each) => each.result);
        const played = stream.events.filter(({ type }) => type === "move");
        assert.deepEqual(
          played.map((event) => event.move),
          room.moves,
        );
        assert.equal(played.at(-1).reason, room.reason);
        assert.deepEqual([seen.fen, seen.legal, seen.spectators], [room.fen, [], 1]);
        const file = `${createTemporaryDirectory()}/room.pdn`;
        writeFileSync(file, await ok(get(site, `${ROOMS}/${seats.id}/pdn`)));
        const read = JSON.parse(run(MAKHOS, "pdn", "--json", file).stdout);
        assert.deepEqual([read.fen, read.plies, read.error], [room.fen, room.moves.length, null]);
        stream.close();
      });
    }

    test("creating and joining are safe to retry, and a third player is turned away", async () => {
      const asked = { token: newToken(), side: "random", name: "  Cafe\u0301 " };
      const host = await create(site, asked);
      assert.deepEqual(await create(site, asked), host);
      assert.notEqual((await create(site, { ...asked, rules: "thai" })).id, host.id);
      const token = newToken();
      const typed = `${host.id.slice(0, 4)}%20-${host.id.slice(4)}`.toLowerCase();
      const guest = await ok(join(site, { id: typed }, { token }));
      assert.deepEqual(await ok(join(site, host, { token })), guest);
      assert.deepEqual([host.side, guest.side].sort(), ["black", "red"]);
      await rejected(join(site, host), 409, "room-full");
      const room = await state(site, host, { token });
      assert.deepEqual([room.you, room.seq, room.players[host.side].name], [guest.side, 2, "Café"]);
      const stored = sql(db, `SELECT data FROM events WHERE entity = '${host.id}'`);
      assert.match(stored, /Café/);
      for (const secret of [token, asked.token])
        assert.ok(!(stored + site.output).includes(secret));
    });

    test("of many joins at once, exactly the open seats are given", async () => {
      const room = await create(site, { side: "none" });
      assert.deepEqual([room.side, room.token], ["none", null]);
      const replies = await Promise.all(Array.from({ length: 8 }, () => join(site, room)));
      const sides = replies.map(({ body }) => body.side ?? body.error.code).sort();
      assert.deepEqual(sides, ["black", "red", ...Array(6).fill("room-full")]);
    });

    test("each bad move is refused with its cause", async () => {
      await rejected(move(site, await create(site), 1, "11-15"), 409, "waiting");
      const { id, black, red } = await startGame(site, {}, OPENING);
      await rejected(move(site, { id }, 3, "15x22"), 401, "bad-token");
      await rejected(move(site, { id, token: newToken() }, 3, "15x22"), 401, "bad-token");
      await rejected(watch(site, { id, token: newToken() }), 401, "bad-token");
      await rejected(move(site, { ...black, id: "22222222" }, 3, "15x22"), 404, "no-room");
      await rejected(move(site, red, 3, "15x22"), 409, "not-your-turn");
      await rejected(move(site, black, 1, "9-13"), 409, "stale-ply");
      await rejected(move(site, red, 1, "11-15"), 409, "stale-ply");
      assert.match(await rejected(move(site, black, 3, "9-13"), 422, "illegal-move"), /15x22/);
      assert.equal((await ok(move(site, black, 1, "11-15"))).seq, 4);
    });

    test("a retry changes nothing across a takeback, a rematch and a crash", async () => {
      const { id, black, red } = await startGame(site, { name: "Ann" });
      const first = () => move(site, black, 1, "11-15", { key: "one", seq: 2 });
      const resign = () => act(site, black, "resign", { key: "two" });
      await Promise.all([ok(first()), ok(first()), ok(first())]);
      await ok(act(site, black, "offer-takeback"));
      await ok(act(site, red, "accept-takeback"));
      assert.deepEqual((await ok(first())).moves, []);
      await rejected(move(site, black, 1, "11-15", { seq: 2 }), 409, "stale-seq");
      await rejected(move(site, black, 1, "9-13", { key: "one" }), 422, "key-reused");
      await ok(move(site, black, 1, "9-13"));
      await ok(resign());
      await ok(act(site, red, "offer-rematch"));
      const { seq } = await ok(act(site, black, "accept-rematch"));
      await site.stop("SIGKILL");
      site = await site.again();
      await ok(first());
      const room = await ok(resign());
      assert.deepEqual([room.seq, room.game, room.result, room.you], [seq, 2, null, "red"]);
      assert.deepEqual([room.players.black.score, room.players.red.score], [1, 0]);
      const { games } = await ok(get(site, `${ROOMS}/${id}/games`));
      assert.deepEqual(
        games.map((game) => [game.black, game.red, game.moves, game.reason]),
        [
          ["Ann", null, ["9-13"], "resignation"],
          [null, "Ann", [], null],
        ],
      );
    });

    test("a stream resumes from a seq, and shows who is there", async () => {
      const { id, black, red } = await startGame(site, {}, OPENING);
      const own = await watch(site, black, { after: 2 });
      const other = await watch(site, red, { after: 0, headers: { "last-event-id": "3" } });
      await ok(act(site, red, "say", { phrase: "good-luck" }));
      await own.sees((room) => room.seq === 5 && room.players.red.present && room.you === "black");
      await other.sees((room) => room.seq === 5);
      assert.deepEqual(
        own.events.map(({ seq }) => seq),
        [3, 4, 5],
      );
      assert.deepEqual(
        other.events.map((event) => event.move ?? event.phrase),
        ["22-18", "good-luck"],
      );
      other.close();
      await own.sees((room) => !room.players.red.present);
      own.close();
      await rejected(watch(site, { id }, { after: "x" }), 400, "bad-request");
    });

    test("a clock runs out with nobody connected", async () => {
      const { id } = await startGame(site, { clock: { seconds: 1 } }, OPENING);
      await waitUntil(() => sql(db, `SELECT seq FROM entities WHERE id = '${id}'`) === "5");
      const { result, reason, clock } = await state(site, { id });
      assert.deepEqual([result, reason, clock.black, clock.red], ["red", "time", 0, 1000]);
    });

    test("time while no server runs is charged to no one", async () => {
      const game = await startGame(site, { clock: { seconds: 600, increment: 5 } }, OPENING);
      await site.stop("SIGKILL");
      backdateHeartbeat(db, 1200);
      const downtime = readDowntime(db);
      site = await site.again();
      const { clock } = await state(site, game);
      assert.equal(clock.running, "black");
      assert.ok(readDowntime(db) >= downtime + 1200);
    });

    test("a game can be claimed only from a player who has been away long enough", async () => {
      const timed = await startGame(site, { clock: { seconds: 3600 } }, OPENING);
      const watched = await startGame(site, { clock: { seconds: 3600 } }, OPENING);
      const untimed = await startGame(site, {}, OPENING);
      const stream = await watch(site, watched.black);
      await rejected(act(site, timed.red, "claim"), 409, "cannot-claim");
      advanceClock(db, 121);
      await waitUntil(async () => (await state(site, timed)).claimIn === 0);
      await rejected(act(site, timed.black, "claim"), 409, "cannot-claim");
      await rejected(act(site, untimed.red, "claim"), 409, "cannot-claim");
      await rejected(act(site, watched.red, "claim"), 409, "cannot-claim");
      assert.equal((await ok(act(site, timed.red, "claim"))).reason, "abandoned");
      // Being cut off by a crash starts the two minutes afresh.
      await site.stop("SIGKILL");
      stream.close();
      site = await site.again();
      await rejected(act(site, watched.red, "claim"), 409, "cannot-claim");
      advanceClock(db, 7 * DAY);
      await waitUntil(async () => (await state(site, untimed)).claimIn === 0);
      assert.equal((await ok(act(site, untimed.red, "claim"))).result, "red");
    });

    test("a room that nobody joined expires, and a game does not", async () => {
      const [lonely, game] = [await create(site), await startGame(site)];
      const stream = await watch(site, lonely);
      advanceClock(db, 14 * DAY);
      await waitUntil(() => stream.closed);
      const list = await ok(get(site, `${ROOMS}?ids=${lonely.id},${game.id},oops`));
      assert.deepEqual(
        list.rooms.map(({ id }) => id),
        [game.id],
      );
      assert.deepEqual(list.missing, [lonely.id, "oops"]);
      assert.equal(sql(db, `SELECT count(*) FROM events WHERE entity = '${lonely.id}'`), "0");
    });

    test("a room whose log is damaged harms no other", async () => {
      const [bad, good] = [await startGame(site, {}, OPENING), await startGame(site)];
      await site.stop();
      sql(db, `UPDATE events SET data = '{' WHERE entity = '${bad.id}' AND seq = 3`);
      site = await site.again();
      await rejected(get(site, `${ROOMS}/${bad.id}`), 500, "damaged");
      await rejected(move(site, bad.black, 1, "9-13"), 500, "damaged");
      await ok(move(site, good.black, 1, "9-13"));
    });

    test("the puzzles are those of the command line", async () => {
      for (const rules of ["american", "thai"]) {
        const { stdout } = run(
          MAKHOS,
          "puzzle",
          "--json",
          "--date",
          "2027-01-02",
          "--rules",
          rules,
        );
        const { puzzles } = await ok(get(site, `/api/v1/puzzles/2027-01-02?rules=${rules}`));
        assert.deepEqual(
          puzzles,
          stdout
            .trim()
            .split("\n")
            .map((line) => JSON.parse(line)),
        );
      }
      await rejected(get(site, "/api/v1/puzzles/2027-02-30"), 400, "bad-date");
      await rejected(get(site, "/api/v1/puzzles/2027-02-03?rules=x"), 400, "bad-request");
    });

    test("every operation in the OpenAPI file has answered as it says", async () => {
      for (const path of ["/host.json", "/healthz", "/metrics", "/openapi.json"])
        await ok(get(site, path));
      await ok(post(site, ROOMS), 201);
      assertExercised("rooms", "site");
    });
  });
}
