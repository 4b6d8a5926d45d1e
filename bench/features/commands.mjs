// Times features through the command line and over HTTP, at a usual size and at ten times that.
import { writeFileSync } from "node:fs";
import { createScratchDirectory, output } from "../../tests/cli/run.mjs";
import { get, ok } from "../../tests/server/support/client.mjs";
import { newPlayer, read, send } from "../../tests/server/support/players.mjs";
import { newSqliteFile, startMakhos } from "../../tests/server/support/processes.mjs";
import { createEvent, order, readEvent, roster } from "../../tests/server/support/tournaments.mjs";
import { createPdn, createSavedGames, getMoves, printRow } from "./inputs.mjs";

async function time(name, size, work) {
  const started = performance.now();
  const result = await work();
  printRow(name, size, performance.now() - started);
  return result;
}

const directory = createScratchDirectory();
const runCommand = (...words) => output(words, { maxBuffer: 1 << 30, encoding: "buffer" });
const timeCommand = (name, size, ...words) =>
  time(`cli: ${name}`, size, () => runCommand(...words));

for (const count of [20_000, 200_000]) {
  const file = `${directory}/${count}.pdn`;
  writeFileSync(file, createPdn(count));
  await timeCommand("pdn", `${count} games`, "pdn", "--json", file);
  await timeCommand("pdn --find", `${count} games`, "pdn", "--find", "W:W21-32:B1-10,12,15", file);
}
for (const count of [1, 10]) {
  const file = `${directory}/${count}.pdn`;
  writeFileSync(file, createPdn(count));
  await timeCommand("review --all", `${count} games`, "review", "--all", "--json", file);
}
// A forced capture would need no search.
const plies = getMoves(0).findIndex((move, ply) => ply >= 12 && move.includes("-"));
const opening = ["--moves", getMoves(0).slice(0, plies).join(" ")];
for (const level of [6, 12])
  await timeCommand("move", `level ${level}`, "move", "--level", `${level}`, ...opening);
await timeCommand("problem", "a middle game", "problem", ...opening);
const image = await timeCommand(
  "diagram, PNG",
  "1 position",
  "diagram",
  "--format",
  "png",
  ...opening,
);
await timeCommand(
  "diagram, GIF",
  "60 plies",
  "diagram",
  "--format",
  "gif",
  "--moves",
  getMoves(1).join(" "),
);
writeFileSync(`${directory}/board.png`, image);
await timeCommand("scan", "600 px", "scan", `${directory}/board.png`);

const site = await startMakhos(newSqliteFile());
for (const count of [1000, 10_000]) {
  const player = await newPlayer(site);
  const records = createSavedGames(count).map((game) => ({
    key: `games/${game.id}`,
    data: JSON.stringify({ version: 1, data: [game] }),
  }));
  const upload = (version, batch) =>
    ok(send(site, player, "/me/records", { version, records: batch }));
  await time("http: upload a profile", `${count} games`, async () => {
    for (let start = 0; start < count; start += 200)
      await upload(start, records.slice(start, start + 200));
  });
  await time("http: sync one more game", `${count} games`, () =>
    upload(count, records.slice(0, 1)),
  );
  await time("http: download a profile", `${count} games`, async () => {
    for (let page = { version: 0, more: true }; page.more; ) {
      page = await read(site, `/me/records?after=${page.version}`, player);
    }
  });
}
for (const count of [100, 1000]) {
  const size = `${count} players`;
  const event = await time("http: create an event", size, () =>
    createEvent(site, { title: "Open", players: roster(count) }),
  );
  await time("http: pair a round", size, () => ok(order(site, event, "pair")));
  await time("http: read an event", size, () => readEvent(site, event));
}
for (const count of [20, 200]) {
  const body = { title: "Study", pdn: createPdn(count) };
  const size = `${count} chapters`;
  const { id } = await time("http: publish a study", size, () =>
    ok(send(site, {}, "/studies", body), 201),
  );
  await time("http: read a study", size, () => ok(get(site, `/api/v1/studies/${id}`)));
}
await site.stop();
