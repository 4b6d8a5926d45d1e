// /worksheet?rules=R&fen=FEN&title=T: one composed problem on paper.
import type { JSX } from "preact";
import terms from "#locales/terms";
import messages from "#locales/worksheet";
import type { LinkedProblem } from "../../features/classes/linked-problem";
import { analyzeProblem } from "../../features/problems/calls";
import { turnOf } from "../../platform/core/position";
import { useLoaded } from "../../platform/use-loaded";
import { Button } from "../../ui/controls/button";
import { WorksheetLayout } from "./print-options";
import type { Worksheet } from "./sheets";

export function ProblemWorksheet({ problem }: { problem: LinkedProblem }): JSX.Element {
  const t = messages();
  const { rules, fen } = problem;
  const title = problem.title || t.heading;
  const { value: analysis, retry } = useLoaded(
    () => analyzeProblem({ rules, start: fen, moves: [] }),
    [],
  );
  const isWin = analysis?.verdict === "win";
  const goal = (isWin ? t.goalWin : t.bestMove)({ side: terms().side[turnOf(fen)] });
  const path = `/?${new URLSearchParams({ rules, fen, level: "12" })}`;
  const sheet: Worksheet = {
    rules,
    title,
    answersTitle: t.assignmentAnswers({ title }),
    subtitle: terms().rulesShort[rules],
    exercises: [{ fen, goal, path, solution: analysis?.solution ?? [] }],
  };
  return (
    <WorksheetLayout sheets={[sheet]} heading={<h1>{title}</h1>}>
      <Button kind="primary" disabled={!analysis && !retry} onClick={() => print()}>
        {t.print}
      </Button>
    </WorksheetLayout>
  );
}
