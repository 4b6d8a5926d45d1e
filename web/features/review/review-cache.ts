// Finished reviews, in the profile's large store. They can be computed again, so a failure to read
// or write one is ignored.
import { get, set } from "idb-keyval";
import { facts } from "../../platform/core/facts";
import type { GameText, Result } from "../../platform/core/types";
import { largeStore } from "../../platform/storage/large";
import type { GameReview } from "./judgment";

interface CachedReview {
  engineVersion: string;
  review: GameReview;
}

function getKey({ rules, start, moves }: GameText, result: Result | null): string {
  return ["review", rules, start, result, ...moves].join(" ");
}

/** The files' names hold their hashes. */
function getEngineVersion({ rules }: GameText): string {
  return `${facts.wasm.plain} ${facts.data[rules].network}`;
}

export async function loadReview(
  game: GameText,
  result: Result | null,
): Promise<GameReview | undefined> {
  try {
    const cached = await get<CachedReview>(getKey(game, result), largeStore());
    return cached?.engineVersion === getEngineVersion(game) ? cached.review : undefined;
  } catch {
    return undefined;
  }
}

export async function storeReview(
  game: GameText,
  result: Result | null,
  review: GameReview,
): Promise<void> {
  try {
    const cached: CachedReview = { engineVersion: getEngineVersion(game), review };
    await set(getKey(game, result), cached, largeStore());
  } catch {
    // The review is computed again next time.
  }
}
