// The host's page, the classroom page and members only, on a server that `makhos start` runs.
import { get } from "node:http";
import { test as base } from "@playwright/test";
import { createHostLink } from "../server/support/host.mjs";
import { newPlayer } from "../server/support/players.mjs";
import { createTemporaryDirectory, freePort, launch } from "../server/support/processes.mjs";
import { MAKHOS } from "./support/servers";
import { expect, expectAccessible, PHONE, ready, visit } from "./support/site";

const LINK = /The host's page: (\S+)\n/;

const test = base.extend<{ laptop: { url: string; link: string; createAdminLink: () => string } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright requires the pattern
  laptop: async ({}, use) => {
    const directory = createTemporaryDirectory();
    const command = [MAKHOS, "start", "--browser", "off", "--port", `${await freePort()}`];
    const server = await launch(command, LINK, { env: { MAKHOS_DATA: directory } });
    const link = LINK.exec(server.output)[1];
    const url = new URL(link).origin;
    const createAdminLink = () => `${url}/admin${createHostLink(`${directory}/rooms.db`).hash}`;
    await use({ url, link, createAdminLink });
    await server.stop("SIGKILL");
  },
});
test.use(PHONE);

test("the classroom page lists a device, survives a reload, and stops the server", async ({
  page,
  browser,
  laptop,
}) => {
  await visit(page, laptop.link);
  await expect(page.getByRole("heading", { name: "Waiting for the first device" })).toBeVisible();
  get(laptop.url, { localAddress: "127.0.0.2", headers: { "user-agent": "iPhone" } }, (reply) =>
    reply.resume(),
  );
  await page.reload();
  await expect(page.locator(".devices")).toHaveText("iPhone 127.0.0.2");
  await expectAccessible(page);

  const stranger = await browser.newPage();
  await visit(stranger, laptop.link);
  await expect(stranger.getByText("This page opens from a one-time link")).toBeVisible();
  await stranger.close();

  await page.getByRole("button", { name: "Stop Makhos" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Stop Makhos" }).click();
  await expect(page.getByText("Makhos is not running.")).toBeVisible();
});

test("the host finds and bans a player, and the log shows it", async ({ page, laptop }) => {
  const player = await newPlayer(laptop);
  await visit(page, laptop.createAdminLink());
  await expect(page.getByText("The site is working.")).toBeVisible();
  await page.getByRole("radio", { name: "Find" }).check();
  await page.getByRole("searchbox").fill(`${laptop.url}/p/${player.id}`);
  await page.getByRole("searchbox").press("Enter");
  await expect(page.locator(".admin-item")).toHaveCount(1);
  await page.getByRole("button", { name: "Ban" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Ban" }).click();
  await expect(page.getByRole("button", { name: "Lift the ban" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("radio", { name: "Log" }).check();
  await expect(page.locator(".admin-item").first()).toContainText(`Banned Player ${player.id}`);
});

test.describe(() => {
  test.use({ timezoneId: "Asia/Bangkok" });

  test("settings reach a new visitor, who must enter the code first", async ({
    page,
    browser,
    laptop,
  }) => {
    await visit(page, laptop.createAdminLink().replace("#", "?tab=settings&lang=en#"));
    await page.getByRole("button", { name: "Schedule an event" }).click();
    await page.getByLabel("Starts at (Asia/Bangkok)").fill("2099-01-09T19:00");
    const sent = page.waitForRequest((request) => request.method() === "POST");
    await page.getByRole("button", { name: "Schedule", exact: true }).click();
    expect((await sent).postDataJSON().startsAt).toBe(Date.parse("2099-01-09T12:00Z"));
    await expect(page.locator(".admin-item").first()).toContainText(
      /7:00.PM · Weekly|19:00 · Weekly/,
    );

    await page.getByLabel("The site's name").fill("โรงเรียนบ้านนา");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.locator(".brand")).toHaveText("โรงเรียนบ้านนา");
    await page.getByRole("radio", { name: "ไทย" }).check();
    await page.getByRole("radio", { name: "Thai rules" }).check();
    await page.getByLabel("Members only").click();
    await page.getByRole("button", { name: "Require a code" }).click();
    const code = await page.locator(".room-code").innerText();
    await expectAccessible(page);

    const pupil = await browser.newPage();
    await pupil.goto(`${laptop.url}/?level=2`);
    await pupil.getByLabel("รหัส").fill(code);
    await pupil.getByRole("button", { name: "เข้าใช้" }).click();
    await pupil.waitForURL((url) => url.pathname === "/");
    await ready(pupil);
    await expect(pupil.locator(".brand")).toHaveText("โรงเรียนบ้านนา");
    await expect(pupil.locator("button[data-square] [data-piece]")).toHaveCount(16);
    await pupil.close();
  });
});
