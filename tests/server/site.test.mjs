// The embedded site over HTTP, and its export.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { act, call, create, get, join, move, ok, post, state } from "./support/client.mjs";
import {
  createTemporaryDirectory,
  MAKHOS,
  newSqliteFile,
  run,
  startMakhos,
  waitUntil,
} from "./support/processes.mjs";

let site;
before(async () => {
  site = await startMakhos(newSqliteFile());
});
after(() => site.stop());

const stylePath = async () =>
  /<link rel="stylesheet" href="\.?(.*?)"/.exec(await ok(get(site, "/")))[1];
const tag = (html, name) => new RegExp(`property="og:${name}" content="(.*?)"`).exec(html)[1];

/** The texts of a page's preview, and the query of its picture, which must be there. */
async function preview(path) {
  const html = await ok(get(site, path));
  const image = new URL(tag(html, "image").replaceAll("&#38;", "&"));
  assert.equal(image.origin, site.url);
  const { headers } = await get(site, image.pathname + image.search);
  assert.equal(headers["content-type"], "image/png");
  const [title, description] = [tag(html, "title"), tag(html, "description")];
  return { html, title, description, ...Object.fromEntries(image.searchParams) };
}

test("a page comes in the language asked for, under a strict policy", async () => {
  for (const [path, accepted, language] of [
    ["/", "", "en"],
    ["/learn/", "th-TH,th;q=0.9,en;q=0.8", "th"],
    ["/learn", "en-US, th", "en"],
    ["/learn", "fr, en;q=0.2, th;q=0.5", "th"],
    ["/?fbclid&lang=th", "en", "th"],
    ["/puzzle?lang=en", "th", "en"],
    ["/nowhere", "th", "th"],
  ]) {
    const reply = await get(site, path, { headers: { "accept-language": accepted } });
    assert.equal(reply.status, path === "/nowhere" ? 404 : 200, path);
    assert.match(reply.body, new RegExp(`<html[^>]* lang="${language}"`), path);
    assert.match(reply.headers["content-security-policy"], /default-src/);
    assert.match(reply.headers.vary, /Accept-Language/);
    assert.equal(reply.headers["cache-control"], "no-cache");
  }
});

test("an asset is compressed as the client allows, and cached for good", async () => {
  const path = await stylePath();
  const plain = await get(site, path);
  assert.match(plain.headers["cache-control"], /immutable/);
  for (const [accepted, encoding, unpack] of [
    ["gzip, deflate, br", "br", brotliDecompressSync],
    ["br;q=0, gzip", "gzip", gunzipSync],
  ]) {
    const headers = { "accept-encoding": accepted };
    const reply = await get(site, path, { headers });
    assert.equal(reply.headers["content-encoding"], encoding);
    assert.deepEqual(unpack(reply.bytes), plain.bytes);
    assert.notEqual(reply.headers.etag, plain.headers.etag);
    headers["if-none-match"] = `W/${reply.headers.etag}`;
    assert.equal((await get(site, path, { headers })).status, 304);
  }
  const head = await call(site, "HEAD", path);
  assert.deepEqual([head.body, head.headers["content-length"]], ["", `${plain.bytes.length}`]);
  assert.equal((await get(site, "/assets/..%2f..%2fsite.json")).status, 404);
});

test("a room's link has a preview card with no typed name, and fetching it takes no seat", async () => {
  const asked = { name: '"><b>น้ำ', rules: "thai", clock: { seconds: 300, increment: 3 } };
  const room = await create(site, asked);
  const html = await ok(get(site, `/r/${room.id}?openExternalBrowser=1`));
  assert.equal(tag(html, "title"), "You are invited to play checkers");
  assert.match(tag(html, "description"), /Thai checkers · 5 min \+ 3 s a move/);
  assert.equal((await preview(`/r/${room.id}`)).rules, "thai");
  assert.match(tag(await ok(get(site, `/r/${room.id}?lang=th`)), "description"), /5 นาที/);
  assert.equal((await state(site, room)).status, "waiting");
  await ok(join(site, room, { name: "Bo" }));
  const playing = await ok(get(site, `/r/${room.id}`));
  assert.equal(tag(playing, "title"), "A game of checkers");
  assert.ok(!(html + playing).includes("น้ำ"));
  assert.match(tag(await ok(get(site, "/r/22222222")), "title"), /invited/);
});

test("a preview is in its sender's language, with an absolute image on every page", async () => {
  const { id } = await create(site);
  assert.match(tag(await ok(get(site, `/r/${id}?hl=th`)), "title"), /หมากฮอส/);
  for (const path of ["/", "/online?challenge=X&hl=th", "/review", "/r/22222222"]) {
    assert.equal(tag(await ok(get(site, path)), "image"), `${site.url}/card.png`);
  }
  assert.match(await ok(get(site, "/online?hl=th")), /<html[^>]* lang="th"/);
  const headers = { "accept-language": "en", "upgrade-insecure-requests": "1" };
  assert.match(await ok(get(site, "/online?hl=th", { headers })), /<html[^>]* lang="en"/);
});

test("a game's link shows its last move, and no name from a class's room", async () => {
  const room = await create(site, { side: "none" });
  const seats = [await ok(join(site, room, { name: "Pupil" })), await ok(join(site, room))];
  await ok(
    move(
      site,
      seats.find(({ side }) => side === "black"),
      1,
      "11-15",
    ),
  );
  const shown = await preview(`/r/${room.id}`);
  assert.deepEqual([shown.moves, shown.html.includes("Pupil")], ["11-15", false]);
});

