// A seat is what the server says that a token holds, and a player who is present keeps it.
import { api, button, setHidden, startGame, status, test } from "./support/rooms";
import { startFaultyNetwork } from "./support/servers";
import { expect, PHONE, playMove, visit } from "./support/site";

test.use(PHONE);

test("the next game in a freed seat is not the former occupant's", async ({ page, site }) => {
  const teacherToken = "teacher-token-0123456789";
  const { id } = await api(site.url, "", {
    side: "none",
    token: teacherToken,
    clock: { seconds: 600 },
  });
  const first = await api(site.url, `/${id}/join`, { name: "Wan" });
  await visit(page, `/r/${id}#seat=${first.token}`);
  await expect(page.getByText("The game starts when they join.")).toBeVisible();
  await visit(page, "/learn");
  await expect(page.locator(".game-watcher")).toBeVisible();

  await api(site.url, `/${id}/actions`, { type: "free-seat", side: "black" }, teacherToken);
  const next = await api(site.url, `/${id}/join`, { name: "Noi" });
  await api(site.url, `/${id}/join`, { name: "Bee" });
  await api(site.url, `/${id}/moves`, { ply: 1, move: "11-15" }, next.token);
  await api(site.url, `/${id}/actions`, { type: "resign" }, next.token);
  await expect(page.locator(".game-watcher")).toHaveCount(0);
  await expect(page).toHaveURL(/learn/);

  const rejected = page.waitForResponse((response) => response.status() === 401);
  await visit(page, "/friend");
  await rejected;
  await expect(page.getByRole("region", { name: "My rooms" })).toHaveCount(0);
  await visit(page, `/r/${id}`);
  await expect(status(page)).toContainText("Red wins");
  await visit(page, "/study");
  await expect(page.getByText(/Bee/)).toHaveCount(0);
});

test("a timed game holds a wake lock, and warns a player who is away", async ({ page, site }) => {
  await page.addInitScript(() => {
    window.lockCount = 0;
    const release = () => window.lockCount--;
    const request = async () => ++window.lockCount && { release };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  const game = await startGame(page, site.url, { clock: { seconds: 600 } });
  await expect.poll(() => page.evaluate("lockCount")).toBe(1);
  await setHidden(page, true);
  await expect(page).toHaveTitle(/Come back in \d:\d\d, or you may lose/);
  await game.redActs("resign");
  await expect.poll(() => page.evaluate("lockCount")).toBe(0);
});

test("Share offers a picture, a link and a challenge", async ({ page, site, newPerson }) => {
  await startGame(page, site.url);
  await playMove(page, "11-15", "tap");
  await button(page, "Share").tap();
  await expect(page.getByLabel("Link to the room")).toHaveValue(/openExternalBrowser=1$/);
  await page.getByLabel("Picture", { exact: true }).check();
  await page.getByRole("dialog").getByRole("region").getByRole("button").first().tap();
  await expect(page.locator(".picture-drawn img")).toBeVisible();
  await page.getByLabel("Challenge", { exact: true }).check();
  const friend = await newPerson();
  await visit(friend, await page.getByLabel("Link to the position").inputValue());
  await playMove(friend, "24-20");
  await expect(friend.getByText("24-20").first()).toBeAttached();
});

test("a game recovers from a silent cut while the site is first cached", async ({
  site,
  newPerson,
}) => {
  const network = await startFaultyNetwork(site.url);
  const page = await newPerson({ serviceWorkers: "allow" });
  let downloadCount = 0;
  // As on a dead network, no download of the service worker ever gets a reply.
  network.dropsRequest = (text) =>
    /^cache-control: max-age=0/im.test(text) &&
    !/^service-worker:/im.test(text) &&
    ++downloadCount > 0;
  try {
    const game = await startGame(page, site.url, {}, network.url);
    await expect.poll(() => downloadCount).toBeGreaterThan(0);
    await playMove(page, "11-15");
    await expect.poll(async () => (await game.room()).moves).toHaveLength(1);
  } finally {
    network.stop();
  }
});
