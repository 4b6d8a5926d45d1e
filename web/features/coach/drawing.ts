// What advice looks like on a board.

import { routeOf } from "../../platform/core/position";
import type { DiagramProps, Mark } from "../../ui/board/diagram";
import type { Why } from "./why";

export type Drawing = Pick<DiagramProps, "marks" | "arrows">;

export function markSquares(squares: readonly number[], kind: Mark["kind"]): Mark[] {
  return squares.map((square) => ({ square, kind }));
}

/** The first step marks the piece; later ones add the move. */
export function drawHint(move: string, step: number): Drawing {
  const marks = markSquares(routeOf(move).slice(0, 1), "hint");
  return { marks, arrows: step > 1 ? [{ move, kind: "hint" }] : [] };
}

/** On the board after the move. A missed chance is left for the player to find. */
export function drawWarning({ code, squares, line }: Why): Drawing {
  const [, reply] = line;
  if (!reply || code.startsWith("misses")) return {};
  const staysPut = ["unsupported", "opens-back-row", "allows-king"].includes(code);
  const marks = markSquares(staysPut ? squares.slice(0, 1) : [], "danger");
  return { marks, arrows: [{ move: reply, kind: "danger" }] };
}
