// Reads what a page has stored in IndexedDB and its journal.
import type { Page } from "@playwright/test";

/** Each record's text by key, for the active profile or the given one. */
export function readRecords(page: Page, profile?: string): Promise<Record<string, string>> {
  return page.evaluate(async (profile) => {
    const registry = JSON.parse(localStorage.getItem("makhos-profiles"));
    const prefix = `${profile ?? registry?.active ?? "first"}/`;
    const toPromise = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const journal = Object.entries(localStorage)
      .filter(([key]) => key.startsWith(`makhos-journal:${prefix}`))
      .map(([, text]) => JSON.parse(text));
    const database = await toPromise(indexedDB.open("makhos-profiles"));
    const table = database.transaction("records").objectStore("records");
    const rows = await toPromise(table.getAll(IDBKeyRange.bound(prefix, `${prefix}\uffff`)));
    database.close();
    const latest = new Map([...rows, ...journal].map(({ key, text }) => [key, text]));
    return Object.fromEntries([...latest].filter(([key, text]) => text && !key.startsWith("~")));
  }, profile);
}

/** A section's data, or a collection's items in the order of their ids. Undefined if absent. */
export async function stored(page: Page, name: string) {
  const entries = Object.entries(await readRecords(page)).sort();
  const section = entries.find(([key]) => key === name);
  if (section) return JSON.parse(section[1]).data;
  const items = entries.filter(([key]) => key.startsWith(`${name}/`));
  return items.length ? items.flatMap(([, text]) => JSON.parse(text).data) : undefined;
}

/** Makes the next page load as a new visitor's. */
export function switchToNewProfile(page: Page) {
  return page.evaluate(() => {
    const active = `${Math.random()}`;
    localStorage.setItem("makhos-profiles", JSON.stringify({ active, profiles: [{ id: active }] }));
    sessionStorage.clear();
  });
}
