// Finding a game, and being the same player on every device.
import { sql, waitUntil } from "../server/support/processes.mjs";
import { startPushService } from "../server/support/push.mjs";
import { button, confirm, downloaded, playerCard, status, stored, test } from "./support/rooms";
import { startMakhos } from "./support/servers";
import { expect, expectAccessible, PHONE, playMove, ready, tapTwice, visit } from "./support/site";

test.use(PHONE);

let server: Awaited<ReturnType<typeof startMakhos>>;
let pushService: Awaited<ReturnType<typeof startPushService>>;
test.use({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads this pattern
  baseURL: async ({}, use) => {
    pushService ??= await startPushService();
    server ??= await startMakhos("--bots", "1", "--push-service", pushService.origin);
    await use(server.url);
  },
});
test.afterAll(() => server.stop());

async function ask(path: string, token?: string, body?: object) {
  const response = await fetch(`${server.url}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    headers: token ? { authorization: `Bearer ${token}` } : {},
  });
  return response.json();
}

async function roomOf(page) {
  await page.waitForURL(/\/r\/\w{8}/);
  await ready(page);
  return /\/r\/(\w{8})/.exec(page.url())[1];
}

/** Makes one move each, whichever side the page has, and has the other player resign. */
async function winAgainst(page, { token }) {
  const id = await roomOf(page);
  const { you } = await ask(`/rooms/${id}`, token);
  for (const [index, move] of ["11-15", "24-20"].entries()) {
    if (you === ["black", "red"][index])
      await ask(`/rooms/${id}/moves`, token, { ply: index + 1, move });
    else await playMove(page, move, "tap");
    await expect.poll(async () => (await ask(`/rooms/${id}`)).moves).toHaveLength(index + 1);
  }
  await ask(`/rooms/${id}/actions`, token, { type: "resign" });
}

test("a seeker solves puzzles until paired, wins a rated game, and finds it on their page", async ({
  page,
}) => {
  await visit(page, "/online");
  await expect(page.getByText("No other player is here just now")).toBeVisible();
  expect(await stored(page, "player")).toBeUndefined();
  await tapTwice(page.getByRole("button", { name: "3 min" }));
  await expect(page.getByText("Looking for an opponent…")).toBeVisible();
  await expect(page.locator(".quick-match .offer").last()).toContainText(/BOT.*A program/);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Solve puzzles" }).tap();
  await expect(page.locator(".game-watcher")).toHaveText("Searching…");

  const rival = await ask("/players", undefined, {});
  await ask("/seeks", rival.token, { clock: { seconds: 180, increment: 2 }, rated: true });
  await roomOf(page);
  await expect(page.locator(".players")).toContainText(`${rival.name}`);
  await expect(button(page, "Take back")).toHaveCount(0);
  await winAgainst(page, rival);
  await expect(status(page)).toContainText("You win! +162");
  await expect(page.locator(".player").first()).toContainText("1662?");
  await expectAccessible(page);

  await page.getByRole("link", { name: rival.name }).tap();
  await expect(page.getByText("Your score against them: 1 won, 0 drawn, 0 lost.")).toBeVisible();
  await expect(page.getByRole("img", { name: /from 1500 on .* to 1338/ })).toBeVisible();
  await expectAccessible(page);
  expect(await downloaded(page, "Download all (PDN)")).toMatch(
    new RegExp(`${rival.name}[^]*24-20`),
  );
  await confirm(page, "Block");
  await expect(page.getByText("You have blocked this player.")).toBeVisible();
  const { id } = (await stored(page, "player")).card;
  expect((await ask("/challenges", rival.token, { to: id })).error.code).toBe("not-available");
  await button(page, "Unblock").tap();
  await expect(button(page, "Challenge")).toBeVisible();
  await page.getByRole("link", { name: "Lost −162" }).tap();
  await expect(page).toHaveURL(/moves=11-15\+24-20/);
  expect(decodeURIComponent(page.url().replaceAll("+", " "))).toContain(rival.name);

  sql(server.db, `UPDATE ratings SET settled = 1, deviation = 6e10 WHERE player = '${id}'`);
  await visit(page, "/online");
  await expect(page.locator(".leaders li")).toHaveText([/^1.*1662$/]);
  await page.getByRole("region", { name: "Bots" }).getByRole("button").tap();
  await page.getByLabel("Red", { exact: true }).check();
  await button(page, "Send the challenge").tap();
  await expect(status(page)).toContainText("Your turn");
  await expect(playerCard(page, "black")).toContainText("BOT");
  const live = await ask("/lobby");
  expect(live.games).toMatchObject([{ room: await roomOf(page) }]);
  await page.getByRole("link", { name: "Puzzles" }).tap();
  // Its text depends on the side that was drawn.
  await page.locator(".game-watcher a").tap();
  await confirm(page, "Call off");
  await expect(status(page)).toContainText("The game was called off");
});

test("a challenge by link starts a game at days a move, which waits under Your turn", async ({
  page,
  newPerson,
}) => {
  await visit(page, "/online");
  await page.getByRole("button", { name: "Make a challenge" }).tap();
  const form = page.getByRole("dialog");
  for (const label of ["Only by link", "Days", "Red"])
    await form.getByLabel(label, { exact: true }).check();
  await expectAccessible(page);
  await button(page, "Send the challenge").tap();
  const link = await page.getByLabel("Link to the challenge").inputValue();
  await visit(page, "/puzzle");

  const friend = await newPerson({ locale: "th-TH" });
  await visit(friend, link);
  await expect(friend.locator(".linked-challenge")).toContainText(/ตาละ\s3\sวัน.*คุณเล่นฝ่ายดำ/);
  await button(friend, "รับคำท้า").click();
  await playMove(friend, "11-15");
  const id = await roomOf(friend);
  await expect.poll(async () => (await ask(`/rooms/${id}`)).moves).toHaveLength(1);

  await page.reload();
  await page.getByRole("img", { name: "A game is waiting for you" }).tap();
  await expect(page).toHaveTitle("(1) Play people");
  await page.getByRole("region", { name: "Your turn" }).getByRole("link").tap();
  await playMove(page, "24-20", "tap");
  await expect(friend.getByRole("timer").first()).toHaveText("3 วัน");

  const event = await ask("/tournaments", undefined, { title: "Club night" });
  const listing = { type: "settings", settings: { listed: true } };
  await ask(`/tournaments/${event.id}/actions`, event.token, listing);
  expect(JSON.stringify(await ask("/tournaments"))).not.toContain("Club night");
  sql(server.db, "UPDATE listings SET status = 1");
  await visit(page, "/online");
  await expect(page.getByRole("link", { name: "Club night" })).toHaveAttribute(
    "href",
    `/t/${event.id}`,
  );
  const { card } = await stored(page, "player");
  const other = await ask("/players", undefined, {});
  const sent = await ask("/challenges", other.token, { to: card.id });
  await button(page, "Decline").tap();
  await expect.poll(async () => (await ask(`/challenges/${sent.id}`)).status).toBe("declined");
  await ask("/challenges", other.token, { open: true, clock: { days: 1 } });
  await page.getByRole("region", { name: "Open challenges" }).getByRole("button").tap();
  await expect(page.locator(".players")).toContainText(other.name);
});

test("a player who asks for it is notified of their turn", async ({ newPerson }) => {
  const page = await newPerson({ serviceWorkers: "allow", locale: "th-TH" });
  // The browser's own push service is on the internet, so one on loopback stands in for it.
  await page.addInitScript(
    (subscription) => {
      let held = null;
      const unsubscribe = async () => {
        held = null;
      };
      Notification.requestPermission = async () => "granted";
      PushManager.prototype.getSubscription = async () => held;
      PushManager.prototype.subscribe = async () => {
        held = { toJSON: () => subscription, unsubscribe };
        return held;
      };
    },
    { endpoint: `${pushService.origin}/201`, expirationTime: null, keys: pushService.keys },
  );
  const started = page.context().waitForEvent("serviceworker");
  await visit(page, "/me");
  await button(page, "สร้างบัญชีผู้เล่น").click();
  const choice = page.getByLabel("แจ้งเตือนเมื่อถึงตาฉัน");
  await expect(choice).not.toBeChecked();
  await choice.check();
  const { token, card } = await stored(page, "player");
  const subscribed = () => expect.poll(async () => (await ask("/me", token)).push);
  await subscribed().toBe(true);

  const rival = await ask("/players", undefined, {});
  const terms = { to: card.id, side: "black", clock: { days: 1 } };
  const { id } = await ask("/challenges", rival.token, terms);
  const { room } = await ask(`/challenges/${id}/accept`, token, {});
  await ask(`/rooms/${room}/moves`, rival.token, { ply: 1, move: "11-15" });
  const message = await waitUntil(() => pushService.received.find(({ tag }) => tag === room));
  const worker = await started;
  const opened = await worker.evaluate(async (data) => {
    const seen = [];
    registration.showNotification = async (title, { body, data }) => {
      seen.push(title, body);
      const notification = { data, close: () => seen.push("closed") };
      const tap = { notification, waitUntil: () => undefined };
      dispatchEvent(Object.assign(new Event("notificationclick"), tap));
    };
    const url = await new Promise((resolve) => {
      clients.openWindow = resolve;
      dispatchEvent(Object.assign(new PushEvent("push", { data }), { waitUntil: () => undefined }));
    });
    return [...seen, url];
  }, JSON.stringify(message));
  expect(opened).toEqual([rival.names.th, "ถึงตาคุณแล้ว", "closed", `${server.url}/r/${room}`]);

  await choice.uncheck();
  await subscribed().toBe(false);
});
