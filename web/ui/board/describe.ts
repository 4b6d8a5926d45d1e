// The board in words, for screen readers.

import messages from "#locales/board";
import terms from "#locales/terms";
import { displaySquare } from "../../platform/core/numbering";
import type { Pieces } from "../../platform/core/position";
import type { Move, Rules } from "../../platform/core/types";

export function describeMove(rules: Rules, move: Move): string {
  const { side, crowns } = move;
  const route = move.route.map((square) => displaySquare(rules, square));
  const victims = move.victims.map((square) => displaySquare(rules, square));
  const t = messages();
  const who = terms().side[side];
  const [from = 0, to = 0] = route;
  const action = victims.length
    ? t.jump({ side: who, route: route.join(t.onTo), victims: victims.join(", ") })
    : t.step({ side: who, from, to });
  return crowns ? `${action} ${t.crowned}` : action;
}

export function describePosition(rules: Rules, pieces: Pieces): string {
  const lists = Object.entries(terms().piece).flatMap(([kind, name]) => {
    const squares = [...pieces]
      .filter(([, piece]) => piece === kind)
      .map(([square]) => displaySquare(rules, square));
    return squares.length ? [`${name} ${squares.join(", ")}`] : [];
  });
  return messages().diagram({ pieces: lists.join("; ") });
}
