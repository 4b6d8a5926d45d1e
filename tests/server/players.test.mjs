// Players, quick match and ratings. On PostgreSQL, `site` and `other` are two servers.
import assert from "node:assert/strict";
import { createPublicKey, verify } from "node:crypto";
import { after, before, describe, test } from "node:test";
import {
  act,
  create,
  follow,
  get,
  join,
  move,
  newToken,
  ok,
  post,
  ROOMS,
  rejected,
  state,
  watch,
} from "./support/client.mjs";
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
  advanceClock,
  DATABASES,
  MAKHOS,
  run,
  sql,
  startMakhos,
  waitUntil,
} from "./support/processes.mjs";
import { startPushService } from "./support/push.mjs";

const SLOW = { clock: { days: 3 } };
const clockOf = (seconds) => ({ ...BLITZ, clock: { seconds, increment: 0 } });
const standing = async (site, { id }) => (await read(site, `/players/${id}`)).ratings.american;

function signedClaims({ authorization }, key) {
  const [, signed, signature, named] = /^vapid t=(.*)\.(.*), k=(.*)$/.exec(authorization);
  const point = Buffer.from(key, "base64url");
  const [x, y] = [1, 33].map((at) => point.toString("base64url", at, at + 32));
  const signer = createPublicKey({ key: { kty: "EC", crv: "P-256", x, y }, format: "jwk" });
  assert.equal(named, key);
  assert.ok(
    verify(
      "sha256",
      signed,
      { key: signer, dsaEncoding: "ieee-p1363" },
      Buffer.from(signature, "base64url"),
    ),
  );
  return JSON.parse(Buffer.from(signed.split(".")[1], "base64url"));
}

