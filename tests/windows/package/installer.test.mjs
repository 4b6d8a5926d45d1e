// A teacher's use of the installer, under Wine with a Thai user name. scripts/test-windows runs it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { createScratchDirectory, outputOf, run } from "../../cli/run.mjs";
import { startGame, state } from "../../server/support/client.mjs";
import { signInHost } from "../../server/support/host.mjs";
import { accepts, launch, waitUntil } from "../../server/support/processes.mjs";
import { createWineEnvironment } from "../wine.mjs";

const USER = "ครูสมชาย";
const directory = createScratchDirectory();
const packages = process.env.MAKHOS_PACKAGES;
const installer = `${packages}/${readdirSync(packages).find((name) => name.endsWith(".exe"))}`;
const profile = `${directory}/wine/drive_c/users/${USER}`;
const programs = `${profile}/AppData/Local/Programs/Makhos`;
const data = `${profile}/.local/share/makhos`;
const opened = `${directory}/opened.txt`;

const display = await launch(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], /^\d+\n/m);
const env = {
  ...createWineEnvironment(directory),
  USER,
  DISPLAY: `:${/^\d+$/m.exec(display.output)[0]}`,
};
after(async () => {
  run("wineserver", ["--kill"], { env });
  await display.stop();
});

/** Its descendants may outlive it, so it gets no pipes. */
async function runDetached(...command) {
  const [status] = await once(spawn("wine", command, { env, stdio: "ignore" }), "exit");
  assert.equal(status, 0, command.join(" "));
}

const readOpenedLinks = () =>
  existsSync(opened) ? readFileSync(opened, "utf8").trim().split("\n") : [];

/** Returns the URL that the browser was asked to open. */
async function doubleClick() {
  const count = readOpenedLinks().length;
  await runDetached("start", "/unix", `${programs}/makhos.exe`);
  return new URL(await waitUntil(() => readOpenedLinks()[count]));
}

let site;
let game;

test("it installs for the user, with shortcuts and an entry for uninstalling", async () => {
  await runDetached("wineboot");
  writeFileSync(`${directory}/browser`, `#!/bin/sh\necho "$1" >>${opened}\n`, { mode: 0o755 });
  const browsers = ["HKCU\\Software\\Wine\\WineBrowser", "/v", "Browsers"];
  await runDetached("reg", "add", ...browsers, "/d", `${directory}/browser`, "/f");
  await runDetached(installer, "/S");
  assert.ok(existsSync(`${programs}/licences/sqlite3.txt`));
  assert.ok(existsSync(`${profile}/Desktop/Makhos.lnk`));
  const key = "HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\Makhos";
  await runDetached("reg", "query", key);
});

test("a double click opens the classroom page, and a second one finds the first", async () => {
  const [first, second] = [await doubleClick(), await doubleClick()];
  assert.deepEqual([first.pathname, second.origin], ["/host", first.origin]);
  site = { url: first.origin, port: Number(first.port) };
  const host = await signInHost(site, second);
  assert.equal((await host.read("/network")).port, site.port);
  game = await startGame(site, { clock: { seconds: 600 } }, ["11-15", "22-18"]);
  assert.match(readFileSync(`${data}/makhos.log`, "utf8"), new RegExp(`serving .*${USER}`));
});

test("an upgrade stops the server, and the game goes on at the same address", async () => {
  await runDetached(installer, "/S");
  assert.equal(await accepts(site.port), false);
  assert.match(readFileSync(`${data}/makhos.log`, "utf8"), /info stopped/);
  assert.equal((await doubleClick()).origin, site.url);
  assert.deepEqual((await state(site, game)).moves, ["11-15", "22-18"]);
});

test("makhos.exe analyzes, reviews and speaks Hub as the Linux program does", () => {
  const runExe = (words, options) =>
    outputOf("wine", [`${programs}/makhos.exe`, ...words], { env, ...options });
  const runLinux = (words) => outputOf("build/release/makhos", words);
  const analyze = ["analyze", "--json", "--nodes", "30000", "--moves", "11-15 22-18"];
  assert.deepEqual(JSON.parse(runExe(analyze)).lines, JSON.parse(runLinux(analyze)).lines);
  assert.equal(runExe(["--help"]), runLinux(["--help"]));

  const text = '[Black "น้ำ"]\r\n[FEN "B:W18,26,27:B6,9,10"]\r\n1. 10-14 18-15 2. 14-18 *\r\n';
  writeFileSync(`${directory}/เกม.pdn`, `\ufeff${text}`, "utf16le");
  const review = ["review", "--json", `${directory}/เกม.pdn`];
  assert.equal(runExe(review), runLinux(review));

  const input = "hub\r\ninit\r\nset-param name=book value=false\r\nlevel depth=3\r\ngo think\r\n";
  assert.match(runExe(["hub"], { input }), /^id name=Makhos.*^ready$.*^done move=\d+-\d+/ms);
});

test("uninstalling stops the server and removes the program, and the data stays", async () => {
  await runDetached(`${programs}/uninstall.exe`, "/S");
  await waitUntil(() => !existsSync(programs) && !existsSync(`${profile}/Desktop/Makhos.lnk`));
  assert.equal(await accepts(site.port), false);
  const count = `SELECT count(*) FROM events WHERE entity = '${game.id.replace("-", "")}'`;
  assert.equal(outputOf("sqlite3", [`${data}/rooms.db`, count]), "4\n");
});
