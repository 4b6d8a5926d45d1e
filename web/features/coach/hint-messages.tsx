import type { JSX } from "preact";
import messages from "#locales/coach";
import { displayMoves } from "../../platform/core/numbering";
import { routeOf } from "../../platform/core/position";
import type { Rules } from "../../platform/core/types";

/** Goes with `drawHint`, and names the squares for those who cannot see it. */
export function HintMessages({
  rules,
  move,
  step,
}: {
  rules: Rules;
  move: string;
  step: number;
}): JSX.Element {
  const t = messages();
  const [from = 0, ...landings] = routeOf(displayMoves(rules, move));
  const where =
    step === 1 ? t.onSquare({ square: from }) : t.along({ from, to: landings.join(", ") });
  return (
    <>
      {step === 1 ? t.hintPiece : t.hintMove} <span class="visually-hidden">{where}</span>
    </>
  );
}
