// "Guess the move": finding one side's moves in a game, while the other's are played for you.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import reviewMessages from "#locales/review";
import messages from "#locales/study";
import terms from "#locales/terms";
import { getMainLine, getResult, type Tree } from "../../../features/studies/tree";
import { displayMoves } from "../../../platform/core/numbering";
import { turnOf } from "../../../platform/core/position";
import { legalMoves } from "../../../platform/core/rules";
import { isSide, type Side } from "../../../platform/core/types";
import { moveDuration } from "../../../ui/board/animation";
import { Board } from "../../../ui/board/board";
import { BoardLayout, Status } from "../../../ui/controls/board-layout";
import { Button } from "../../../ui/controls/button";
import { Choice } from "../../../ui/controls/choice";
import { RulesName } from "../../../ui/controls/rules-switch";
import { getProse } from "../analysis/drawings";
import type { GuessScreen, StudyController } from "../state/state";

const REPLY_PAUSE_MS = 450;

/** From the start, by default as the winner. */
export function createGuessScreen(tree: Tree, chosen?: Side): GuessScreen {
  const result = getResult(tree);
  const side = chosen ?? (isSide(result) ? result : turnOf(tree.root.fen));
  return { name: "guess", side, ply: 0, asked: 0, right: 0 };
}

export function Guess({
  studyState,
  screen,
  dispatch,
  leave,
}: StudyController & { screen: GuessScreen }): JSX.Element {
  const t = messages().guess;
  const [note, setNote] = useState<string>();
  const { tree } = studyState;
  const { rules } = tree;
  const { side, ply, last } = screen;
  const node = getMainLine(tree)[ply - 1] ?? tree.root;
  const [answer] = node.children;
  // A move with no choice is no guess.
  const isAsked = answer && turnOf(node.fen) === side && legalMoves(rules, node.fen).length > 1;
  const update = (part: Partial<GuessScreen>) =>
    dispatch({ type: "set-screen", screen: { ...screen, ...part } });
  const restart = (chosen: Side) =>
    dispatch({ type: "set-screen", screen: createGuessScreen(tree, chosen) });
  useEffect(() => {
    if (!answer || isAsked) return undefined;
    const timer = setTimeout(update, moveDuration(node.move) + REPLY_PAUSE_MS, { ply: ply + 1 });
    return () => clearTimeout(timer);
  }, [screen]);

  const isShown = last === "wrong";
  /** By the position that it leads to, since two routes may be one move. */
  const guess = (fen: string) => {
    const asked = screen.asked + (isShown ? 0 : 1);
    if (fen !== answer?.fen) update({ asked, last: "wrong" });
    else if (isShown) update({ ply: ply + 1, last: undefined });
    else update({ ply: ply + 1, asked, right: screen.right + 1, last: "right" });
  };
  const describeStatus = (): string => {
    if (!answer) return t.over(screen);
    if (isShown) return t.wrong({ move: displayMoves(rules, answer.move) });
    return `${last ? t.right : ""} ${isAsked ? t.ask({ side: terms().side[side] }) : ""}`;
  };
  const prose = getProse(node.comments);

  const header = (
    <>
      <RulesName rules={rules} />
      <strong>
        {screen.asked > 0 && reviewMessages().count({ done: screen.right, all: screen.asked })}
      </strong>
      <Button kind="quiet" onClick={leave}>
        {reviewMessages().finish}
      </Button>
    </>
  );
  const board = (
    <Board
      rules={rules}
      fen={node.fen}
      lastMove={node.move}
      bottom={side}
      numbers
      arrows={isShown && answer ? [{ move: answer.move, kind: "good" }] : []}
      onMove={isAsked ? (_, { fen }) => guess(fen) : undefined}
      onNote={setNote}
    />
  );
  return (
    <BoardLayout title={t.title} header={header} board={board}>
      <Status tone={note ? "note" : isShown ? "bad" : last ? "good" : "plain"}>
        {note ?? describeStatus()}
      </Status>
      <div class="row even">
        <Button icon="eye" disabled={!isAsked || isShown} onClick={() => guess("")}>
          {reviewMessages().showAnswer}
        </Button>
        <Button kind={answer ? "plain" : "primary"} icon="again" onClick={() => restart(side)}>
          {t.again}
        </Button>
      </div>
      {prose && (
        <p class="card prose" dir="auto">
          {prose}
        </p>
      )}
      <Choice<Side>
        label={reviewMessages().yourSide}
        options={terms().side}
        value={side}
        onChange={restart}
      />
    </BoardLayout>
  );
}
