// The position that was read, in an editor beside its image.
import type { ComponentChildren, JSX } from "preact";
import messages from "#locales/scan";
import { usePositionEditor } from "../../features/editor/position-editor";
import { piecesOf, sideOf, turnOf, writeFen } from "../../platform/core/position";
import { findGameError } from "../../platform/core/rules";
import { opponent, type Piece, type Rules, type Side } from "../../platform/core/types";
import { messageAsSentence } from "../../platform/i18n/errors";
import { pageLink } from "../../platform/links";
import { Board } from "../../ui/board/board";
import { BoardLayout, Status } from "../../ui/controls/board-layout";
import { Button } from "../../ui/controls/button";
import { RulesSwitch } from "../../ui/controls/rules-switch";

export interface Reading {
  rules: Rules;
  fen: string;
  bottom: Side;
  uncertain: number[];
  mirrored: boolean;
}

/** Renumbers the squares from the board's other end, which leaves the screen as it is. */
function reverseSquares(reading: Reading): Reading {
  const pieces = new Map([...piecesOf(reading.fen)].map(([square, piece]) => [33 - square, piece]));
  const uncertain = reading.uncertain.map((square) => 33 - square);
  return { ...reading, fen: writeFen(turnOf(reading.fen), pieces), uncertain };
}

function turnBoard(reading: Reading): Reading {
  return { ...reverseSquares(reading), bottom: opponent(reading.bottom) };
}

/** Each piece keeps its direction of play, so the other side is now at the bottom. */
function swapColors(reading: Reading): Reading {
  const swap = (piece: Piece) => piece.replace(sideOf(piece), opponent(sideOf(piece))) as Piece;
  const pieces = new Map(
    [...piecesOf(reading.fen)].map(([square, piece]) => [square, swap(piece)]),
  );
  return turnBoard({ ...reading, fen: writeFen(turnOf(reading.fen), pieces) });
}

interface ScanEditorProps {
  reading: Reading;
  onChange: (reading: Reading) => void;
  /** The image and its controls. */
  children: ComponentChildren;
}

export function ScanEditor({ reading, onChange, children }: ScanEditorProps): JSX.Element {
  const t = messages();
  const { rules, fen, bottom, uncertain, mirrored } = reading;
  const editor = usePositionEditor(fen, (next, square) =>
    onChange({ ...reading, fen: next, uncertain: uncertain.filter((each) => each !== square) }),
  );
  const error = findGameError({ rules, start: fen, moves: [] });
  const header = (
    <>
      {/* The two rule sets number the board from opposite ends. */}
      <RulesSwitch
        rules={rules}
        onChange={(next) => next !== rules && onChange({ ...reverseSquares(reading), rules: next })}
      />
      <Button
        kind="primary"
        icon="review"
        disabled={Boolean(error)}
        onClick={() => location.assign(pageLink("/study", { rules, fen, side: bottom }))}
      >
        {t.analyze}
      </Button>
    </>
  );
  const marks = uncertain.map((square) => ({ square, kind: "danger" as const }));
  const board = <Board {...{ rules, fen, bottom, marks }} silent onSquare={editor.paintSquare} />;
  return (
    <BoardLayout title={t.title} header={header} board={board}>
      <Status tone={error ? "bad" : uncertain.length ? "note" : "plain"}>
        {error
          ? messageAsSentence(error)
          : uncertain.length
            ? t.checkMarked({ count: uncertain.length })
            : t.compare}
      </Status>
      {editor.brushChoice}
      {children}
      {mirrored && <p class="muted">{t.mirrored}</p>}
      <div class="row even">
        <Button icon="flip" repeats onClick={() => onChange(turnBoard(reading))}>
          {t.turn}
        </Button>
        <Button icon="again" repeats onClick={() => onChange(swapColors(reading))}>
          {t.swap}
        </Button>
      </div>
      {editor.turnChoice}
      <Button
        icon="puzzle"
        disabled={Boolean(error)}
        onClick={() => location.assign(pageLink("/problem", { rules, fen }))}
      >
        {t.makeProblem}
      </Button>
    </BoardLayout>
  );
}
