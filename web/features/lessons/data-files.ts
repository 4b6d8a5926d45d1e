import { FULL_ENGINE_DATA } from "../../platform/core/engine";
import { piecesOf } from "../../platform/core/position";
import type { DataName } from "../../platform/core/types";
import type { Exercise } from "./types";

const PIECES_IN_COMMON_TABLES = 4;

/** What the engine must load. Only the lesson on three kings against two needs the large slice. */
export function listRequiredData(exercise: Exercise): readonly DataName[] {
  const large = exercise.kind === "ending" && piecesOf(exercise.fen).size > PIECES_IN_COMMON_TABLES;
  return large ? [...FULL_ENGINE_DATA, "endgames-3v2"] : FULL_ENGINE_DATA;
}
