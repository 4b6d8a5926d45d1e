// The tools of a position editor: a brush for tapping pieces onto the board, and the side to move.
import "./editor.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/review";
import terms from "#locales/terms";
import { piecesOf, turnOf, writeFen } from "../../platform/core/position";
import type { Piece, Side } from "../../platform/core/types";
import { Choice } from "../../ui/controls/choice";

const PIECES: readonly Piece[] = ["black-man", "black-king", "red-man", "red-king"];

export interface PositionEditor {
  /** Puts the brush's piece on a square, or removes it if it is there already. */
  paintSquare: (square: number) => void;
  brushChoice: JSX.Element;
  turnChoice: JSX.Element;
}

export function usePositionEditor(
  fen: string,
  onChange: (fen: string, square?: number) => void,
): PositionEditor {
  const [brush, setBrush] = useState<Piece>("black-man");
  const brushes = PIECES.map((piece) => [
    piece,
    <span key={piece} class={`piece ${piece}`} role="img" aria-label={terms().piece[piece]} />,
  ]);
  return {
    paintSquare(square) {
      const pieces = new Map(piecesOf(fen));
      if (pieces.get(square) === brush) pieces.delete(square);
      else pieces.set(square, brush);
      onChange(writeFen(turnOf(fen), pieces), square);
    },
    brushChoice: (
      <div class="brushes">
        <Choice<Piece>
          label={messages().brush}
          options={Object.fromEntries(brushes)}
          value={brush}
          onChange={setBrush}
        />
      </div>
    ),
    turnChoice: (
      <Choice<Side>
        label={messages().toMove}
        options={terms().side}
        value={turnOf(fen)}
        onChange={(turn) => onChange(writeFen(turn, piecesOf(fen)))}
      />
    ),
  };
}