test("a puzzle's link shows its position, and neither its solution nor its theme", async () => {
  const { puzzles } = await ok(get(site, "/api/v1/puzzles/2027-01-02?rules=thai"));
  const shown = await preview("/puzzle?rules=thai&date=2027-01-02&tier=hard&lang=th");
  assert.deepEqual([shown.rules, shown.fen, shown.moves], ["thai", puzzles[2].fen, undefined]);
  assert.match(shown.description, /ยาก/);
  const practice = await preview("/puzzle?puzzle=two-for-one-easy-2");
  const rows = readFileSync("data/american/puzzles/two-for-one-easy.tsv", "utf8").split("\n");
  assert.ok(rows[2].includes(practice.fen));
  assert.doesNotMatch(practice.title + practice.description, /two/i);
  assert.match((await preview("/puzzle")).title, /to move/);
  for (const query of ["date=x", "puzzle=-", "puzzle=fork-easy-99999"]) {
    assert.match(tag(await ok(get(site, `/puzzle?${query}`)), "image"), /card.png/);
  }
  const headers = { "sec-fetch-dest": "document", "accept-encoding": "br" };
  assert.equal((await get(site, "/puzzle", { headers })).headers["content-encoding"], "br");
});

test("a study's link shows its title as text, and a set position before its moves", async () => {
  const study = { title: '"><b>น้ำ', pdn: '[FEN "B:W18,32:B14"] 1. 14x23 *' };
  const { id } = await ok(post(site, "/api/v1/studies", study), 201);
  const { title, description, fen } = await preview(`/s/${id}`);
  assert.deepEqual([title, fen], ["&#34;&#62;&#60;b&#62;น้ำ", "B:W18,32:B14"]);
  assert.match(description, /1 chapter /);
});

test("a player's link shows the nickname, the rating and the last game", async () => {
  const players = [];
  const seats = {};
  for (const _ of [0, 1]) {
    players.push(await ok(post(site, "/api/v1/players", {}), 201));
    await ok(post(site, "/api/v1/seeks", { rated: true }, players.at(-1)));
  }
  const [{ id, names }] = players;
  assert.match((await preview(`/p/${id}`)).description, /^Tap/);
  for (const { token } of players) {
    const { room, side } = await waitUntil(
      async () => (await ok(get(site, "/api/v1/me", { token }))).playing[0],
    );
    seats[side] = { id: room, token };
  }
  await ok(move(site, seats.black, 1, "11-15"));
  await ok(move(site, seats.red, 2, "22-18"));
  await ok(act(site, seats.red, "resign"));
  const { rating } = (await ok(get(site, `/api/v1/players/${id}`))).ratings.american;
  const shown = await preview(`/p/${id}?lang=th`);
  assert.ok(shown.title.includes(names.th) && shown.description.includes(`${rating}`));
  assert.equal(shown.moves, "22-18");
  assert.ok((await preview(`/r/${seats.red.id}`)).title.includes(names.en));
});

test("a tournament's link shows its title and its round, and nobody's name", async () => {
  const players = ["Pupil A", "Pupil B", "Pupil C"].map((name) => ({ name }));
  const asked = {
    title: "กีฬาสี <b>",
    rules: "thai",
    system: "round-robin",
    venue: "board",
    players,
  };
  const { id, token } = await ok(post(site, "/api/v1/tournaments", asked), 201);
  assert.match((await preview(`/t/${id}`)).description, /3 players · not yet started/);
  await ok(post(site, `/api/v1/tournaments/${id}/actions`, { type: "pair" }, { token }));
  const { html, title, description, rules } = await preview(`/t/${id}?lang=th`);
  assert.deepEqual([title, rules, html.includes("Pupil")], ["กีฬาสี &#60;b&#62;", "thai", false]);
  assert.match(description, /รอบที่ 1/);
  for (const path of ["/t/none", "/t/%20", "/p/none", "/s/none"]) {
    assert.match(tag(await ok(get(site, path)), "image"), /card.png/);
  }
});

test("only /embed may be framed", async () => {
  const { id } = await create(site);
  const framers = async (path) =>
    /frame-ancestors ([^;]*)/.exec((await get(site, path)).headers["content-security-policy"])[1];
  for (const path of [
    "/",
    "/puzzle",
    "/study",
    `/r/${id}`,
    "/s/x",
    "/embed/x",
    "/index.html",
    "/?/embed",
  ]) {
    assert.equal(await framers(path), "'none'", path);
  }
  for (const path of ["/embed", "/embed/?lang=th", "/embed/index.th.html"]) {
    assert.equal(await framers(path), "*", path);
  }
});

test("the page can learn whether its link works on other machines", async () => {
  for (const [host, reach] of [
    ["localhost:8080", "local"],
    ["[::1]:8080", "local"],
    ["127.0.0.1", "local"],
    ["192.168.1.20:8080", "network"],
    ["notlocalhost", "network"],
  ]) {
    const found = await ok(get(site, "/host.json", { headers: { host } }));
    assert.deepEqual(found, { rooms: true, origin: `http://${host}`, reach });
  }
  const odd = await ok(get(site, "/host.json", { headers: { host: '"><x' } }));
  assert.equal(odd.origin, site.url);
});

test("the export holds the same files, and says that it has no rooms", async () => {
  const directory = `${createTemporaryDirectory()}/public`;
  assert.equal(run(MAKHOS, "export-site", directory).status, 0);
  for (const path of ["/index.html", "/learn/index.html", await stylePath()]) {
    assert.deepEqual(readFileSync(directory + path), (await get(site, path)).bytes);
  }
  assert.deepEqual(JSON.parse(readFileSync(`${directory}/host.json`)), { rooms: false });
  const blocked = run(MAKHOS, "export-site", `${directory}/index.html/under`);
  assert.deepEqual([blocked.status, /index\.html/.test(blocked.stderr)], [1, true]);
});
