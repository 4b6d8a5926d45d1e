// Shared problems: judging attempts, and keeping the answer from everyone but the author.
import assert from "node:assert/strict";
import { test } from "node:test";
import { call, get, newToken, ok, post, rejected } from "./support/client.mjs";
import { DATABASES, sql, startMakhos } from "./support/processes.mjs";

const PROBLEMS = "/api/v1/problems";
const FEN = "B:W14,15:B3,6,7";
const SOLUTION = ["7-10", "14x7", "3x10x19"];

for (const [kind, createDatabase] of Object.entries(DATABASES)) {
  test(`${kind}: a problem is shared, attempted, counted and deleted`, async (t) => {
    const db = await createDatabase();
    const site = await startMakhos(db);
    t.after(() => site.stop());
    const body = { fen: FEN, title: "<b>น้ำ", token: newToken() };
    const { id, token } = await ok(post(site, PROBLEMS, body), 201);
    assert.equal((await ok(post(site, PROBLEMS, body), 201)).id, id);
    await rejected(post(site, PROBLEMS, { fen: "B:W33:B1" }), 422, "bad-position");
    await rejected(post(site, PROBLEMS, { fen: "B:W8,11:B4" }), 422, "bad-position");
    const path = `${PROBLEMS}/${id}`;

    const attempt = (solver, moves) => post(site, `${path}/attempts`, { solver, moves });
    for (const [solver, moves, solved] of [
      ["ann", ["6-9", "14x5"], false],
      ["ann", SOLUTION, true],
      ["ann", SOLUTION, true],
      ["ann", SOLUTION.slice(0, 2), false],
      ["bee", ["6-9", "14x5"], false],
    ]) {
      assert.deepEqual(await ok(attempt(solver, moves)), { solved });
    }
    await rejected(attempt("bee", ["2-9"]), 422, "illegal-move");
    for (const moves of [[], [5], [""], "6-9"])
      await rejected(attempt("bee", moves), 400, "bad-request");

    assert.deepEqual(await ok(get(site, path)), {
      id,
      title: body.title,
      rules: "american",
      fen: FEN,
    });
    const page = await ok(get(site, `/problem/${id}?hl=en`));
    assert.match(page, /og:description" content="[^"]*Black to play and win/);
    assert.ok(!page.includes(SOLUTION[0]) && !page.includes(body.title));
    for (const stranger of [undefined, newToken()]) {
      await rejected(get(site, `${path}/results`, { token: stranger }), 401, "bad-token");
      await rejected(call(site, "DELETE", path, { token: stranger }), 401, "bad-token");
    }
    assert.deepEqual(await ok(get(site, `${path}/results`, { token })), {
      tried: 2,
      solved: 1,
      firstMoves: [
        { move: "6-9", tried: 2, solved: 0 },
        { move: SOLUTION[0], tried: 1, solved: 1 },
      ],
    });

    await ok(call(site, "DELETE", path, { token }));
    await rejected(attempt("bee", SOLUTION), 404, "no-problem");
    assert.equal(sql(db, "SELECT count(*) FROM problem_attempts").trim(), "0");
  });
}
