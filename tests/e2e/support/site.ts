// Import `test` and `expect` from here. Each test gets the site at its baseURL, and fails on an
// uncaught error, a breach of the Content-Security-Policy or a request to another site.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import {
  type BrowserContext,
  test as base,
  expect,
  type Locator,
  type Page,
} from "@playwright/test";
import { PLAIN_HTTP_HOST } from "./chromium";
import { startMakhos, startStaticHost } from "./servers";

export { expect };

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const OWN_HOSTS = ["", "127.0.0.1", "localhost", PLAIN_HTTP_HOST];

export function startSite() {
  return process.env.MAKHOS_WEB ? startStaticHost() : startMakhos();
}

export function watchForErrors(context: BrowserContext) {
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().stack));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) errors.push(message.text());
  });
  // Every other host fails to resolve, and hearing of failures alone is much cheaper.
  context.on("requestfailed", (request) => {
    if (!OWN_HOSTS.includes(new URL(request.url()).hostname)) errors.push(request.url());
  });
  return errors;
}

export const test = base.extend<object, { site: { url: string } }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads this pattern
    async ({}, use) => {
      const site = await startSite();
      await use(site);
      await site.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  context: async ({ context }, use) => {
    const errors = watchForErrors(context);
    await use(context);
    expect(errors).toEqual([]);
  },
});

/** Waits until the page's script has taken over from the prerendered page. */
export async function ready(page: Page) {
  await page.locator("#app[data-ready]").waitFor();
}

export async function visit(page: Page, url: string) {
  await page.goto(url);
  await ready(page);
}

export function square(within: Page | Locator, number: number) {
  return within.locator(`button[data-square="${number}"]`);
}

/** The pieces on a board, such as { 11: "black-man" }. */
export function pieces(within: Page | Locator) {
  // Squares stay in the page while pieces move, so they can be read in mid-animation.
  return within.locator("button[data-square]").evaluateAll((all) =>
    Object.fromEntries(
      all.flatMap((each) => {
        const piece = each.querySelector<HTMLElement>("[data-piece]");
        return piece ? [[each.dataset.square, piece.dataset.piece]] : [];
      }),
    ),
  );
}

export async function centerOf(element: Locator) {
  const { x, y, width, height } = await element.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A double tap, the second landing on whatever is there by then. It needs a touch screen. */
export async function tapTwice(element: Locator) {
  await element.tap({ trial: true });
  const { x, y } = await centerOf(element);
  const session = await element.page().context().newCDPSession(element.page());
  // The taps carry their own times, so a loaded machine does not pull them apart.
  const start = Date.now() / 1000;
  for (const timestamp of [start, start + 0.15]) {
    for (const [type, touchPoints] of [
      ["touchStart", [{ x, y }]],
      ["touchEnd", []],
    ]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
    }
  }
}

export type Input = "click" | "tap" | "drag" | "keyboard";

/** Waits for the board to take a move, then enters each square of one such as "9x18x25". */
export async function playMove(within: Page | Locator, move: string, input: Input = "click") {
  const board = within.locator(".board[data-movable]");
  const { mouse, keyboard } = board.page();
  const route = move.split(/[-x]/).map(Number);
  await board.waitFor();
  for (const [index, number] of route.entries()) {
    if (input === "keyboard") {
      if (index === 0) await board.locator('[tabindex="0"]').focus();
      await keyboard.type(String(number));
      await keyboard.press("Enter");
    } else if (input !== "drag") {
      await square(board, number)[input]();
    } else if (index > 0) {
      await square(board, route[index - 1]).hover();
      const to = await centerOf(square(board, number));
      await mouse.down();
      await mouse.move(to.x, to.y, { steps: 2 });
      await mouse.up();
    }
  }
}

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Runs all of axe's default rules on the page as it stands. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  const violations = await page.evaluate(async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
  });
  expect(violations).toEqual([]);
}
