// What waits for a player is shown on whichever page they have open.
import { act, ok } from "../server/support/client.mjs";
import { BLITZ, challenge, me, newPlayer, playMatch, seek } from "../server/support/players.mjs";
import { sql } from "../server/support/processes.mjs";
import { button, setHidden, status, stored, test } from "./support/rooms";
import { startMakhos } from "./support/servers";
import { expect, PHONE, playMove, visit } from "./support/site";

test.use(PHONE);

let server: Awaited<ReturnType<typeof startMakhos>>;
test.use({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads this pattern
  baseURL: async ({}, use) => {
    server ??= await startMakhos();
    await use(server.url);
  },
});
test.afterAll(() => server.stop());

async function createPagePlayer(page) {
  await visit(page, "/me");
  await button(page, "Make my player").tap();
  await expect.poll(async () => (await stored(page, "player"))?.card).toBeTruthy();
  const { token, card } = await stored(page, "player");
  return { token, id: card.id };
}

test("an ending, a rematch offer and a challenge reach a player on another page", async ({
  page,
}) => {
  const [player, rival] = [await createPagePlayer(page), await newPlayer(server)];
  await visit(page, "/learn");
  const game = await playMatch(server, rival, player, { clock: { days: 1 } }, 2);
  await ok(act(server, game.black, "resign"));
  await expect(page.getByText("A game of yours has ended.")).toBeVisible();
  await ok(act(server, game.black, "offer-rematch"));
  await expect(page.getByText("You are offered a rematch.")).toBeVisible();
  await challenge(server, rival, { to: player.id });
  await page.getByRole("link", { name: "You are challenged" }).tap();
  const row = page.getByRole("region", { name: "While you were away" }).getByRole("link");
  await expect(row).toHaveText(/You won.*Rematch\?/);
  await row.tap();
  await expect(button(page, "Play again")).toBeVisible();
  await expect.poll(async () => (await me(server, player)).ended).toEqual([]);

  await button(page, "Report").tap();
  await button(page, "Cheating").tap();
  await expect(page.getByText("The host will look at it.")).toBeVisible();
  expect(sql(server.db, "SELECT path, reason FROM reports")).toBe(`/p/${rival.id}|cheating`);
});

test("a rated player stays present in a hidden tab, and is warned on another page", async ({
  page,
}) => {
  const [player, rival] = [await createPagePlayer(page), await newPlayer(server)];
  // A page that sees its player's challenge being accepted would open the room by itself.
  await page.goto("about:blank");
  const game = await playMatch(server, player, rival, { clock: { seconds: 600 } }, 2);
  await visit(page, "/learn");
  await page.getByRole("link", { name: /Your move! [45]:\d\d/ }).tap();
  await expect(status(page)).toContainText("Your turn");
  for (const name of await page.locator(".player-name").all()) {
    expect(await name.evaluate((each) => each.scrollWidth <= each.clientWidth)).toBe(true);
  }
  const reopened = page.waitForResponse(/\/rooms\/\w+\/events/);
  await setHidden(page, true);
  await reopened;
  await setHidden(page, false);
  await playMove(page, "10-14", "tap");
  await ok(act(server, game.red, "resign"));
  await expect(status(page)).toContainText("You win!");
  expect(JSON.stringify((await stored(page, "rooms")) ?? "")).not.toContain(player.token);
});

test("a seeker who gave up is called when someone else seeks", async ({ page }) => {
  await visit(page, "/online");
  await page.getByRole("button", { name: "10 min" }).tap();
  await page.getByLabel("Call me when someone wants to play").check();
  await expect(page.getByText("For the next three hours")).toBeVisible();
  await button(page, "Stop").tap();
  await expect(page.getByRole("button", { name: "10 min" })).toBeVisible();
  await visit(page, "/learn");
  await seek(server, await newPlayer(server), BLITZ);
  await expect(page.getByText("Someone is looking for a game.")).toBeVisible();
  await page.getByRole("img", { name: "A game is waiting for you" }).tap();
  await button(page, "Play").tap();
  await page.waitForURL(/\/r\//);
});
