// The type of each export of src/apps/wasm/. A feature adds its own calls beside the code that
// makes them, with `declare module`. tests/web/calls.test.mjs holds the names to the module's, and
// the core refuses a call with too few or too many arguments.
import type { DataName, GameState, GameText, Move, Rejection, RuleSet, Rules, Side } from "./types";

export interface CoreCalls {
  rule_sets(): RuleSet[];
  replay(game: GameText): GameState;
  legal_moves(rules: Rules, fen: string): Move[];
  explain_route(rules: Rules, fen: string, ...route: number[]): Rejection | null;
  load_data(rules: Rules, name: DataName, bytes: Uint8Array): null;
  level_needs(rules: Rules, level: number): DataName[];
  level_move(game: GameText, level: number, seed: number): string;
  level_accepts_draw(game: GameText, side: Side): boolean;
  /** The node count. */
  bench(rules: Rules): number;
}

/** What a slow call sends while it runs, by the call's name. */
export interface CoreProgress {
  bench: never;
}

export type CallName = keyof CoreCalls;
export type Arguments<Name extends CallName> = Parameters<CoreCalls[Name]>;
export type Reply<Name extends CallName> = ReturnType<CoreCalls[Name]>;
export type Progress<Name extends CallName> = Name extends keyof CoreProgress
  ? CoreProgress[Name]
  : never;
