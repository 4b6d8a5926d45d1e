// "Try it again": each mistake as a small puzzle. Any move that the review would not blame solves it.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import messages from "#locales/review";
import terms from "#locales/terms";
import { HintMessages } from "../../../features/coach/hint-messages";
import { judgeRetry, type RetryVerdict } from "../../../features/review/retry";
import {
  getGameTo,
  getMainLine,
  getMoveNumber,
  getMover,
  type Node,
  type Tree,
} from "../../../features/studies/tree";
import { wasCancelled } from "../../../platform/core/engine";
import { displayMoves } from "../../../platform/core/numbering";
import { routeOf } from "../../../platform/core/position";
import type { Move } from "../../../platform/core/types";
import type { Arrow } from "../../../ui/board/arrows";
import { Board } from "../../../ui/board/board";
import { useLine } from "../../../ui/board/use-line";
import { BoardLayout, Status } from "../../../ui/controls/board-layout";
import { Button } from "../../../ui/controls/button";
import { RulesName } from "../../../ui/controls/rules-switch";
import { notify } from "../../../ui/shell/notices";
import type { RetryScreen, StudyController } from "../state/state";
import { describeWhy } from "./verdict";

interface PuzzleProps {
  tree: Tree;
  mistake: Node;
  /** Such as "2 of 3". */
  progress: string;
  isLast: boolean;
  onNext: (solved: boolean) => void;
  onClose: () => void;
}

type Attempt = Pick<Move, "move" | "fen">;
type Outcome = "open" | "checking" | "failed" | "right" | "wrong" | "shown";

function useRetryVerdict(tree: Tree, mistake: Node, attempt: Attempt | undefined) {
  const [found, setFound] = useState<{ attempt: Attempt; verdict?: RetryVerdict }>();
  useEffect(() => {
    if (!attempt) return undefined;
    const control = new AbortController();
    const before = getGameTo(tree, mistake.parent ?? tree.root);
    const blamed = { played: mistake.move, best: mistake.judgment?.best ?? "" };
    judgeRetry(before, blamed, attempt.move, control.signal).then(
      (verdict) => setFound({ attempt, verdict }),
      (error) => wasCancelled(error) || setFound({ attempt }),
    );
    return () => control.abort();
  }, [attempt]);
  return found?.attempt === attempt ? found : undefined;
}

function Puzzle({ tree, mistake, progress, isLast, onNext, onClose }: PuzzleProps): JSX.Element {
  const t = messages();
  const [attempt, setAttempt] = useState<Attempt>();
  const [help, setHelp] = useState<"hint" | "answer">();
  const [note, setNote] = useState<string>();
  const best = mistake.judgment?.best ?? "";
  const found = useRetryVerdict(tree, mistake, attempt);
  const verdict = found?.verdict;
  const mover = getMover(mistake);
  const start = mistake.parent?.fen ?? mistake.fen;

  let outcome: Outcome = help === "answer" ? "shown" : "open";
  if (attempt) outcome = found ? "failed" : "checking";
  if (attempt && verdict) outcome = verdict.solved ? "right" : "wrong";
  const finished = outcome === "right" || outcome === "shown";

  // The line of a missed chance starts with the answer, so it is not played.
  const why = verdict?.why?.line[0] === attempt?.move ? verdict?.why : undefined;
  const rest = why &&
    attempt && { rules: tree.rules, start: attempt.fen, moves: why.line.slice(1) };
  const frame = useLine(rest ?? undefined);

  const reason = (verdict && describeWhy(verdict, mover)) ?? "";
  const task = t.findBetter({
    number: getMoveNumber(tree, mistake.ply),
    side: terms().side[mover],
    move: displayMoves(tree.rules, mistake.move),
  });
  const texts: Record<Outcome, ComponentChildren> = {
    open: help === "hint" ? <HintMessages rules={tree.rules} move={best} step={1} /> : task,
    checking: t.checking,
    failed: t.failed,
    right: `${verdict?.outcome === "good" ? t.rightGood({ best: displayMoves(tree.rules, best) }) : t.rightBest} ${reason}`,
    wrong: `${verdict?.outcome === "same-move" ? t.sameMove : t.notYet} ${reason}`,
    shown: t.answerIs({ move: displayMoves(tree.rules, best) }),
  };
  const tone = outcome === "right" ? "good" : outcome === "wrong" ? "bad" : "plain";
  const arrows: Arrow[] = attempt ? [] : [{ move: mistake.move, kind: "danger" }];
  if (outcome === "shown") arrows.push({ move: best, kind: "good" });
  const [hinted = 0] = routeOf(best);
  const startOver = (given: typeof help) => {
    setAttempt(undefined);
    setHelp(given);
  };

  const board = (
    <Board
      rules={tree.rules}
      fen={frame?.fen ?? attempt?.fen ?? start}
      bottom={mover}
      lastMove={frame?.lastMove ?? attempt?.move ?? mistake.parent?.move}
      numbers
      arrows={arrows}
      marks={outcome === "open" && help === "hint" ? [{ square: hinted, kind: "hint" }] : []}
      onMove={outcome === "open" ? (_, move) => setAttempt(move) : undefined}
      onNote={setNote}
    />
  );
  const header = (
    <>
      <RulesName rules={tree.rules} />
      <strong>{progress}</strong>
      <Button kind="quiet" onClick={onClose}>
        {t.backToReview}
      </Button>
    </>
  );
  return (
    <BoardLayout title={t.tryAgain} header={header} board={board}>
      <Status tone={note ? "note" : tone}>{note ?? texts[outcome]}</Status>
      <div class="row even">
        {(outcome === "wrong" || outcome === "failed") && (
          <Button kind="primary" icon="again" onClick={() => startOver(help)}>
            {t.onceMore}
          </Button>
        )}
        {!finished && (
          <Button icon={help ? "eye" : "hint"} onClick={() => startOver(help ? "answer" : "hint")}>
            {help ? t.showAnswer : t.hint}
          </Button>
        )}
        <Button kind={finished ? "primary" : "plain"} onClick={() => onNext(outcome === "right")}>
          {finished ? (isLast ? t.finish : t.next) : t.skip}
        </Button>
      </div>
    </BoardLayout>
  );
}

export function createRetryScreen(mistakes: readonly Node[]): RetryScreen {
  return { name: "retry", plies: mistakes.map(({ ply }) => ply), done: 0, solved: 0 };
}

export function Retry({
  studyState,
  screen,
  dispatch,
  leave,
}: StudyController & { screen: RetryScreen }): JSX.Element | null {
  const { tree } = studyState;
  const all = screen.plies.length;
  const done = screen.done + 1;
  const mistake = getMainLine(tree)[(screen.plies[screen.done] ?? 0) - 1];
  useLayoutEffect(() => {
    document.querySelector<HTMLElement>('.board [tabindex="0"]')?.focus({ preventScroll: true });
    // Another tab has cut the game short.
    if (!mistake) leave();
  }, [mistake]);
  const onNext = (wasSolved: boolean) => {
    const solved = screen.solved + Number(wasSolved);
    if (done < all) return dispatch({ type: "set-screen", screen: { ...screen, done, solved } });
    if (all > 1) notify(messages().solved({ solved, all }));
    leave();
  };
  return mistake ? (
    <Puzzle
      key={done}
      {...{ tree, mistake, onNext }}
      isLast={done === all}
      progress={all > 1 ? messages().count({ done, all }) : ""}
      onClose={leave}
    />
  ) : null;
}
