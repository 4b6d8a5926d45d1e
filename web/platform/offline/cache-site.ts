// Chooses what to keep for offline use, once the first moves have had the connection.

import { startCore } from "../core/core";
import { FULL_ENGINE_DATA } from "../core/engine";
import { facts } from "../core/facts";
import { LEVELS, levelNeeds } from "../core/levels";
import { fullModuleName, pageModuleName } from "../core/module-name";
import { RULES, type Rules } from "../core/types";
import { cacheFiles } from "./register";

// Leaves a slow connection to the first moves.
const BACKGROUND_DELAY_MS = 1500;

async function cachePuzzles(rules: Rules): Promise<void> {
  const { cacheBankForOffline, openBank } = await import("../puzzles/bank");
  // The light module cannot read the bank's index.
  if (pageModuleName() === "light") await startCore(fullModuleName());
  cacheBankForOffline(await openBank(rules));
}

/** Keeps the site, this rule set's data, and the coach of the other. Returns a function that calls it off. */
export function cacheForOffline(rules: Rules): () => void {
  const timer = setTimeout(() => {
    const needs = new Set(LEVELS.flatMap((level) => levelNeeds(rules, level)));
    if ("serviceWorker" in navigator) cachePuzzles(rules).catch(() => undefined);
    const data = [...needs].flatMap((name) => facts.data[rules][name] ?? []);
    const coaches = RULES.flatMap((each) =>
      FULL_ENGINE_DATA.flatMap((name) => facts.data[each][name] ?? []),
    );
    cacheFiles([...new Set([facts.wasm[fullModuleName()], ...data, ...coaches])]);
  }, BACKGROUND_DELAY_MS);
  return () => clearTimeout(timer);
}