for (const [kind, newDatabase] of Object.entries(DATABASES)) {
  describe(kind, () => {
    let db;
    let site;
    let other;
    let service;
    before(async () => {
      db = await newDatabase();
      service = await startPushService();
      const options = { flags: ["--push-service", service.origin], env: { no_proxy: "*" } };
      site = await startMakhos(db, options);
      other = kind === "SQLite" ? site : await startMakhos(db, options);
    });
    after(async () => {
      for (const server of new Set([site, other]))
        assert.equal(await server.stop(), 0, server.output);
    });
    const newPlayers = (count) => Promise.all(Array.from({ length: count }, () => newPlayer(site)));
    const watchMe = (server, { token }) => follow(server, `${API}/me/events`, "Me", { token });
    const host = (command, ...messages) => run(MAKHOS, command, "--db", db, ...messages);

    test("a player is made once, has a nickname by lot, and only a hash of its token is kept", async () => {
      const token = newToken();
      const player = await newPlayer(site, { token });
      assert.equal((await newPlayer(other, { token })).id, player.id);
      assert.match(player.name, /^[A-Z][a-z]+ [A-Z][a-z]+ \d\d$/);
      assert.match(player.names.th, /^[ก-๛]+ \d\d$/);
      assert.deepEqual(player.ratings.thai, {
        rating: 1500,
        deviation: 350,
        games: 0,
        provisional: true,
      });
      assert.notEqual((await ok(send(site, player, "/me/nickname"))).picture, player.picture);
      assert.ok(!sql(db, "SELECT * FROM credentials; SELECT data FROM events").includes(token));
      await rejected(get(site, `${API}/me`), 401, "bad-token");
      await rejected(post(site, `${API}/players`, { name: "Free text" }), 400, "bad-request");
      await rejected(get(site, `${API}/players/%FF`), 404, "no-player");
    });

    test("a link signs in one device, a recovery code any, and a device can be signed out", async () => {
      const [phone, rival] = await newPlayers(2);
      const signIn = (body) => post(other, `${API}/sign-in`, body);
      const link = await ok(send(site, phone, "/me/link"));
      const asked = { code: link.code.toLowerCase(), token: newToken(), device: "Laptop" };
      await rejected(signIn({ ...asked, token: rival.token }), 409, "token-taken");
      const laptop = await ok(signIn(asked));
      assert.equal(laptop.id, phone.id);
      assert.equal((await ok(signIn(asked))).token, laptop.token);
      await rejected(signIn({ code: link.code }), 404, "bad-code");
      const late = await ok(send(site, phone, "/me/link"));
      sql(db, "UPDATE credentials SET created = created - 600001 WHERE kind = 1");
      await rejected(signIn({ code: late.code }), 404, "bad-code");
      const [old, { code }] = [
        await ok(send(site, phone, "/me/recovery")),
        await ok(send(site, phone, "/me/recovery")),
      ];
      await rejected(signIn(old), 404, "bad-code");
      assert.equal((await ok(signIn({ code }))).id, phone.id);
      await rejected(get(site, `${API}/me`, { token: code.replaceAll("-", "") }), 401, "bad-token");

      const game = await playMatch(site, phone, rival);
      assert.equal((await state(other, game, laptop)).you, "black");
      const stream = await watchMe(other, laptop);
      const { devices } = await read(site, "/me/devices", phone);
      assert.deepEqual(
        devices.map((each) => each.current),
        [true, false, false],
      );
      await ok(
        remove(site, phone, `/me/devices/${devices.find((each) => each.device === "Laptop").id}`),
      );
      await waitUntil(() => stream.closed);
      await rejected(act(other, { id: game.id, token: laptop.token }, "resign"), 401, "bad-token");
      await ok(act(other, game.black, "resign"));
    });

    test("progress that has not seen the latest is refused", async () => {
      const [player] = await newPlayers(1);
      const store = (server, version, data) =>
        send(server, player, "/me/progress", { version, data });
      assert.deepEqual(await read(site, "/me/progress", player), { version: 0, data: null });
      const data = { stars: [1, 2], note: "น้ำ'\"".repeat(5000) };
      assert.equal((await ok(store(site, 0, data))).version, 1);
      assert.equal((await ok(store(site, 0, data))).version, 1);
      await rejected(store(other, 0, { stars: [3] }), 409, "stale-version");
      assert.deepEqual(await read(other, "/me/progress", player), { version: 1, data });
      assert.equal((await ok(store(other, 1, { stars: [1, 2, 3] }))).version, 2);
    });

    test("seekers are paired, and their game is rated once", async () => {
      const [first, second, passer] = await newPlayers(3);
      const stream = await watchMe(site, first);
      await seek(site, first);
      assert.deepEqual((await seek(site, first)).playing, []);
      assert.deepEqual((await read(other, "/lobby")).seeks, [{ count: 1, ...BLITZ }]);
      const [{ room: id, side }] = (await seek(other, second)).playing;
      const found = await stream.sees((now) => now.playing.length);
      assert.deepEqual(
        [found.seek, found.playing[0].room, found.playing[0].opponent.id],
        [null, id, second.id],
      );
      assert.equal((await seek(site, first)).seek, null);
      assert.equal((await read(site, "/lobby")).games[0].room, id);

      const [black, red] = (side === "black" ? [second, first] : [first, second]).map((each) => ({
        ...each,
        player: each.id,
        id,
      }));
      await rejected(join(site, { id }), 409, "room-full");
      await rejected(move(site, { ...passer, id }, 1, "11-15"), 401, "bad-token");
      assert.equal((await state(site, { id }, passer)).you, null);
      await ok(move(site, black, 1, "11-15"));
      await ok(move(other, red, 2, "22-18"));
      await rejected(act(site, red, "offer-takeback"), 409, "no-takeback");
      await Promise.all([site, other, site].map((server) => ok(act(server, red, "resign"))));
      await stream.sees((now) => now.playing.length === 0 && now.ratings.american.games === 1);
      stream.close();
      assert.deepEqual(await standing(site, { id: black.player }), {
        rating: 1662,
        deviation: 290,
        games: 1,
        provisional: true,
      });
      const { games } = await read(site, `/players/${red.player}/games?room=${id}`);
      assert.deepEqual(
        games.map((each) => [each.result, each.rating, each.change]),
        [["black", 1338, -162]],
      );
      assert.deepEqual((await read(site, `/players/${red.player}`, black)).score, {
        wins: 1,
        draws: 0,
        losses: 0,
      });
      const history = await read(site, `/players/${red.player}/ratings`);
      assert.deepEqual([history.american.at(-1).rating, history.thai], [1338, []]);
      for (const path of [`/players/${red.player}/pdn`, `/rooms/${id}/pdn`]) {
        const pdn = await read(site, path);
        for (const tag of [`[Black "${black.name}"]`, '[Result "1-0"]'])
          assert.ok(pdn.includes(tag), pdn);
      }
      assert.equal((await read(site, `/rooms/${id}/games?lang=th`)).games[0].red, red.names.th);

      await ok(act(site, red, "offer-rematch"));
      await ok(act(other, black, "accept-rematch"));
      assert.equal((await me(site, red)).playing[0].side, "black");
      await ok(act(site, red, "resign"));
      assert.equal((await standing(site, { id: red.player })).games, 1);
    });

    test("a crowd that seeks twice at once gets one game each", async () => {
      const crowd = await newPlayers(20);
      await Promise.all(
        crowd.flatMap((each) => [site, other].map((server) => seek(server, each, clockOf(601)))),
      );
      await Promise.all([
        rejected(send(site, { token: newToken() }, "/seeks", BLITZ), 401, "bad-token"),
        rejected(send(site, crowd[0], "/seeks", { clock: { seconds: 0 } }), 400, "bad-request"),
        seek(site, crowd[1]),
      ]);
      const games = await Promise.all(crowd.map(async (each) => (await me(site, each)).playing));
      assert.deepEqual(
        games.map((each) => each.length),
        crowd.map(() => 1),
      );
      assert.equal(new Set(games.map(([each]) => each.room)).size, 10);
    });

    test("no seek pairs across a block, other terms, or a person and a bot", async () => {
      const [blocker, blocked, unrated] = await newPlayers(3);
      const bot = await newPlayer(site, { bot: true });
      const terms = clockOf(602);
      await ok(send(site, blocker, `/me/blocks/${blocked.id}`));
      await seek(site, unrated, { ...terms, rated: false });
      for (const each of [blocked, blocker, bot])
        assert.deepEqual((await seek(site, each, terms)).playing, []);
      await rejected(send(site, blocked, "/challenges", { to: blocker.id }), 409, "not-available");
      assert.equal((await ok(remove(site, unrated, "/seeks"))).seek, null);
      await ok(remove(site, blocker, `/me/blocks/${blocked.id}`));
      await waitUntil(async () => (await me(site, blocked)).playing.length);
    });

    test("challenges are for one player, for a link or for anyone", async () => {
      const [sender, target, third] = await newPlayers(3);
      const streams = [await watchMe(site, sender), await watchMe(other, target)];
      const direct = await challenge(site, sender, { to: target.id });
      assert.equal((await challenge(site, sender, { to: target.id })).id, direct.id);
      await streams[1].sees((now) => now.challenges[0]?.from.id === sender.id);
      await rejected(accept(site, third, direct), 409, "challenge-taken");
      await ok(remove(other, target, `/challenges/${direct.id}`));
      await streams[0].sees((now) => now.challenges[0]?.status === "declined");
      await rejected(accept(site, target, direct), 409, "challenge-taken");

      const linked = await challenge(site, sender, {
        rules: "thai",
        clock: { seconds: 120, perMove: true },
      });
      const open = await challenge(site, sender, { open: true });
      assert.deepEqual(
        (await read(other, "/lobby")).challenges.map((each) => each.id),
        [open.id],
      );
      assert.equal((await read(other, `/challenges/${linked.id}`)).rules, "thai");
      await rejected(accept(site, sender, linked), 409, "own-challenge");
      const replies = await Promise.all([
        accept(site, target, linked),
        accept(other, third, linked),
      ]);
      assert.deepEqual(replies.map((each) => each.status).sort(), [200, 409]);
      const [winner, loser] = replies[0].status === 200 ? [target, third] : [third, target];
      const { room: id } = await ok(accept(site, winner, linked));
      assert.equal((await state(site, { id })).clock.perMove, true);
      await rejected(accept(site, loser, open), 409, "not-available");
      await ok(act(site, { id, token: sender.token }, "call-off"));

      // A rematch on offer lapses once its sender is in another game.
      await ok(act(site, { id, token: sender.token }, "offer-rematch"));
      await ok(accept(site, loser, open));
      await rejected(act(other, { id, token: winner.token }, "accept-rematch"), 409, "no-offer");
      for (const stream of streams) stream.close();
    });

    test("no rematch gives a person two live games, or crosses a block", async () => {
      const [first, second, third] = await newPlayers(3);
      const game = await beat(site, first, second);
      await ok(act(site, game.red, "offer-rematch"));
      const next = await playMatch(other, first, third);
      await rejected(act(site, game.black, "accept-rematch"), 409, "no-offer");
      await ok(act(site, game.black, "offer-rematch"));
      await rejected(act(other, game.red, "accept-rematch"), 409, "no-offer");

      await ok(act(site, next.red, "resign"));
      await ok(send(site, first, `/me/blocks/${third.id}`));
      await ok(act(site, next.red, "offer-rematch"));
      await rejected(act(other, next.black, "accept-rematch"), 409, "no-offer");
      await ok(act(site, game.red, "offer-rematch"));
      await ok(act(other, game.black, "accept-rematch"));
      await ok(act(site, game.red, "resign"));
    });

    test("a clock for each move carries nothing over", async () => {
      const [first, second] = await newPlayers(2);
      const game = await playMatch(site, first, second, { clock: { seconds: 40, perMove: true } });
      for (const [at, side] of ["black", "red", "black"].entries()) {
        advanceClock(db, 25);
        await waitUntil(async () => (await state(site, game)).clock[side] <= 15_000);
        await ok(move(site, game[side], 3 + at, (await state(site, game)).legal[0]));
      }
      advanceClock(db, 41);
      await waitUntil(async () => (await state(site, game)).result === "black");
      assert.equal((await state(site, game)).reason, "time");
    });

    test("an unstarted game is called off, one who leaves loses, and waits after twice", async () => {
      const [leaver, stayer, seeker, watcher] = await newPlayers(4);
      const waiting = await watchMe(other, watcher);
      await seek(site, seeker, clockOf(603));
      await seek(site, watcher, clockOf(604));
      const unstarted = await playMatch(site, leaver, stayer, {}, 0);
      advanceClock(db, 31);
      await waitUntil(async () => (await state(site, unstarted)).reason === "called-off");
      assert.deepEqual((await read(site, `/players/${leaver.id}/games`)).games, []);
      await waitUntil(async () => !(await me(site, seeker)).seek);
      assert.notEqual((await me(site, watcher)).seek, null);
      waiting.close();

      const game = await playMatch(site, leaver, stayer);
      const stream = await watch(other, game.red);
      assert.ok((await state(site, game)).claimIn > 140_000, "half of the 300 s on the clock");
      advanceClock(db, 151);
      const ended = await stream.sees((room) => room.result);
      stream.close();
      assert.deepEqual([ended.result, ended.reason], ["red", "abandoned"]);
      assert.equal((await standing(site, stayer)).rating, 1662);
      await rejected(send(site, leaver, "/seeks", BLITZ), 429, "left-games");
      assert.equal((await me(site, stayer)).waitIn, null);
    });

    test("a slow game says whose turn it is, and pushes to those who asked", async () => {
      const [black, red] = await newPlayers(2);
      const { origin, keys, received } = service;
      const subscribe = (player, endpoint, rest) =>
        send(site, player, "/me/push", { endpoint, keys, ...rest });
      const unknown = await startPushService();
      await rejected(subscribe(red, `${unknown.origin}/201`), 422, "bad-push-address");
      await rejected(
        subscribe(red, `${origin}/201`, { keys: { ...keys, p256dh: "B".padEnd(87, "A") } }),
        400,
        "bad-request",
      );
      assert.equal((await ok(subscribe(red, `${origin}/201`, { language: "th" }))).push, true);
      const game = await playMatch(other, black, red, SLOW, 1);
      const turns = () =>
        Promise.all([black, red].map(async (each) => (await me(site, each)).playing[0].yourTurn));
      assert.deepEqual(await turns(), [false, true]);
      const { headers, ...message } = await waitUntil(() => received[0]);
      assert.deepEqual(message, {
        title: black.names.th,
        body: "ถึงตาคุณแล้ว",
        url: `/r/${game.id}`,
        tag: game.id,
      });
      const claims = signedClaims(headers, (await read(other, "/push")).key);
      assert.deepEqual([claims.aud, claims.sub], [origin, site.url.replace("http:", "https:")]);
      assert.deepEqual([headers.ttl, headers.topic], [`${14 * 86_400}`, game.id]);

      await ok(subscribe(black, `${origin}/410`));
      await ok(move(site, game.red, 2, "22-18"));
      assert.deepEqual(await turns(), [true, false]);
      await waitUntil(async () => !(await me(site, black)).push);

      await ok(subscribe(red, `${origin}/503`));
      await ok(act(site, game.black, "resign"));
      await waitUntil(() => received[2]);
      advanceClock(db, 61);
      await waitUntil(() => received[3]);
      assert.equal((await ok(remove(site, red, "/me/push"))).push, false);
      assert.deepEqual(
        received.slice(1).map((each) => each.body),
        ["It is your turn.", "Your game has ended.", "Your game has ended."],
      );
      assert.deepEqual(unknown.received, []);
    });

    test("the leaderboard has settled people, and a ban takes one off it", async () => {
      const [person, rival, newcomer] = await newPlayers(3);
      const bot = await newPlayer(site, { bot: true });
      const ids = async (rules) =>
        (await read(other, `/leaderboard?rules=${rules}`)).players.map((each) => each.id);
      for (let round = 0; round < 8; round++) {
        await beat(site, person, bot);
        await beat(other, bot, rival);
        await beat(site, rival, person);
      }
      await beat(site, person, newcomer);
      assert.equal((await standing(site, bot)).provisional, false);
      assert.deepEqual(await ids("american"), []);
      const regulars = [person, rival, bot].map(({ id }) => `'${id}'`);
      sql(db, `UPDATE ratings SET settled = 1 WHERE player IN (${regulars})`);
      assert.deepEqual(
        [(await ids("american")).sort(), await ids("thai")],
        [[person.id, rival.id].sort(), []],
      );

      const game = await playMatch(site, person, rival);
      const stream = await watchMe(other, person);
      assert.equal(host("ban", person.id.toLowerCase()).stdout, `Banned player ${person.id}\n`);
      await waitUntil(() => stream.closed);
      assert.equal((await state(site, game)).result, "red");
      await rejected(send(site, person, "/seeks", BLITZ), 403, "banned");
      await rejected(act(site, game.black, "offer-rematch"), 403, "banned");
      assert.deepEqual(await ids("american"), [rival.id]);
      assert.equal((await read(site, "/me/export", person)).games.length, 18);
      assert.equal(host("ban", "--lift", person.id).status, 0);
      assert.equal((await ids("american")).length, 2);
      assert.match(host("ban", "nobody").stderr, /there is no player 'nobody'/);
      sql(
        db,
        `UPDATE ratings SET rated_at = rated_at - ${31 * 86_400_000} WHERE player = '${rival.id}'`,
      );
      assert.deepEqual(await ids("american"), [person.id]);
      assert.equal(host("rebuild").status, 0);
    });

    test("games come in pages, with none missed", async () => {
      const [player, rival] = await newPlayers(2);
      const rooms = [];
      for (let count = 0; count < 32; count++) {
        const game = await playMatch(site, player, rival, { rated: false }, 0);
        rooms.unshift((await ok(act(site, game.red, "resign"))).id);
      }
      const first = await read(site, `/players/${player.id}/games`);
      const rest = await read(site, `/players/${player.id}/games?before=${first.next}`);
      assert.deepEqual(
        [...first.games, ...rest.games].map((each) => each.room),
        rooms,
      );
      assert.equal(rest.next, null);
    });

    test("deleting or forgetting a player leaves only the opponents' games", async () => {
      const [goner, forgotten, ...rivals] = await newPlayers(6);
      await beat(site, goner, forgotten);
      await ok(send(site, goner, "/me/progress", { version: 0, data: { stars: 3 } }));
      await ok(send(site, rivals[0], `/me/blocks/${forgotten.id}`));
      // They all end in one millisecond, so the log cannot say which was rated first.
      for (const rival of rivals) await playMatch(site, goner, rival, SLOW);
      await challenge(site, goner, { to: rivals[0].id });
      await seek(site, goner, clockOf(605));
      const exported = await read(site, "/me/export", goner);
      assert.deepEqual([exported.progress.data, exported.player.playing.length], [{ stars: 3 }, 4]);
      assert.match(exported.games[0].pdn, /1\. \d+-\d+ \d+-\d+/);

      await ok(remove(other, goner, "/me"));
      assert.equal(host("forget", forgotten.id).stdout, `Forgot player ${forgotten.id}\n`);
      for (const gone of [goner, forgotten]) {
        await rejected(get(site, `${API}/me`, gone), 401, "bad-token");
        await rejected(get(site, `${API}/players/${gone.id}`), 404, "no-player");
      }
      const { games } = await read(site, `/players/${rivals[0].id}/games`);
      assert.deepEqual(
        [games[0].opponent, games[0].result, games[0].change > 0],
        [null, "red", true],
      );
      const tables =
        "players credentials progress blocks seeks challenges playing ratings rating_days entities".split(
          " ",
        );
      const rows = sql(db, tables.map((name) => `SELECT * FROM ${name}`).join(";"));
      assert.ok(
        rows.includes(rivals[0].id) && !rows.includes(goner.id) && !rows.includes(forgotten.id),
      );
    });

    test("a rebuild from the logs gives the same rows", () => {
      const tables = [
        "players",
        "ratings",
        "rating_days",
        "rating_trust",
        "results",
        "rated_games",
      ];
      const rows = () =>
        sql(db, tables.map((name) => `SELECT * FROM ${name} ORDER BY 1, 2, 3`).join(";"));
      const expected = rows();
      sql(db, "UPDATE ratings SET rating = 0; DELETE FROM rated_games");
      assert.equal(host("rebuild").status, 0);
      assert.equal(rows(), expected);
    });

    test("signing a device out ends its room streams on every server", async () => {
      const [player, rival] = await newPlayers(2);
      const game = await playMatch(site, player, rival, SLOW, 0);
      const [stream, rivalStream] = [await watch(other, game.black), await watch(other, game.red)];
      await waitUntil(async () => (await read(site, `/players/${player.id}`)).online);
      const { devices } = await read(site, "/me/devices", player);
      await ok(remove(site, player, `/me/devices/${devices[0].id}`));
      await waitUntil(() => stream.closed);
      assert.ok(!rivalStream.closed);
      rivalStream.close();
    });

    test("freeing a seat ends its streams on every server", async () => {
      const teacher = { token: newToken() };
      const { id } = await create(site, { ...teacher, side: "none" });
      const pupil = await ok(join(site, { id }));
      const stream = await watch(other, pupil);
      await ok(act(site, { ...teacher, id }, "free-seat", { side: "black" }));
      await waitUntil(() => stream.closed);
      await rejected(get(other, `${ROOMS}/${id}`, pupil), 401, "bad-token");
    });

    test("every operation has answered as the OpenAPI file says", () => assertExercised("players"));
  });
}
