// A player's devices, codes and synced records. The site's own sync code runs against the server.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { loadTogether } from "../web/load.mjs";
import { get, ok, post, rejected } from "./support/client.mjs";
import { API, newPlayer, read, remove, send } from "./support/players.mjs";
import { DATABASES, startMakhos } from "./support/processes.mjs";

const loadDevice = () =>
  loadTogether(
    ["players/sync-records", "storage/records", "storage/collection"].map(
      (path) => `web/platform/${path}.ts`,
    ),
  );

function createRandom(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

for (const [databaseName, createDatabase] of Object.entries(DATABASES)) {
  describe(`accounts on ${databaseName}`, () => {
    let site;
    before(async () => {
      site = await startMakhos(await createDatabase());
    });
    after(() => site.stop());

    const signIn = (code) => post(site, `${API}/sign-in`, { code });
    const issueCode = async (device, kind) => (await ok(send(site, device, `/me/${kind}`))).code;
    const addDevice = async (owner) => ok(signIn(await issueCode(owner, "link")));
    async function signOut(by, device) {
      const { devices } = await read(site, "/me/devices", device);
      await ok(remove(site, by, `/me/devices/${devices.find(({ current }) => current).id}`));
    }

    test("a device's codes end with it, and other devices' codes do not", async () => {
      const owner = await newPlayer(site);
      for (const isRemote of [true, false]) {
        const school = await addDevice(owner);
        const codes = [await issueCode(school, "recovery"), await issueCode(school, "link")];
        await signOut(isRemote ? owner : school, school);
        for (const code of codes) await rejected(signIn(code), 404, "bad-code");
        assert.equal((await read(site, "/me", owner)).recovery, false);
      }
      const code = await issueCode(owner, "recovery");
      await signOut(owner, await ok(signIn(code)));
      await signOut(owner, owner);
      assert.equal((await ok(signIn(code))).id, owner.id, "the last device leaves its code");
    });

    test("records are paged, versioned and validated", async () => {
      const player = await newPlayer(site);
      const store = (version, records) => send(site, player, "/me/records", { version, records });
      const large = ["a", "b", "c"].map((key) => ({ key, data: `น้ำ'"${key}`.repeat(15_000) }));
      assert.equal((await ok(store(0, large))).version, 3);
      await rejected(store(0, large), 409, "stale-version");
      await ok(store(3, [{ key: "a", data: null }]));
      assert.deepEqual(await read(site, "/me/records", player), {
        version: 3,
        records: large.slice(1),
        more: true,
      });
      assert.deepEqual(await read(site, "/me/records?after=3", player), {
        version: 4,
        records: [{ key: "a", data: null }],
        more: false,
      });
      const valid = { key: "d", data: "1" };
      for (const invalid of [{ key: "", data: "1" }, { key: "e", data: 5 }, { key: "e" }, 7]) {
        await rejected(store(4, [valid, invalid]), 400, "bad-request");
      }
      await rejected(store(4, Array(201).fill(valid)), 400, "bad-request");
      await rejected(get(site, `${API}/me/records?after=x`, player), 400, "bad-request");
      const stranger = await newPlayer(site);
      assert.deepEqual((await read(site, "/me/records", stranger)).records, []);
    });

    test("three devices converge through lost replies, losing no edit", async (t) => {
      const { id: player, token } = await newPlayer(site);
      const lessons = { version: 1, data: { thai: ["from-an-earlier-release"] } };
      await ok(send(site, { token }, "/me/progress", { version: 0, data: { lessons } }));
      const random = createRandom(7);
      const realFetch = fetch;
      let isLossy = true;
      t.mock.method(globalThis, "fetch", async (path, options) => {
        const response = await realFetch(site.url + path, options);
        if (!isLossy || random(6)) return response;
        return new Response('{"error": {"code": "lost"}}', { status: 400 });
      });
      const devices = await Promise.all([loadDevice(), loadDevice(), loadDevice()]);
      const notes = devices.map((device) =>
        device.defineCollection({
          name: "notes",
          version: 1,
          read: (data) => data,
          merge: (mine, theirs) => ({ ...mine, ...theirs }),
          shared: true,
        }),
      );
      const sync = ({ syncRecords, records }) =>
        syncRecords({ store: records, token, player, scope: "shared" });
      const expected = new Map();
      for (let step = 0; step < 150; step++) {
        const [index, id] = [random(3), `${random(5)}`];
        if (random(3) === 0) {
          await sync(devices[index]).catch(({ code }) => assert.equal(code, "lost"));
        } else {
          notes[index].put({ ...notes[index].find(id), id, [step]: true });
          expected.set(id, { ...expected.get(id), id, [step]: true });
        }
      }
      isLossy = false;
      for (const device of [...devices, ...devices]) await sync(device);
      notes[0].remove("0");
      expected.delete("0");
      for (const device of devices) await sync(device);
      for (const [index, { records }] of devices.entries()) {
        assert.deepEqual(new Map(notes[index].get().map((note) => [note.id, note])), expected);
        assert.deepEqual(JSON.parse(records.read("lessons")), lessons);
      }
    });
  });
}
