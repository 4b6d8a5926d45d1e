// The computer as an opponent.
import { callCore } from "./core";
import { engine } from "./engine";
import type { DataName, GameText, Rules, Side } from "./types";

export const LEVELS: readonly number[] = Array.from({ length: 12 }, (_, index) => index + 1);

export function isLevel(value: unknown): value is number {
  return LEVELS.includes(value as number);
}

/** The data files that a level uses. The low levels use none. */
export function levelNeeds(rules: Rules, level: number): DataName[] {
  return callCore("level_needs", rules, level);
}

/** The same game, level and seed give the same move, unless 3 s run out. The game must not be over. */
export function levelMove(
  game: GameText,
  level: number,
  seed: number,
  signal?: AbortSignal,
): Promise<string> {
  const { rules } = game;
  const needs = levelNeeds(rules, level);
  return engine.call({
    name: "level_move",
    args: [game, level, seed],
    rules,
    needs,
    endings: needs.includes("endgames-large") ? { game, firstPly: game.moves.length } : undefined,
    signal,
  });
}

/** Whether the computer, playing this side, takes a draw. */
export function acceptsDraw(
  game: GameText,
  level: number,
  side: Side,
  signal?: AbortSignal,
): Promise<boolean> {
  const { rules } = game;
  const needs = levelNeeds(rules, level);
  return engine.call({ name: "level_accepts_draw", args: [game, side], rules, needs, signal });
}
