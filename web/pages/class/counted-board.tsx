// A position with an arrow for each move that pupils chose, and how many chose it.
import type { JSX } from "preact";
import messages from "#locales/homework";
import type { Question } from "../../features/classes/types";
import { displayMoves } from "../../platform/core/numbering";
import { routeOf, turnOf } from "../../platform/core/position";
import type { Rules } from "../../platform/core/types";
import type { Arrow } from "../../ui/board/arrows";
import { Diagram } from "../../ui/board/diagram";
import { Geometry } from "../../ui/board/geometry";

export interface CountedArrow extends Arrow {
  /** Left out for an arrow with no label. */
  count?: number | undefined;
}

interface CountedBoardProps {
  rules: Rules;
  fen: string;
  arrows: readonly CountedArrow[];
  /** Leaves out the square numbers. */
  isSmall?: boolean;
}

export function CountedBoard({ rules, fen, arrows, isSmall }: CountedBoardProps): JSX.Element {
  const bottom = turnOf(fen);
  const geometry = new Geometry(rules, bottom);
  // Just past the arrow's head, so that two moves to one square keep their labels apart.
  const getLabelPosition = (move: string) => {
    const [from, to] = routeOf(move)
      .slice(-2)
      .map((square) => geometry.cellOf(square));
    if (!from || !to) return {};
    const toPercent = (start: number, end: number) =>
      `${(end + 0.5 + 0.27 * Math.sign(end - start)) * 12.5}%`;
    return { left: toPercent(from.x, to.x), top: toPercent(from.y, to.y) };
  };
  return (
    <div class="counted-board">
      <Diagram rules={rules} fen={fen} bottom={bottom} arrows={arrows} numbers={!isSmall} />
      <div class="arrow-counts" aria-hidden="true">
        {arrows.map(({ move, count, kind }) =>
          count ? (
            <span key={move} class={kind} style={getLabelPosition(move)}>
              {count}
            </span>
          ) : null,
        )}
      </div>
    </div>
  );
}

export function getQuestionArrows({ choices, answer }: Question): CountedArrow[] {
  const arrows = choices.map(
    (choice): CountedArrow => ({ ...choice, kind: choice.move === answer ? "good" : "hint" }),
  );
  const isAnswerMissing = answer !== null && !choices.some(({ move }) => move === answer);
  return isAnswerMissing ? [...arrows, { move: answer, kind: "good" }] : arrows;
}

export function ChoiceList({ rules, question }: { rules: Rules; question: Question }): JSX.Element {
  return (
    <ol class="choice-list">
      {getQuestionArrows(question).map(({ move, count = 0, kind }) => (
        <li key={move} class={kind}>
          <b>{displayMoves(rules, move)}</b>
          <progress value={count} max={question.answerCount || 1} aria-hidden="true" />
          <span>
            {count}
            {kind === "good" && ` · ${messages().live.rightMove}`}
          </span>
        </li>
      ))}
    </ol>
  );
}
