import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button } from "./play";
import { visit } from "./site";

/** Black gives a man away on the first move, under each rule set. */
export const GIFTS = {
  american: { fen: "B:W21,22,23,29,30,31:B1,2,3,4,12,14", moves: ["14-18", "22x15", "1-5"] },
  thai: { fen: "B:W2,3,4,10,11,12:B19,21,29,30,31,32", moves: ["19-15", "11x18", "32-28"] },
};

export function visitReview(page: Page, query: Record<string, string> = {}) {
  return visit(page, `/review?${new URLSearchParams(query)}`);
}

export const listedMoves = (page: Page) => page.locator(".move-tree button");

export const tab = (page: Page, name: string) => page.getByRole("radio", { name });

export async function downloaded(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

export const rows = (page: Page) => page.getByRole("dialog").locator(".game-rows li");

export function chooseFile(page: Page, buffer: Buffer) {
  const file = { name: "games.pdn", mimeType: "text/plain", buffer };
  return page.getByLabel("Open a PDN file").setInputFiles(file);
}

export function paste(page: Page, text: string) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

export async function comment(page: Page, text: string) {
  await button(page, "Comment").click();
  await page.getByRole("textbox", { name: "Comment" }).fill(text);
  await button(page, "Done").click();
}
