// Many games at once while the server is killed, audited by the load generator.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runLoad } from "../../bench/load/drive.mjs";
import { metric } from "./support/client.mjs";
import { DATABASES, newSqliteFile, sql, startMakhos, waitUntil } from "./support/processes.mjs";

const FLAGS = { rooms: 20, rate: 500, seconds: 100 };

const movesFlow = (server) =>
  waitUntil(async () => (await metric(server, "makhos_moves_total")) > 50);

for (const [kind, newDatabase] of Object.entries(DATABASES)) {
  test(`${kind}: kill -9 under load loses and doubles no move`, async () => {
    const db = await newDatabase();
    const servers = [await startMakhos(db)];
    if (kind === "PostgreSQL") servers.push(await startMakhos(db));
    const { status, audit } = await runLoad(servers, db, FLAGS, async ({ phase }, finish) => {
      if (phase !== "seated") return;
      for (let kills = 0; kills < 4; kills++) {
        const index = kills % servers.length;
        await movesFlow(servers[index]);
        await servers[index].stop("SIGKILL");
        servers[index] = await servers[index].again();
      }
      finish();
    });
    for (const server of servers) await server.stop();
    assert.deepEqual([status, audit.wrongRooms], [0, 0]);
    assert.ok(audit.moves >= 200);
  });
}

test("the audit notices a move that is missing", async () => {
  const db = newSqliteFile();
  const server = await startMakhos(db);
  const { status, audit } = await runLoad([server], db, FLAGS, async ({ phase }, finish) => {
    if (phase !== "seated") return;
    await movesFlow(server);
    sql(
      db,
      "DELETE FROM events WHERE seq = 3 AND entity = (SELECT min(entity) FROM events WHERE seq = 3)",
    );
    finish();
  });
  await server.stop();
  assert.deepEqual([status, audit.wrongRooms], [1, 1]);
});
