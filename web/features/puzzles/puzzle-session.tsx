// A puzzle on the board, with its status, its tools and, at the end, its solution.
import "./session.css";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/puzzle";
import { turnOf } from "../../platform/core/position";
import { playLink } from "../../platform/links";
import type { Puzzle } from "../../platform/puzzles/types";
import { settings } from "../../platform/storage/settings.section";
import { Board } from "../../ui/board/board";
import type { DiagramProps } from "../../ui/board/diagram";
import { BoardLayout } from "../../ui/controls/board-layout";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { PuzzleStatus } from "./puzzle-status";
import { HINT_STEPS } from "./scoring";
import { Solution } from "./solution";
import { type PuzzleAttempt, type Solver, useSolver } from "./use-solver";

interface PuzzleSessionProps {
  puzzle: Puzzle;
  title: string;
  caption: string;
  header: ComponentChildren;
  /** Tools that lead elsewhere, shown until the puzzle is over. */
  tools?: ComponentChildren;
  onNext: () => void;
  onShare?: () => void;
  onAttempt?: (attempt: PuzzleAttempt) => void;
  /** Where the player stands, under the solution. */
  children?: ComponentChildren;
}

function getDrawing({ phase, hint, steps, reached, line, shown }: Solver): Partial<DiagramProps> {
  const tried = line[reached];
  if (phase === "wrong" && tried && shown === reached + 1) {
    return { arrows: [{ move: tried, kind: "danger" }] };
  }
  const answer = steps[reached];
  if (phase !== "solving" || !answer || hint < 2) return {};
  return hint < HINT_STEPS
    ? { marks: [{ square: answer.route[0] ?? 0, kind: "hint" }] }
    : { arrows: [{ move: answer.move, kind: "hint" }] };
}

export function PuzzleSession(props: PuzzleSessionProps): JSX.Element {
  const { puzzle, onShare } = props;
  const { rules, fen } = puzzle;
  const t = messages();
  const solver = useSolver(puzzle, props.onAttempt);
  const [note, setNote] = useState<{ fen: string; text: string | undefined }>();
  const side = turnOf(fen);
  const over = solver.phase === "solved" || solver.phase === "shown";
  const act =
    <Values extends unknown[]>(action: (...values: Values) => void) =>
    (...values: Values) => {
      setNote(undefined);
      action(...values);
    };
  const gameOver = puzzle.winsGame && solver.shown === puzzle.solution.length;
  const playOn = gameOver ? undefined : playLink({ rules, fen: solver.fen, side });

  const board = (
    <>
      <Board
        rules={rules}
        fen={solver.fen}
        bottom={side}
        lastMove={solver.lastMove}
        numbers={over || undefined}
        onMove={solver.mayMove ? act(solver.play) : undefined}
        onSquare={solver.refuted ? solver.tryAgain : undefined}
        onNote={(text) => setNote({ fen: solver.fen, text })}
        {...getDrawing(solver)}
      />
      {solver.phase === "solved" && settings().playful && (
        <span class="solved-nod" aria-hidden="true">
          <Icon name="check" />
        </span>
      )}
    </>
  );
  return (
    <BoardLayout title={props.title} header={props.header} board={board} scene={puzzle.name}>
      <PuzzleStatus
        puzzle={puzzle}
        solver={solver}
        caption={props.caption}
        note={note?.fen === solver.fen ? note.text : undefined}
      />
      <div class={over || solver.phase === "wrong" ? "tools puzzle-onward" : "tools"}>
        {over ? (
          <Button kind="tool" icon="next" onClick={props.onNext}>
            {t.next}
          </Button>
        ) : solver.phase === "wrong" ? (
          <Button kind="tool" icon="again" onClick={solver.tryAgain}>
            {t.tryAgain}
          </Button>
        ) : (
          <Button kind="tool" icon="hint" onClick={act(solver.askHint)}>
            {solver.hint > 0 ? t.moreHint : t.hint}
          </Button>
        )}
        {over ? (
          <>
            <Button kind="tool" icon="play" href={playOn} disabled={gameOver}>
              {t.playOnFromHere}
            </Button>
            {onShare && (
              <Button kind="tool" icon="share" onClick={onShare}>
                {t.share}
              </Button>
            )}
          </>
        ) : (
          <>
            <Button kind="tool" icon="eye" onClick={act(solver.showSolution)}>
              {t.solution}
            </Button>
            {props.tools}
          </>
        )}
      </div>
      {over && <Solution puzzle={puzzle} solver={solver} />}
      {props.children && (
        <section class="card puzzle-summary">
          {props.children}
          {!over && onShare && (
            <Button kind="quiet" icon="share" onClick={onShare}>
              {t.share}
            </Button>
          )}
          {over && props.tools}
        </section>
      )}
    </BoardLayout>
  );
}
