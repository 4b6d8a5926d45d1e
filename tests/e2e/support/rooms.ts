// People in rooms, each with a browser profile of their own.
import { readFileSync } from "node:fs";
import type { Browser, BrowserContextOptions, Page } from "@playwright/test";
import { test as base, expect, playMove, ready, visit, watchForErrors } from "./site";

type NewPerson = (options?: BrowserContextOptions) => Promise<Page>;

async function people(browser: Browser, baseURL: string, use: (open: NewPerson) => Promise<void>) {
  const opened = [];
  await use(async (options) => {
    const context = await browser.newContext({ baseURL, ...options });
    opened.push({ context, errors: watchForErrors(context) });
    return context.newPage();
  });
  for (const { context } of opened) await context.close();
  expect(opened.flatMap(({ errors }) => errors)).toEqual([]);
}

export const test = base.extend<{ newPerson: NewPerson }>({
  newPerson: ({ browser, baseURL }, use) => people(browser, baseURL, use),
});

export function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

/** Presses a button that asks first, and the one of the same name that goes ahead. */
export async function confirm(page: Page, name: string) {
  await button(page, name).click();
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

export { stored } from "./storage";

/** The text of the file that a button saves. */
export async function downloaded(page: Page, name: string | RegExp) {
  const pressed = page.getByRole("button", { name });
  const [file] = await Promise.all([page.waitForEvent("download"), pressed.click()]);
  return readFileSync(await file.path(), "utf8");
}

export function status(page: Page) {
  return page.locator(".room-status .status");
}

export function playerCard(page: Page, side: string) {
  return page.locator(`.player[data-side="${side}"]`);
}

/** The HTTP API, as a script would use it. */
export async function api(site: string, path: string, body?: object, token?: string) {
  const response = await fetch(`${site}/api/v1/rooms${path}`, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    headers: token ? { authorization: `Bearer ${token}` } : {},
  });
  const reply = await response.json();
  expect(response.ok, JSON.stringify(reply)).toBe(true);
  return reply;
}

/** A game under way: the page plays Black, and Red is left to the test. The page may go through a proxy at `front`. */
export async function startGame(page: Page, site: string, options: object = {}, front = site) {
  const { id, token } = await api(site, "", { side: "black", name: "Ann", ...options });
  const red = await api(site, `/${id}/join`, { name: "Bee" });
  await visit(page, `${front}/r/${id}#seat=${token}`);
  await expect(status(page)).toContainText("Your turn");
  return {
    id,
    redToken: red.token,
    room: () => api(site, `/${id}`),
    redPlays: (ply: number, move: string) => api(site, `/${id}/moves`, { ply, move }, red.token),
    redActs: (type: string, phrase?: string) =>
      api(site, `/${id}/actions`, { type, phrase }, red.token),
  };
}

/** Presses the Friend page's button, and gives the room's code. */
export async function createRoom(page: Page) {
  await page.locator(".main-action button").click();
  await page.waitForURL(/\/r\/\w{8}/);
  await ready(page);
  return /\/r\/(\w{8})/.exec(page.url())[1];
}

export async function joinRoom(page: Page, name: string) {
  await page.locator("input[autocomplete=nickname]").fill(name);
  await page.locator(".main-action button").click();
}

/** Plays moves in turn, starting with the first page. */
export async function playInTurn(pages: Page[], moves: string) {
  for (const [ply, move] of moves.split(" ").entries()) await playMove(pages[ply % 2], move);
}

/** A headless tab is never hidden, so this says that it is, as the browser would. */
export function setHidden(page: Page, hidden: boolean) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}
