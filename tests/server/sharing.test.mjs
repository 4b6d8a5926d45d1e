// Published studies, and pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { call, get, metric, newToken, ok, post, rejected } from "./support/client.mjs";
import { assertExercised } from "./support/contract.mjs";
import { DATABASES, MAKHOS, newSqliteFile, run, sql, startMakhos } from "./support/processes.mjs";

const STUDIES = "/api/v1/studies";
const GAME = '[Event "\'); --<b>"]\n1. 11-15 {น้ำ} 22-18 (23-19) 2. 15x22 *\n\n';

async function serve(t, db = newSqliteFile(), options = {}) {
  const site = await startMakhos(db, options);
  t.after(() => site.stop());
  return site;
}

for (const [kind, newDatabase] of Object.entries(DATABASES)) {
  test(`${kind}: a study is published, read, changed, backed up and removed`, async (t) => {
    const db = await newDatabase();
    const site = await serve(t, db);
    const first = { title: " Cafe\u0301 <i>น้ำ ", pdn: GAME, token: newToken() };
    const { id, token } = await ok(post(site, STUDIES, first), 201);
    const path = `${STUDIES}/${id}`;
    assert.deepEqual(await ok(post(site, STUDIES, first), 201), { id, token: first.token });
    const { title, pdn } = await ok(get(site, path));
    assert.deepEqual([title, pdn], ["Café <i>น้ำ", GAME]);
    assert.ok(!sql(db, "SELECT * FROM studies").includes(token));

    const largest = { title: "ก".repeat(80), pdn: `1. 9-14 {${"น้ำ ".repeat(400)}} *\n`.repeat(64) };
    for (const wrong of [{}, { token: newToken() }]) {
      await rejected(post(site, path, largest, wrong), 401, "bad-token");
      await rejected(call(site, "DELETE", path, wrong), 401, "bad-token");
    }
    await ok(post(site, path, largest, { token }));
    const copy = newSqliteFile();
    assert.equal(run(MAKHOS, "backup", "--db", db, copy).status, 0);
    assert.equal((await ok(get(await serve(t, copy), path))).pdn, largest.pdn);

    assert.equal(run(MAKHOS, "forget", "--db", db, id).stdout, `Forgot study ${id}\n`);
    await rejected(post(site, path, largest, { token }), 404, "no-study");
    await rejected(post(site, STUDIES, first), 410, "removed");
    const again = await ok(post(site, STUDIES, { ...first, token: newToken() }), 201);
    await ok(call(site, "DELETE", `${STUDIES}/${again.id}`, { token: again.token }));
    for (const gone of [id, again.id, "%ff%fe"]) {
      await rejected(get(site, `${STUDIES}/${gone}`), 404, "no-study");
    }
    assert.notEqual(again.id, id);
    assert.equal(sql(db, "SELECT id FROM studies UNION SELECT entity FROM events"), "");
    assertExercised("studies");
  });
}

test("a bad study is refused with its cause, and so is a flood", async (t) => {
  const site = await serve(t, newSqliteFile(), { limits: "on" });
  for (const [body, status, code, cause] of [
    [{}, 422, "bad-pdn", /game/],
    [{ pdn: 5 }, 400, "bad-request", /pdn/],
    [{ pdn: GAME, games: 9 }, 400, "bad-request", /games/],
    [{ pdn: `${GAME}1. 11-19 *` }, 422, "bad-pdn", /game 2, line 4: .*11-19/],
    [{ pdn: GAME, title: "x".repeat(81) }, 422, "bad-title", /80/],
    [{ pdn: GAME, title: "a\u202eb" }, 422, "bad-title", /direction/],
    [{ pdn: GAME.repeat(257) }, 413, "study-too-large", /256 games/],
    [{ pdn: `{${"x".repeat(256 << 10)}}` }, 413, "study-too-large", /256 KB/],
  ]) {
    assert.match(await rejected(post(site, STUDIES, body), status, code), cause);
  }
  const publish = () => post(site, STUDIES, { pdn: GAME });
  await Promise.all(Array.from({ length: 92 }, () => ok(publish(), 201)));
  await rejected(publish(), 429, "too-many-studies");
});

test("a site that is full takes no new study, and those it has still work", async (t) => {
  const db = newSqliteFile();
  const site = await serve(t, db);
  sql(
    db,
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 19999)
     INSERT INTO studies SELECT i, i, '', '*', 1, 'american', '', 0 FROM n`,
  );
  const last = { pdn: GAME, token: newToken() };
  const { id, token } = await ok(post(site, STUDIES, last), 201);
  await rejected(post(site, STUDIES, { pdn: GAME }), 409, "studies-full");
  await ok(post(site, STUDIES, last), 201);
  await ok(post(site, `${STUDIES}/${id}`, { pdn: GAME }, { token }));
  await ok(call(site, "DELETE", `${STUDIES}/${id}`, { token }));
  await ok(post(site, STUDIES, { pdn: GAME }), 201);
});

test("a picture is the command's, and is drawn once however many ask", async (t) => {
  const site = await serve(t, newSqliteFile(), { limits: "on" });
  const image = (format, query) =>
    get(site, `/api/v1/diagram.${format}?${new URLSearchParams(query)}`);
  const asked = { rules: "thai", fen: "B:W14,K30:B5,K10", side: "red" };
  for (const [format, query] of [
    ["svg", {}],
    ["png", asked],
    ["gif", { moves: "11-15 22-18 15x22" }],
  ]) {
    const flags = Object.entries({ format, ...query }).map(([name, value]) => `--${name}=${value}`);
    const expected = execFileSync(MAKHOS, ["diagram", ...flags]);
    for (const reply of await Promise.all(Array.from({ length: 40 }, () => image(format, query)))) {
      assert.ok(reply.bytes.equals(expected), `${format}: ${reply.status}`);
      assert.match(reply.headers["cache-control"], /max-age/);
    }
  }
  assert.equal(await metric(site, "makhos_pictures_total"), 3);
  const { bytes } = await image("png", { wide: "on" });
  assert.deepEqual([bytes.readUInt32BE(16), bytes.readUInt32BE(20)], [1200, 630]);
  const head = await call(site, "HEAD", "/api/v1/diagram.png?wide=on");
  assert.deepEqual([head.body, head.headers["content-length"]], ["", `${bytes.length}`]);
  const shuffle = { fen: "B:WK32:BK1", moves: "1-5 32-28 5-1 28-32 ".repeat(101) };
  for (const [query, status, code, cause] of [
    [{ rules: "<b>" }, 400, "bad-request", /rules/],
    [{ side: "white" }, 400, "bad-request", /black or red/],
    [{ fen: "B:W33:B1" }, 422, "bad-position", /33/],
    [{ moves: "11-15,11-15" }, 422, "illegal-move", /11/],
    [{ moves: "1-5 ".repeat(1100) }, 400, "bad-request", /4 KB/],
    [shuffle, 422, "bad-picture", /400/],
  ]) {
    assert.match(await rejected(image("gif", query), status, code), cause);
  }
  const flood = await Promise.all(Array.from({ length: 90 }, (_, fen) => image("gif", { fen })));
  assert.ok(flood.some(({ body }) => body.error.code === "too-many-pictures"));
  assertExercised("pictures");
});
