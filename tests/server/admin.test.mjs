// The routes of the host's page.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import {
  act,
  call,
  create,
  get,
  newToken,
  ok,
  post,
  ROOMS,
  rejected,
  startGame,
} from "./support/client.mjs";
import { advanceTime } from "./support/clock.mjs";
import { api } from "./support/contract.mjs";
import { ADMIN, createHostLink, signInHost } from "./support/host.mjs";
import { API, BLITZ, newPlayer, read, send } from "./support/players.mjs";
import {
  createTemporaryDirectory,
  DATABASES,
  startMakhos,
  waitUntil,
} from "./support/processes.mjs";
import { createEvent, roster } from "./support/tournaments.mjs";

const HOUR_MS = 3_600_000;

for (const [databaseName, createDatabase] of Object.entries(DATABASES)) {
  describe(databaseName, () => {
    let db;
    let site;
    let host;
    before(async () => {
      db = await createDatabase();
      site = await startMakhos(db);
      host = await signInHost(site, createHostLink(db));
    });
    after(() => site.stop());

    const search = async (text) =>
      (await host.read(`/search?q=${encodeURIComponent(text)}`)).results;
    const findIds = async (text) => (await search(text)).map(({ id }) => id);
    const getActions = async (target) =>
      (await host.read("/log")).entries
        .filter((entry) => entry.target === target)
        .map(({ action }) => action);

    test("a link opens one session, and a retry of that request succeeds", async () => {
      const link = createHostLink(db);
      assert.equal(link.origin + link.pathname, `${site.url}/admin`);
      const body = { code: link.hash.slice(1), token: newToken() };
      const redeem = (fields) => post(site, `${ADMIN}/session`, fields);
      assert.deepEqual(await ok(redeem(body)), await ok(redeem(body)));
      await rejected(redeem({ ...body, token: newToken() }), 401, "bad-link");
      await ok(call(site, "DELETE", `${ADMIN}/session`, body));
      await rejected(get(site, `${ADMIN}/status`, body), 401, "not-host");
      await rejected(redeem(body), 401, "bad-link");
    });

    test("every admin route rejects a stranger, a player and an unused code", async () => {
      const tokens = [undefined, (await newPlayer(site)).token, createHostLink(db).hash.slice(1)];
      for (const [path, methods] of Object.entries(api.paths))
        for (const [method, { operationId }] of Object.entries(methods))
          if (path.startsWith(ADMIN) && operationId !== "createHostSession")
            for (const token of tokens)
              await rejected(call(site, method.toUpperCase(), path, { token }), 401, "not-host");
    });

    test("the status counts today's games", async () => {
      const { black } = await startGame(site, {}, ["11-15", "22-18"]);
      await ok(act(site, black, "resign"));
      const status = await host.read("/status?offset=420");
      assert.deepEqual([status.healthy, status.days.at(-1).games], [true, 1]);
      assert.equal((status.days[0].start + 7 * HOUR_MS) % (24 * HOUR_MS), 0);
      assert.ok(status.databaseBytes > 0);
    });

    test("the search finds each kind by its link, its title or its nickname", async () => {
      const { id, token } = await newPlayer(site);
      const { names } = await read(site, "/me", { token });
      for (const text of [id, `${site.url}/p/${id}?hl=th`, names.en.toUpperCase(), names.th])
        assert.ok((await findIds(text)).includes(id), text);
      const event = await createEvent(site, { title: "กีฬาสี 100%", players: roster(2) });
      const study = await ok(
        post(site, `${API}/studies`, { title: "Old Cross", pdn: "1. 11-15 *" }),
        201,
      );
      const room = await create(site);
      assert.deepEqual(await search("สี 100%"), [
        { kind: "tournament", id: event.id, title: "กีฬาสี 100%" },
      ]);
      assert.deepEqual(await findIds("old cross"), [study.id]);
      assert.deepEqual(await findIds(room.id.toLowerCase()), [room.id]);
      assert.deepEqual(await findIds("O%s"), []);
    });

    test("a ban and a removal take effect, and are logged once however often sent", async () => {
      const player = await newPlayer(site);
      for (const type of ["ban", "ban"]) await host.perform(type, "player", player.id);
      await rejected(send(site, player, "/seeks", BLITZ), 403, "banned");
      assert.equal((await search(player.id))[0].banned, true);
      for (const type of ["unban", "remove", "remove"])
        await host.perform(type, "player", player.id);
      await ok(get(site, `${API}/players/${player.id}`), 404);
      assert.deepEqual(await getActions(`player ${player.id}`), ["remove", "unban", "ban"]);
    });

    test("reports queue by page until they are dismissed, or their page is removed", async () => {
      const [reporter, kept, removed] = await Promise.all([0, 1, 2].map(() => newPlayer(site)));
      for (const [{ id }, reason] of [
        [kept, "rude"],
        [kept, "cheating"],
        [removed, "spam"],
      ])
        await ok(send(site, reporter, "/reports", { path: `/p/${id}`, reason }));
      await host.perform("remove", "player", removed.id);
      const { reports } = await host.read("/queue");
      assert.deepEqual(
        reports.map(({ entity, reasons }) => [entity.id, reasons.length]),
        [[kept.id, 2]],
      );
      await ok(host.send("/actions", { type: "dismiss", path: reports[0].path }));
      assert.deepEqual((await host.read("/queue")).reports, []);
      assert.deepEqual(await getActions(reports[0].path), ["dismiss"]);
    });

    test("an approval lists an event, and applies only to the text that the host saw", async () => {
      const { id } = await createEvent(site, {
        title: "Open day",
        listed: true,
        players: roster(2),
      });
      const isListed = async () => JSON.stringify(await read(site, "/tournaments")).includes(id);
      const [{ entity, content }] = (await host.read("/queue")).listings;
      const approval = { type: "approve", kind: entity.kind, id: entity.id };
      await rejected(
        host.send("/actions", { ...approval, content: "Other" }),
        409,
        "stale-listing",
      );
      assert.equal(await isListed(), false);
      await ok(host.send("/actions", { ...approval, content }));
      assert.equal(await isListed(), true);
      assert.deepEqual((await host.read("/queue")).listings, []);
    });

    test("settings reach /host.json and the pages, and a bad one changes nothing", async () => {
      await ok(host.send("/settings", { name: " ชมรมหมากฮอส ", language: "th", rules: "thai" }));
      await rejected(host.send("/settings", { name: "Other", bots: [13] }), 422, "bad-setting");
      const { name, language, rules } = await ok(get(site, "/host.json"));
      assert.deepEqual([name, language, rules], ["ชมรมหมากฮอส", "th", "thai"]);
      const headers = { "accept-language": "en" };
      assert.match(await ok(get(site, "/learn", { headers })), /<html lang="th"/);
      await ok(host.send("/settings", { name: "", language: "", rules: "" }));
      assert.equal((await ok(get(site, "/host.json"))).name, undefined);
    });

    test("members only admits those who entered the code, until it is turned off", async () => {
      const pupils = [{ name: "Fon" }];
      const created = await ok(
        post(site, `${API}/classes`, { title: "ป.5/1", rules: "thai", pupils }),
        201,
      );
      assert.deepEqual(await search("ป.5"), [{ kind: "class", id: created.id, title: "ป.5/1" }]);
      const [{ id: pupil }] = (await read(site, `/classes/${created.id}`, created)).pupils;
      const card = await ok(
        send(site, created, `/classes/${created.id}/actions`, { type: "issue-code", pupil }),
      );
      const { memberCode } = await ok(host.send("/settings", { membersOnly: true }));
      const createRoom = async (cookie = "") => {
        const options = { method: "POST", body: "{}", headers: { cookie } };
        return (await fetch(site.url + ROOMS, options)).status;
      };
      assert.equal(await createRoom(), 403);
      assert.equal((await ok(get(site, "/host.json"))).needsMembership, true);
      await rejected(post(site, `${API}/members`, { code: "AAAA-AAAA" }), 401, "bad-code");
      const joined = await post(site, `${API}/members`, { code: memberCode.toLowerCase() });
      const cookie = joined.headers["set-cookie"][0].split(";")[0];
      assert.equal(await createRoom(`other=1; ${cookie}`), 201);
      const admitted = await post(site, `${API}/members`, { code: card.code });
      assert.deepEqual(admitted.headers["set-cookie"], joined.headers["set-cookie"]);
      for (const membersOnly of [false, true]) await ok(host.send("/settings", { membersOnly }));
      assert.equal(await createRoom(cookie), 403);
      await ok(host.send("/settings", { membersOnly: false }));
      assert.equal(await createRoom(), 201);
    });

    test("an event is scheduled once, and removing it ends the series", async () => {
      const event = { rules: "thai", rounds: 3, clock: { seconds: 300 }, every: 604_800 };
      const startsAt = Date.now() + 48 * HOUR_MS;
      await rejected(host.send("/schedule", { ...event, startsAt: 5 }), 422, "past-time");
      const schedule = () => ok(host.send("/schedule", { ...event, startsAt }, "one-key"));
      await schedule();
      const { events } = await schedule();
      assert.deepEqual(events, [
        { id: events[0].id, title: "", rules: "thai", startsAt, every: 604_800 },
      ]);
      await host.perform("remove", "tournament", events[0].id);
      assert.deepEqual(await host.read("/schedule"), { events: [] });
    });

    test("a link expires after an hour, and --sign-out ends every session", async () => {
      const code = createHostLink(db, "--sign-out").hash.slice(1);
      await rejected(get(site, `${ADMIN}/status`, host), 401, "not-host");
      await advanceTime(site, HOUR_MS + 60_000);
      await rejected(post(site, `${ADMIN}/session`, { code }), 401, "bad-link");
    });
  });
}

test("the seven-piece button starts a build, or says what the machine lacks", async () => {
  const db = await DATABASES.SQLite();
  const site = await startMakhos(db, { env: { MAKHOS_DATA: createTemporaryDirectory() } });
  const host = await signInHost(site, createHostLink(db));
  const findThai = ({ tables }) => tables.find(({ rules }) => rules === "thai");
  const { canBuild, building, error } = findThai(await host.read("/tables"));
  assert.equal(building, null);
  const reply = host.send("/tables", { rules: "thai" });
  if (canBuild) {
    assert.ok(findThai(await ok(reply)).building);
    assert.equal((await host.read("/log")).entries[0].action, "build-tables");
  } else {
    await rejected(reply, 409, "cannot-build");
    assert.match(error, /^(memory|disk)$/);
  }
  await site.stop();
});

test("a second server takes up a changed setting", async () => {
  const db = await DATABASES.PostgreSQL();
  const [first, second] = [await startMakhos(db), await startMakhos(db)];
  const host = await signInHost(first, createHostLink(db));
  await ok(host.send("/settings", { name: "Club" }));
  await waitUntil(async () => (await ok(get(second, "/host.json"))).name === "Club");
  await Promise.all([first.stop(), second.stop()]);
});
