// Protection from strangers, and the notifications that bring players together.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { act, move, ok, post, rejected } from "./support/client.mjs";
import { advanceTime } from "./support/clock.mjs";
import { assertExercised } from "./support/contract.mjs";
import {
  API,
  accept,
  BLITZ,
  beat,
  challenge,
  me,
  newPlayer,
  playMatch,
  read,
  remove,
  seek,
  send,
} from "./support/players.mjs";
import {
  DATABASES,
  MAKHOS,
  newSqliteFile,
  run,
  sql,
  startMakhos,
  waitUntil,
} from "./support/processes.mjs";
import { startPushService } from "./support/push.mjs";

const DAY_MS = 86_400_000;
const SLOW = { clock: { days: 3 } };
const GAME =
  "11-16 24-20 16-19 23x16 12x19 22-17 7-11 27-24 8-12 24x15x8 4x11 31-27 2-7 20-16 " +
  "12x19 17-14 9x18 27-23 18x27 32x23x16 11x20 26-22 6-9 21-17 9-13 30-26 10-14 " +
  "17x10 7x14 28-24 20x27 22-17 13x22x31 25-22 3-8 22-18 14x23 29-25 27-32 25-22";
const createPlayers = (site, count) =>
  Promise.all(Array.from({ length: count }, () => newPlayer(site)));
const getRating = async (site, player) => (await me(site, player)).ratings.american;
const getLeaderIds = async (site) => (await read(site, "/leaderboard")).players.map(({ id }) => id);

for (const [kind, newDatabase] of Object.entries(DATABASES)) {
  describe(kind, () => {
    let db;
    let site;
    let service;
    before(async () => {
      db = await newDatabase();
      service = await startPushService();
      site = await startMakhos(db, {
        flags: ["--push-service", service.origin],
        env: { no_proxy: "*" },
      });
    });
    after(async () => assert.equal(await site.stop(), 0, site.output));
    const subscription = (path) => ({ endpoint: `${service.origin}/${path}`, keys: service.keys });
    const waitForPush = (tag) => waitUntil(() => service.received.find((each) => each.tag === tag));

    test("an accepted challenge cannot be withdrawn, and calling off buys no side", async () => {
      const [first, second] = await createPlayers(site, 2);
      for (let count = 0; count < 2; count++) {
        const sent = await challenge(site, first, { to: second.id, side: "red" });
        const seat = { id: (await ok(accept(site, second, sent))).room, token: first.token };
        await rejected(remove(site, first, `/challenges/${sent.id}`), 409, "challenge-taken");
        await ok(act(site, seat, "call-off"));
        if (count > 0) continue;
        await ok(act(site, seat, "offer-rematch"));
        const again = await ok(act(site, { ...seat, token: second.token }, "accept-rematch"));
        assert.deepEqual([again.status, again.you], ["playing", "black"]);
        await ok(act(site, { ...seat, token: second.token }, "call-off"));
      }
      const reply = await send(site, first, "/seeks", BLITZ);
      await rejected(reply, 429, "left-games");
      assert.ok(reply.headers["retry-after"] > 1);
    });

    test("an ending and a rematch offer wait for the player who was not there", async () => {
      const [black, red] = await createPlayers(site, 2);
      const getEnded = async (player) =>
        (await me(site, player)).ended.map(({ outcome, rematch }) => [outcome, rematch]);
      const game = await beat(site, black, red, SLOW);
      assert.deepEqual([await getEnded(black), await getEnded(red)], [[["won", false]], []]);
      assert.deepEqual((await ok(remove(site, black, `/me/ended/${game.id}`))).ended, []);
      await ok(send(site, black, "/me/push", subscription(201)));
      await ok(act(site, game.red, "offer-rematch"));
      assert.deepEqual(await getEnded(black), [["won", true]]);
      assert.equal((await waitForPush(game.id)).body, "They would like a rematch.");
      await ok(act(site, game.black, "accept-rematch"));
      assert.deepEqual(await getEnded(black), []);
    });

    test("a closed member of a circle meets only its members", async () => {
      const [pupil, classmate, stranger] = await createPlayers(site, 3);
      const rows = [pupil, classmate].map(({ id }) => `('class', '${id}', 1)`);
      sql(db, `INSERT INTO circles (circle, player, closed) VALUES ${rows}`);
      await rejected(send(site, stranger, "/challenges", { to: pupil.id }), 409, "not-available");
      const [inside, outside] = await Promise.all(
        [pupil, stranger].map((each) => challenge(site, each, { ...SLOW, open: true })),
      );
      await rejected(accept(site, stranger, inside), 409, "not-available");
      await rejected(accept(site, pupil, outside), 409, "not-available");
      const getListedIds = async (viewer) =>
        (await read(site, "/lobby", viewer)).challenges.map(({ id }) => id);
      assert.deepEqual(
        [await getListedIds(classmate), await getListedIds()],
        [[inside.id], [outside.id]],
      );
      await seek(site, stranger);
      assert.deepEqual((await seek(site, pupil)).playing, []);
      assert.equal((await seek(site, classmate)).playing[0].opponent.id, pupil.id);
      assert.deepEqual((await read(site, "/lobby")).games, []);
      await ok(remove(site, stranger, "/seeks"));
    });

    test("a player who asked is notified of a seek under their rules", async () => {
      const [thai, american, seeker] = await createPlayers(site, 3);
      await ok(send(site, thai, "/me/push", subscription("201/0")));
      await ok(send(site, thai, "/me/alert", { rules: "thai" }));
      await ok(send(site, american, "/me/alert", {}));
      await seek(site, seeker, { ...BLITZ, rules: "thai" });
      const { url, headers } = await waitForPush("online");
      assert.deepEqual([url, headers.ttl], ["/online", "120"]);
      assert.deepEqual((await me(site, thai)).alert.seek.clock, BLITZ.clock);
      assert.equal((await me(site, american)).alert.seek, null);
      assert.equal((await seek(site, thai, { ...BLITZ, rules: "thai" })).alert, null);
      assert.equal((await ok(remove(site, american, "/me/alert"))).alert, null);
    });

    test("a player who is disconnected from a live game is warned by push", async () => {
      const [absent, rival] = await createPlayers(site, 2);
      await ok(send(site, absent, "/me/push", subscription(201)));
      const game = await playMatch(site, absent, rival);
      assert.match((await waitForPush(game.id)).body, /Come back/);
      await ok(act(site, game.black, "resign"));
    });

    test("a push honors Retry-After, a rejection is logged, and a renewal is followed", async () => {
      const [black, red] = await createPlayers(site, 2);
      await ok(send(site, red, "/me/push", subscription("429/7200")));
      const game = await playMatch(site, black, red, SLOW, 1);
      const delayQuery = `SELECT due - (at_ms - downtime_ms) FROM notices, heartbeat WHERE room = '${game.id}'`;
      await waitUntil(() => sql(db, delayQuery) > 7_000_000);
      const renewal = { previous: subscription("429/7200"), current: subscription(403) };
      await ok(post(site, `${API}/push/renew`, renewal));
      await ok(act(site, game.black, "resign"));
      await waitUntil(() => site.output.includes(`${service.origin} returned status 403`));
    });

    test("a report names an existing page, and counts once for each reporter", async () => {
      const [reporter, subject] = await createPlayers(site, 2);
      const report = { path: `/p/${subject.id}`, reason: "cheating" };
      for (const sender of [reporter, reporter, {}])
        await ok(send(site, sender, "/reports", report));
      await rejected(
        send(site, {}, "/reports", { ...report, reason: "typed" }),
        400,
        "bad-request",
      );
      await rejected(send(site, {}, "/reports", { ...report, path: "/p/typed" }), 404, "no-page");
      assert.equal(sql(db, "SELECT count(*) FROM reports"), "2");
      await ok(remove(site, subject, "/me"));
      assert.equal(sql(db, "SELECT count(*) FROM reports"), "0");
    });

    test("every operation has answered as the OpenAPI file says", () =>
      assertExercised("matchmaking"));
  });
}

