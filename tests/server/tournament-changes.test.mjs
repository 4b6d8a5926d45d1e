// What a result sends to a phone, and events that an earlier release stored.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { load } from "../web/load.mjs";
import { ok } from "./support/client.mjs";
import { checkShape } from "./support/contract.mjs";
import { newSqliteFile, startMakhos } from "./support/processes.mjs";
import { boardsOf, createEvent, order, readEvent, TOURNAMENTS } from "./support/tournaments.mjs";

const { applyChanges } = await load("web/pages/tournament/apply-changes.ts");

let site;
before(async () => {
  const db = newSqliteFile();
  copyFileSync("tests/fixtures/tournaments-2.db", db);
  site = await startMakhos(db);
});
after(() => site.stop());

test("finished events of schema 2 keep their standings, and a running one is upgraded", async () => {
  for (const saved of JSON.parse(readFileSync("tests/fixtures/tournaments-2.json", "utf8"))) {
    const event = await readEvent(site, saved);
    assert.equal(event.status, saved.status);
    assert.deepEqual(
      event.standings.map(({ noShow, ...row }) => row),
      saved.standings,
    );
    assert.deepEqual(event.teamStandings, saved.teamStandings);
    assert.deepEqual(
      event.rounds.map(({ pairings }) => pairings.map(({ winner }) => winner)),
      saved.winners,
    );
    assert.deepEqual(event.you.tokens, saved.tokens);
    const renamed = await ok(order(site, saved, "settings", { settings: { title: "Renamed" } }));
    const compare = saved.status === "finished" ? assert.deepEqual : assert.notDeepEqual;
    compare(renamed.standings, event.standings);
  }
});

async function* streamChanges(id) {
  const response = await fetch(`${site.url}${TOURNAMENTS}/${id}/events?changes=1`);
  let buffer = "";
  for await (const part of response.body) {
    const messages = (buffer + Buffer.from(part)).split("\n\n");
    buffer = messages.pop();
    for (const message of messages) if (message.startsWith("event: changes")) yield message;
  }
}

const FORMATS = [
  { teams: 2, tieBreaks: ["head-to-head", "opponents", "beaten", "minor"] },
  { divisions: ["A", "B"] },
  { teamBoards: 3, divisions: ["A", "B"], system: "round-robin" },
  { system: "groups", groups: 2 },
  { system: "knockout", thirdPlace: true },
];

for (const format of FORMATS) {
  test(`streamed changes rebuild the whole state: ${JSON.stringify(format)}`, async () => {
    const players = Array.from({ length: 18 }, (_, index) => ({
      name: `Pupil ${index}`,
      team: `School ${index % 6}`,
      division: format.divisions?.[index % 2],
    }));
    const organiser = await createEvent(site, { ...format, players });
    const { id } = organiser;
    for (let round = 1; round <= 3; round++) {
      await ok(order(site, organiser, "pair"));
      const atPairing = await readEvent(site, { id });
      const stream = streamChanges(id);
      let known = atPairing;
      for (const { board, black, red } of boardsOf(known).filter(({ over }) => !over)) {
        const isDrawn = board % 4 === 0 && format.system !== "knockout";
        const results = [isDrawn ? "draw" : [black, red][(board + round) % 2]];
        const next = stream.next();
        const { seq } = await ok(order(site, organiser, "result", { round, board, results }));
        for (let { value } = await next; ; { value } = await stream.next()) {
          const changes = JSON.parse(value.slice(value.indexOf("{")));
          checkShape("TournamentChanges", changes);
          assert.ok(value.length < 2000, value);
          known = applyChanges(known, changes) ?? known;
          if (changes.seq === seq) break;
        }
        assert.deepEqual(known, { ...(await readEvent(site, { id })), now: known.now });
      }
      await stream.return();
      const sincePairing = await readEvent(site, { id }, `/changes?after=${atPairing.seq}`);
      assert.deepEqual(applyChanges(atPairing, sincePairing), known);
    }
  });
}
