// Asks the core about a learner's move in an exercise: see src/teaching/lesson/exercise.h.
import { callCore } from "../../platform/core/core";
import { legalMoves } from "../../platform/core/rules";
import type { GameText } from "../../platform/core/types";
import { askHint, askRefutation, coachEngine } from "../coach/calls";
import type { Why } from "../coach/why";
import { listRequiredData } from "./data-files";
import type { Exercise } from "./types";

type Attempt = [game: GameText, kind: string, until: string, moves: string];

declare module "../../platform/core/calls" {
  interface CoreCalls {
    lesson_is_complete(...attempt: Attempt): boolean;
    lesson_judge(...attempt: Attempt): {
      verdict: "open" | "solved" | "wrong" | "repetition" | "no-progress";
      reply: string | null;
    };
  }
}

export type Judgement =
  | { kind: "accepted"; reply: string | undefined }
  | { kind: "refuted"; why: Why }
  | { kind: "drawn"; by: "repetition" | "no-progress" };

function toArguments(exercise: Exercise, game: GameText): Attempt {
  if (exercise.kind === "ending") return [game, "ending", exercise.until, ""];
  const moves = exercise.kind === "line" ? exercise.line : (exercise.avoid ?? "");
  return [game, exercise.kind, "", moves];
}

/** `game` ends with the learner's move. Only an ending or a refutation needs the engine's data. */
export async function judgeExercise(exercise: Exercise, game: GameText): Promise<Judgement> {
  const args = toArguments(exercise, game);
  const needs = listRequiredData(exercise);
  const { verdict, reply } =
    exercise.kind === "ending"
      ? await coachEngine.call({ name: "lesson_judge", args, rules: game.rules, needs })
      : callCore("lesson_judge", ...args);
  if (verdict === "wrong") return { kind: "refuted", why: await askRefutation(game, needs) };
  return verdict === "open" || verdict === "solved"
    ? { kind: "accepted", reply: reply ?? undefined }
    : { kind: "drawn", by: verdict };
}

/** For a game of accepted moves. */
export function isSolved(exercise: Exercise, game: GameText): boolean {
  return callCore("lesson_is_complete", ...toArguments(exercise, game));
}

/** A move that would be accepted now. */
export async function findHintMove(
  exercise: Exercise,
  game: GameText,
): Promise<string | undefined> {
  if (exercise.kind === "line") return exercise.line.split(" ")[game.moves.length];
  if (exercise.kind === "free") {
    const moves = legalMoves(game.rules, game.start).map(({ move }) => move);
    return moves.find((move) => !exercise.avoid?.split(" ").includes(move));
  }
  return (await askHint(game, listRequiredData(exercise)))?.line[0];
}