test("throwaway opponents give neither a high rating nor a rank", async () => {
  const db = newSqliteFile();
  const site = await startMakhos(db);
  const [farmer, ...throwaways] = await createPlayers(site, 21);
  for (const loser of throwaways) await beat(site, farmer, loser);
  assert.equal((await getRating(site, farmer)).rating, 1800);
  assert.deepEqual(await getLeaderIds(site), []);

  const [regular, ...rivals] = await createPlayers(site, 4);
  for (let count = 0; count < 8; count++) {
    await beat(site, regular, rivals[0]);
    await beat(site, rivals[0], regular);
  }
  for (const rival of rivals) {
    assert.deepEqual(await getLeaderIds(site), []);
    await advanceTime(site, DAY_MS);
    await ok(act(site, (await playMatch(site, regular, rival, {}, 16)).red, "resign"));
  }
  assert.deepEqual(await getLeaderIds(site), [regular.id]);
  const readRatings = () => sql(db, "SELECT * FROM ratings ORDER BY player");
  const expected = readRatings();
  assert.equal(run(MAKHOS, "rebuild", "--db", db).status, 0);
  assert.equal(readRatings(), expected);
  await site.stop();
});

test("a rated game that continues a run of engine moves is reported, and nobody is punished", async () => {
  const db = newSqliteFile();
  const site = await startMakhos(db);
  const players = await createPlayers(site, 2);
  const [suspect, honest] = players;
  sql(
    db,
    `INSERT INTO engine_matches (player, rules, decisions, matches) VALUES ('${suspect.id}', 0, 200, 200)`,
  );
  const game = await playMatch(site, suspect, honest, {}, 0);
  for (const [index, text] of GAME.split(" ").entries())
    await ok(move(site, index % 2 ? game.red : game.black, index + 1, text));
  await ok(act(site, game.red, "resign"));
  await advanceTime(site, 5000);
  const report = await waitUntil(() => sql(db, "SELECT path, reason, detail FROM reports"));
  assert.match(
    report,
    new RegExp(`^/p/${suspect.id}\\|engine-match\\|2\\d\\d/2\\d\\d, .*${game.id}\\?game=1$`),
  );
  assert.equal((await getRating(site, suspect)).rating, 1662);
  await seek(site, suspect);
  await site.stop();
});
