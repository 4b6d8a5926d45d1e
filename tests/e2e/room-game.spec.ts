import { advanceClock } from "../server/support/processes.mjs";
import { PLAIN_HTTP_HOST } from "./support/chromium";
import {
  api,
  button,
  confirm,
  createRoom,
  joinRoom,
  playerCard,
  playInTurn,
  startGame,
  status,
  test,
} from "./support/rooms";
import { startMakhos } from "./support/servers";
import { expect, expectAccessible, PHONE, pieces, playMove, visit } from "./support/site";
import { stored } from "./support/storage";

// Black takes every piece in each.
const AMERICAN_GAME =
  "10-15 21-17 6-10 24-20 9-14 27-24 14x21 24-19 15x24 28x19 11-16 20x11 8x15x24 31-27 24x31 32-28 10-15 22-17 31x22x13 23-18 15x22 25x18 7-10 30-25 21x30 29-25 30x21 18-14 10x17 28-24 12-16 24-19 16x23";
const THAI_GAME =
  "26-23 8-11 25-22 6-9 27-24 4-8 24-19 9-14 22-18 2-6 18x9x2 5-9 2x13 11-16 19x12 1-6 13x2x11x4 3-8 12x3";

// Three boards are drawn after each move, and small ones cost less.
test.use({ viewport: { width: 800, height: 560 } });

function pastGames(page) {
  return stored(page, "games").then((games = []) =>
    games.sort((one, other) => other.time - one.time),
  );
}

test("two friends play a whole game while a third watches, then swap sides", async ({
  page: ann,
  newPerson,
  site,
}) => {
  await visit(ann, "/friend");
  await ann.getByLabel("Your name").fill("Ann <b>");
  const id = await createRoom(ann);
  await expect(ann.getByText("This link works only on this computer")).toBeVisible();
  await expectAccessible(ann);

  const link = await ann.getByLabel("Link to the room").inputValue();
  expect(link).toBe(`${site.url}/r/${id}?openExternalBrowser=1`);
  const toLine = await ann.getByRole("link", { name: "Send with LINE" }).getAttribute("href");
  expect(new URL(toLine).searchParams.get("text")).toContain(link);

  const bee = await newPerson();
  await visit(bee, link);
  await expect(bee.getByRole("heading", { level: 1 })).toHaveText("Ann <b> invites you to play");
  await expect(bee.locator(".room-terms")).toContainText(
    /American checkers.*No clock.*You play Red.*seven days/,
  );
  await expectAccessible(bee);
  expect((await api(site.url, `/${id}`)).status).toBe("waiting");
  await joinRoom(bee, "Bee");
  await expect(status(ann)).toHaveText(/^Your turnTap a ringed piece/);

  const watcher = await newPerson();
  await visit(watcher, link);
  await expect(ann.getByRole("img", { name: "1 watching" })).toBeVisible();
  await expect(watcher.locator(".board[data-movable]")).toHaveCount(0);
  await expectAccessible(ann);

  await playInTurn([ann, bee], AMERICAN_GAME);
  await expect(status(ann)).toHaveText("You win!Red has no pieces left.");
  await expect(status(bee)).toContainText("You lost");
  await expect(status(watcher)).toContainText("Black wins");
  expect(await pieces(watcher)).toEqual(await pieces(ann));
  await expectAccessible(bee);
  expect(await pastGames(bee)).toMatchObject([
    { mode: "room", side: "red", result: "black", moves: AMERICAN_GAME.split(" ") },
  ]);
  expect(await pastGames(watcher)).toEqual([]);

  await button(ann, "Rematch").click();
  await button(bee, "Play again").click();
  await playInTurn([bee, ann], "11-15 22-18");
  await expect(status(bee)).toHaveText("Your turnYou must capture.");
  await expect(playerCard(watcher, "red")).toContainText("Ann <b>1");
  await expect(playerCard(watcher, "black")).toContainText("Bee0");
  await expect(watcher.locator('[data-square="18"] [data-piece]')).toBeVisible();
});

