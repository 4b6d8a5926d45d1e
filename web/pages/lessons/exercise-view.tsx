// An exercise on the board, with what the teacher says about it.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import messages from "#locales/lessons";
import { drawHint, markSquares } from "../../features/coach/drawing";
import { HintMessages } from "../../features/coach/hint-messages";
import { whyText } from "../../features/coach/why";
import type { Exercise } from "../../features/lessons/types";
import { replay } from "../../platform/core/rules";
import type { Rules } from "../../platform/core/types";
import { describeCountdown } from "../../platform/i18n/outcome";
import { Confetti } from "../../ui/art/confetti";
import { Board } from "../../ui/board/board";
import { useLine } from "../../ui/board/use-line";
import { BoardLayout, Status } from "../../ui/controls/board-layout";
import { Button } from "../../ui/controls/button";
import { type Attempt, type Setback, useExercise } from "./use-exercise";

interface ExerciseText {
  task: string;
  done: string;
}

interface ExerciseProps {
  rules: Rules;
  exercise: Exercise;
  text: ExerciseText;
  title: string;
  /** The last exercise of its lesson. */
  isLast: boolean;
  header: ComponentChildren;
  /** The way on, shown once the exercise is solved. */
  onward: ComponentChildren;
  onSolved: (moves: readonly string[]) => void;
}

interface Saying {
  tone: "plain" | "note" | "good" | "bad";
  text: ComponentChildren;
}

function describeSetback(setback: Setback): string {
  const t = messages();
  if (setback.kind === "failed") return t.noEngine;
  if (setback.kind === "drawn") return t.drawn[setback.by];
  if (setback.why.code === "line") return t.notBest;
  if (setback.why.code === "draws-ending") return t.drawHeld;
  return whyText(setback.why, "black");
}

function describeAttempt(
  { task, done }: ExerciseText,
  attempt: Attempt,
  note: string | undefined,
): Saying {
  if (attempt.solved) return { tone: "good", text: done };
  if (attempt.setback) return { tone: "bad", text: describeSetback(attempt.setback) };
  if (note) return { tone: "note", text: note };
  if (attempt.hint)
    return {
      tone: "note",
      text: (
        <HintMessages rules={attempt.game.rules} move={attempt.hint} step={attempt.hintStep ?? 1} />
      ),
    };
  const countdown = describeCountdown(attempt.game.rules, replay(attempt.game).quietPlies);
  return countdown ? { tone: "note", text: countdown } : { tone: "plain", text: task };
}

function Actions({
  attempt,
  onward,
}: {
  attempt: Attempt;
  onward: ComponentChildren;
}): JSX.Element {
  const t = messages();
  const { solved, setback, tried, moves, hintStep = 0 } = attempt;
  const row = useRef<HTMLDivElement>(null);
  // Focus follows the one thing left to do, which also brings it into view on a short screen.
  useEffect(() => {
    const button = row.current?.querySelector<HTMLElement>(".primary");
    button?.focus({ preventScroll: button.getBoundingClientRect().bottom <= innerHeight });
  }, [solved, setback]);
  const main = setback ? (
    <Button kind="primary" icon="undo" onClick={attempt.tryAgain}>
      {t.tryAgain}
    </Button>
  ) : (
    <Button icon="hint" disabled={Boolean(tried)} onClick={attempt.askHint}>
      {hintStep === 0 ? t.hint : t.showMove}
    </Button>
  );
  return (
    <div ref={row} class="lesson-actions">
      <Button kind="quiet" icon="again" disabled={moves.length === 0} onClick={attempt.restart}>
        {t.restart}
      </Button>
      {solved ? onward : main}
    </div>
  );
}

export function ExerciseView(props: ExerciseProps): JSX.Element {
  const { rules, exercise } = props;
  const attempt = useExercise(rules, exercise, props.onSolved);
  const { game, solved, setback, tried, hint, hintStep = 0 } = attempt;
  const [note, setNote] = useState<string>();
  const { fen } = replay(game);
  const answer = setback?.kind === "refuted" && setback.why.line.slice(1);
  const refutation = useLine(answer ? { rules, start: fen, moves: answer } : undefined);
  useEffect(() => setNote(undefined), [fen, hintStep]);

  const pointedAt = game.moves.length === 0 ? (exercise.marks ?? []) : [];
  const drawing = hint ? drawHint(hint, hintStep) : { marks: markSquares(pointedAt, "good") };
  const board = (
    <>
      <Board
        rules={rules}
        fen={refutation?.fen ?? fen}
        lastMove={refutation?.lastMove ?? game.moves[game.moves.length - 1]}
        {...drawing}
        onMove={solved || tried || setback ? undefined : attempt.play}
        onNote={setNote}
      />
      {solved && props.isLast && <Confetti />}
    </>
  );
  const { tone, text: message } = describeAttempt(props.text, attempt, note);
  return (
    <BoardLayout title={props.title} header={props.header} board={board}>
      <div class="lesson-saying">
        <Status tone={tone}>
          <p>{message}</p>
        </Status>
      </div>
      <Actions attempt={attempt} onward={props.onward} />
    </BoardLayout>
  );
}
