// The coach's questions to the core: see src/apps/wasm/coach.c.
import type { Arguments, Reply } from "../../platform/core/calls";
import { callCore } from "../../platform/core/core";
import { Engine, FULL_ENGINE_DATA } from "../../platform/core/engine";
import { piecesOf } from "../../platform/core/position";
import { replay } from "../../platform/core/rules";
import type { DataName, GameText, Rules, Side } from "../../platform/core/types";
import type { Why } from "./why";

declare module "../../platform/core/calls" {
  interface CoreCalls {
    coach_hint(game: GameText): Why | null;
    coach_warning(game: GameText): Why | null;
    coach_refutation(game: GameText): Why;
    coach_threats(rules: Rules, fen: string, side: Side): number[];
  }
}

type Question = "coach_hint" | "coach_warning" | "coach_refutation";

// A worker of its own, so that the computer's move never queues behind the coach's downloads.
export const coachEngine = new Engine();

/** With more pieces than this, the coach's searches hardly reach the endgame tables. */
const TABLES_FROM_PIECES = 12;

function listRequiredData(game: GameText): readonly DataName[] {
  return piecesOf(replay(game).fen).size > TABLES_FROM_PIECES ? ["network"] : FULL_ENGINE_DATA;
}

// These take milliseconds, so a stale answer is dropped rather than the worker replaced.
function ask<Name extends Question>(
  name: Name,
  game: GameText,
  needs: readonly DataName[],
): Promise<Reply<Name>> {
  return coachEngine.call({ name, args: [game] as Arguments<Name>, rules: game.rules, needs });
}

/** The best move is the first of the line. */
export function askHint(game: GameText, needs = listRequiredData(game)): Promise<Why | null> {
  return ask("coach_hint", game, needs);
}

/** About the game's last move; null when there is nothing to say. */
export function askWarning(game: GameText): Promise<Why | null> {
  return ask("coach_warning", game, listRequiredData(game));
}

/** The answer to the game's last move, which does not give the right move away. */
export function askRefutation(game: GameText, needs: readonly DataName[]): Promise<Why> {
  return ask("coach_refutation", game, needs);
}

/** The pieces of a side that its opponent could jump. */
export function findThreatenedSquares(rules: Rules, fen: string, side: Side): number[] {
  return callCore("coach_threats", rules, fen, side);
}