test("a whole Thai game on phones, on plain http, joined by a typed code", async ({
  newPerson,
  site,
}) => {
  const baseURL = site.url.replace("127.0.0.1", PLAIN_HTTP_HOST);
  const phone = { ...PHONE, baseURL, locale: "th-TH" };
  const [nam, fah, watcher] = [
    await newPerson(phone),
    await newPerson(phone),
    await newPerson(phone),
  ];
  await visit(nam, "/friend");
  expect(await nam.evaluate("isSecureContext")).toBe(false);
  await nam.getByText("ตัวเลือก").click();
  await nam.getByLabel("กติกาไทย").check();
  await nam.getByLabel("จับเวลา", { exact: true }).check();
  await expectAccessible(nam);
  const id = await createRoom(nam);
  await button(nam, "คัดลอก").click();
  await expect(button(nam, "คัดลอกแล้ว")).toBeVisible();
  await expect(nam.locator(".reach-notice")).toHaveCount(0);
  await nam.locator(".room-terms").scrollIntoViewIfNeeded();

  await visit(fah, "/friend");
  await fah.getByLabel("มีรหัสห้องแล้ว?").fill(` ${id.slice(0, 3)} - ${id.slice(3)}`.toLowerCase());
  await button(fah, "เข้าห้อง").click();
  await expect(fah.locator(".room-terms")).toContainText(
    /หมากฮอสไทย.*ฝ่ายละ 10 นาที ทดตาละ\s5\sวินาที.*นาน 2\sนาที/,
  );
  await joinRoom(fah, "น้ำฟ้า");
  await expect(playerCard(nam, "red")).toContainText("น้ำฟ้า");
  for (const part of [".players", ".board", ".tools"]) {
    await expect(nam.locator(part)).toBeInViewport({ ratio: 1 });
  }

  await visit(watcher, `/r/${id.toLowerCase()}`);
  await playInTurn([nam, fah], THAI_GAME);
  await expect(status(nam)).toContainText("คุณชนะ!");
  await expect(status(watcher)).toContainText("ฝ่ายดำชนะ");
  expect(await pastGames(fah)).toMatchObject([{ rules: "thai", names: { red: "น้ำฟ้า" } }]);
});

test("takebacks, draw offers and phrases in each reader's language", async ({
  page: ann,
  newPerson,
  site,
}) => {
  const game = await startGame(ann, site.url, { clock: { seconds: 600, increment: 300 } });
  const bee = await newPerson({ locale: "th-TH" });
  await visit(bee, `/r/${game.id}#seat=${game.redToken}`);
  await expect(button(ann, "Take back")).toBeDisabled();

  await playInTurn([ann, bee], "11-15 24-20 8-11");
  const clock = bee.getByRole("timer", { name: "เวลาของฝ่ายดำ" });
  await expect(clock).toHaveText(/^1[45]:/);
  await button(ann, "Take back").click();
  await expect(status(bee)).toHaveText("เพื่อนขอเดินใหม่");
  await expectAccessible(bee);
  await button(bee, "ให้เดินใหม่").click();
  await expect(status(ann)).toHaveText("Your turnThe move was taken back.");
  await expect(clock).toHaveText(/^(9|10):/);
  expect(await pieces(ann)).toHaveProperty("8", "black-man");

  await button(ann, "Chat").click();
  await expectAccessible(ann);
  await ann.getByRole("button", { name: "Nice move!" }).click();
  await expect(bee.getByRole("log")).toContainText("Ann: 👏 เดินสวยมาก");
  await expect(playerCard(bee, "black").locator(".bubble")).toContainText("เดินสวยมาก");

  await confirm(ann, "Offer draw");
  await button(bee, "ไม่ดีกว่า").click();
  await expect(ann.getByText("No draw. Play on!")).toBeVisible();
  await confirm(bee, "ขอเสมอ");
  await button(ann, "Agree to a draw").click();
  await expect(status(bee)).toContainText("ทั้งสองฝ่ายตกลงเสมอกัน");
  await expect(playerCard(ann, "black").locator(".score")).toHaveText("½ point");
});

test("a game ends by resignation, after asking, or on time", async ({ page, site }) => {
  await startGame(page, site.url);
  await playMove(page, "11-15");
  await expect(status(page)).toHaveText("Your friend is awayThe game will wait 7 days.");
  await confirm(page, "Resign");
  await expect(status(page)).toContainText("Black resigned.");

  const game = await startGame(page, site.url, { clock: { seconds: 1 } });
  await playMove(page, "11-15");
  await expect.poll(async () => (await game.room()).moves).toEqual(["11-15"]);
  await game.redPlays(2, "24-20");
  await expect(status(page)).toContainText("Black ran out of time.");
  await expect(page.getByRole("timer", { name: "Black’s time" })).toHaveText("0:00");
});

test("a friend who stays away for two minutes can be claimed against", async ({ page }) => {
  const server = await startMakhos();
  try {
    const game = await startGame(page, server.url, { clock: { seconds: 600 } });
    await expect(playerCard(page, "red")).toContainText("Away");
    await playMove(page, "11-15");
    await expect(status(page)).toContainText(/Your friend is awayClaim the win in [12]:/);
    await expect(button(page, "Claim the win")).toHaveCount(0);
    advanceClock(server.db, 120);
    await expect.poll(async () => (await game.room()).claimIn).toBe(0);
    await page.reload();
    await button(page, "Claim the win").click();
    await expect(status(page)).toHaveText("You win!Red left the game.");
  } finally {
    await server.stop();
  }
});
