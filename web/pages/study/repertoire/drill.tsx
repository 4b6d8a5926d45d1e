// Asks for the repertoire's move in each position that is due today.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/repertoire";
import reviewMessages from "#locales/review";
import terms from "#locales/terms";
import { listDuePositions } from "../../../features/repertoire/due";
import type { RepertoirePosition } from "../../../features/repertoire/positions";
import { recordRecall } from "../../../features/repertoire/recalls.section";
import { getTitle } from "../../../features/studies/record";
import type { Node } from "../../../features/studies/tree";
import { displayMoves } from "../../../platform/core/numbering";
import { turnOf } from "../../../platform/core/position";
import { pageLink } from "../../../platform/links";
import { today } from "../../../platform/puzzles/dates";
import { Board } from "../../../ui/board/board";
import { BoardLayout, Status } from "../../../ui/controls/board-layout";
import { Button } from "../../../ui/controls/button";
import { RulesName } from "../../../ui/controls/rules-switch";
import { getProse } from "../analysis/drawings";
import type { DrillScreen, StudyController } from "../state/state";

/** It holds the position on the board after its first answer has taken it off the due list. */
interface Answer {
  position: RepertoirePosition;
  /** Whether the first answer was wrong, so that the right moves are shown. */
  isRevealed: boolean;
  /** The right move, once it is played. */
  played?: Node | undefined;
}

export function Drill({ screen, leave }: StudyController & { screen: DrillScreen }): JSX.Element {
  const t = messages();
  const [answer, setAnswer] = useState<Answer>();
  const [note, setNote] = useState<string>();
  const due = listDuePositions(screen, today());
  const position = answer?.position ?? due[0];
  if (!position) {
    return (
      <div class="column stack">
        <h1>{t.drillTitle}</h1>
        <p class="notice" role="status">
          {t.drillDone}
        </p>
        <Button
          kind="primary"
          {...(screen.studyId ? { onClick: leave } : { href: pageLink("/today") })}
        >
          {reviewMessages().finish}
        </Button>
      </div>
    );
  }

  const { rules, node, continuations, chapter } = position;
  const side = turnOf(node.fen);
  const { isRevealed = false, played } = answer ?? {};
  const moves = [...new Set(continuations.map(({ move }) => move))];
  /** By the position that it leads to, since two routes may be one move. */
  const submit = (fen?: string) => {
    const match = continuations.find((each) => each.fen === fen);
    recordRecall(position.key, today(), Boolean(match));
    setAnswer({ position, isRevealed: isRevealed || !match, played: match });
  };
  const describeStatus = () => {
    if (played) return isRevealed ? t.comesBackSoon : t.right;
    if (isRevealed) return t.wrong({ moves: displayMoves(rules, moves.join(", ")) });
    return t.ask({ side: terms().side[side] });
  };
  const remainingCount = due.length + Number(Boolean(answer && !played));
  const header = (
    <>
      <RulesName rules={rules} />
      <strong>{t.left({ count: remainingCount })}</strong>
      <Button kind="quiet" onClick={leave}>
        {reviewMessages().finish}
      </Button>
    </>
  );
  const board = (
    <Board
      rules={rules}
      fen={(played ?? node).fen}
      lastMove={(played ?? node).move}
      bottom={side}
      numbers
      arrows={isRevealed && !played ? moves.map((move) => ({ move, kind: "good" })) : []}
      onMove={played ? undefined : (_, { fen }) => submit(fen)}
      onNote={setNote}
    />
  );
  const prose = played && getProse(played.comments);
  return (
    <BoardLayout title={t.drillTitle} header={header} board={board}>
      <Status tone={note ? "note" : played ? "good" : isRevealed ? "bad" : "plain"}>
        {note ?? describeStatus()}
      </Status>
      <div class="row even">
        <Button icon="eye" disabled={Boolean(answer)} onClick={() => submit()}>
          {reviewMessages().showAnswer}
        </Button>
        <Button kind="primary" disabled={!played} onClick={() => setAnswer(undefined)}>
          {reviewMessages().next}
        </Button>
      </div>
      {played && (prose || getTitle(chapter.game)) && (
        <p class="card prose" dir="auto">
          <strong>{getTitle(chapter.game)}</strong> {prose}
        </p>
      )}
    </BoardLayout>
  );
}
