// A game as plain data: what the core reads from a file, and what a study stores.
import * as v from "valibot";
import { ruleSet } from "../../platform/core/facts";
import { type Result, RULES, type Rules } from "../../platform/core/types";
import { INTEGER } from "../../platform/storage/section";

export type Tag = [name: string, value: string];

/** In PDN's order. A bracket opens or closes another way to play the move before it. */
export type Item =
  { moves: string } | { comment: string } | { glyph: number } | { bracket: "(" | ")" };

export interface GameRecord {
  rules: Rules;
  start: string;
  tags: Tag[];
  result: Result | null;
  items: Item[];
}

/** Only the shape. Whether the moves are legal shows when the game is opened. */
export const GAME_RECORD: v.GenericSchema<GameRecord> = v.object({
  rules: v.picklist(RULES),
  start: v.string(),
  tags: v.array(v.strictTuple([v.string(), v.string()])),
  result: v.nullable(v.picklist(["black", "red", "draw"])),
  items: v.array(
    v.union([
      v.object({ moves: v.string() }),
      v.object({ comment: v.string() }),
      v.object({ glyph: INTEGER }),
      v.object({ bracket: v.picklist(["(", ")"]) }),
    ]),
  ),
});

export function createEmptyGame(rules: Rules, start = ruleSet(rules).start): GameRecord {
  return { rules, start, tags: [], result: null, items: [] };
}

/** Identifies a game that has no id, such as one from a file or a link. */
export function getContentKey({ rules, start, tags, result, items }: GameRecord): string {
  return JSON.stringify([rules, start, tags, result, items]);
}

/** The moves of the main line, without replaying them. */
export function listMainMoves({ items }: GameRecord): string[] {
  let depth = 0;
  return items.flatMap((item) => {
    if ("bracket" in item) depth += item.bracket === "(" ? 1 : -1;
    return "moves" in item && depth === 0 ? (item.moves.match(/\S+/g) ?? []) : [];
  });
}

export function getTag(tags: readonly Tag[], ...names: string[]): string | undefined {
  return tags.find(([name, value]) => names.includes(name) && !/^[?.-]*$/.test(value))?.[1];
}

export function getPlayerName(tags: readonly Tag[], side: "black" | "red"): string | undefined {
  const name = side === "black" ? getTag(tags, "Black", "P1") : getTag(tags, "White", "P2");
  // Collections of problems put a color there, and often call Black "Red".
  return name && !/^(black|red|white)$/i.test(name) ? name : undefined;
}

export function formatPlayers(tags: readonly Tag[]): string | undefined {
  const [black, red] = [getPlayerName(tags, "black"), getPlayerName(tags, "red")];
  return black || red ? `${black ?? "?"} – ${red ?? "?"}` : undefined;
}

export function getTitle({ tags }: GameRecord): string | undefined {
  return getTag(tags, "ChapterName") ?? formatPlayers(tags) ?? getTag(tags, "Event");
}

/** An empty value removes the tag. */
export function withTag(game: GameRecord, name: string, value: string): GameRecord {
  const others = game.tags.filter(([each]) => each !== name);
  return { ...game, tags: value ? [...others, [name, value]] : others };
}
