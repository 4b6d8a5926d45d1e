// The engine's work on composed problems: see src/apps/wasm/problem.c.
import { engine, FULL_ENGINE_DATA } from "../../platform/core/engine";
import type { GameText } from "../../platform/core/types";

export interface ProblemAnalysis {
  verdict: "win" | "draw" | "loss" | "unknown";
  proved: boolean;
  solution: string[];
  /** The other first moves that win. */
  alternatives: string[];
}

export type AttemptStatus = "open" | "solved" | "failed";

export interface Defence {
  /** Null if the solver's move ended the game. */
  defence: string | null;
  status: AttemptStatus;
}

declare module "../../platform/core/calls" {
  interface CoreCalls {
    analyze_problem(game: GameText): ProblemAnalysis;
    defend_problem(game: GameText): Defence;
  }
}

function getCallOptions(game: GameText, signal: AbortSignal | undefined) {
  const endings = { game, firstPly: game.moves.length };
  return {
    args: [game] as [GameText],
    rules: game.rules,
    needs: FULL_ENGINE_DATA,
    endings,
    signal,
  };
}

export function analyzeProblem(game: GameText, signal?: AbortSignal): Promise<ProblemAnalysis> {
  return engine.call({ name: "analyze_problem", ...getCallOptions(game, signal) });
}

export function defendProblem(game: GameText, signal?: AbortSignal): Promise<Defence> {
  return engine.call({ name: "defend_problem", ...getCallOptions(game, signal) });
}
