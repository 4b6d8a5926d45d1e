// The host's endgame tables, as pages fetch them.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { get, ok, rejected } from "./support/client.mjs";
import { advanceTime } from "./support/clock.mjs";
import { assertExercised } from "./support/contract.mjs";
import {
  createTemporaryDirectory,
  newSqliteFile,
  startMakhos,
  waitUntil,
} from "./support/processes.mjs";

test("a valid table is served in chunks, and a damaged one is named and left out", async () => {
  const data = createTemporaryDirectory();
  const table = readFileSync("data/american/endgames-3v2.bin");
  mkdirSync(`${data}/endgames/american`, { recursive: true });
  writeFileSync(`${data}/endgames/american/kings.bin`, table);
  writeFileSync(`${data}/endgames/american/short.bin`, table.subarray(0, 5000));
  const site = await startMakhos(newSqliteFile(), { env: { MAKHOS_DATA: data } });

  const { files } = await ok(get(site, "/api/v1/endgames"));
  const id = table
    .readUInt32LE(table.length - 4)
    .toString(16)
    .padStart(8, "0");
  assert.deepEqual(files, [{ id, rules: "american", pieces: 5 }]);
  const part = (name) => get(site, `/api/v1/endgames/${id}/${name}`);
  assert.equal((await part("outline")).bytes.readUInt32LE(0), table.length);
  const chunks = await Promise.all(Array.from({ length: 11 }, (_, number) => part(number)));
  assert.deepEqual(Buffer.concat(chunks.map(({ bytes }) => bytes)), table);
  for (const name of ["11", "-1", "1x", "9".repeat(30)])
    await rejected(part(name), 404, "no-table");
  await rejected(get(site, "/api/v1/endgames/kings.bin/0"), 404, "no-table");
  await site.stop();
  assert.match(site.output, /not using \S+short\.bin: .*cut short/);
  assertExercised("endgames");
});

test("a server starts to build missing tables, and serves new ones with no restart", async () => {
  const data = createTemporaryDirectory();
  const env = { MAKHOS_DATA: data, MAKHOS_ENDGAME_PIECES: "5" };
  const site = await startMakhos(newSqliteFile(), { env });
  const listFiles = async () => (await ok(get(site, "/api/v1/endgames"))).files;
  assert.deepEqual(await listFiles(), []);

  mkdirSync(`${data}/endgames/thai`, { recursive: true });
  writeFileSync(`${data}/endgames/thai/copy.bin`, readFileSync("data/thai/endgames-4.bin"));
  const [file] = await listFiles();
  assert.deepEqual([file.rules, file.pieces], ["thai", 4]);
  assert.equal((await get(site, `/api/v1/endgames/${file.id}/0`)).bytes.length, 32768);

  // The build has the lowest priority, so on a busy machine only its start can be awaited.
  await waitUntil(async () => {
    await advanceTime(site, 61_000);
    return site.output.includes("building the 5-piece american endgame tables");
  });
  await waitUntil(() => existsSync(`${data}/endgames/american/.build`));
  await site.stop();
});
