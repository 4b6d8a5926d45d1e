// A board as plain markup. It needs no WebAssembly, no script and no inline style.

import type { JSX } from "preact";
import { displaySquare } from "../../platform/core/numbering";
import { piecesOf, routeOf } from "../../platform/core/position";
import type { Piece, Rules, Side } from "../../platform/core/types";
import { type Arrow, Arrows, type MarkKind } from "./arrows";
import { describePosition } from "./describe";
import { Geometry, SLOTS } from "./geometry";

export interface Mark {
  square: number;
  kind: MarkKind;
}

export interface DiagramProps {
  rules: Rules;
  /** As the core writes it. */
  fen: string;
  /** Black by default. */
  bottom?: Side | undefined;
  lastMove?: string | null | undefined;
  marks?: readonly Mark[] | undefined;
  arrows?: readonly Arrow[] | undefined;
  numbers?: boolean | undefined;
  /** For screen readers. A diagram lists its pieces by default. */
  label?: string | undefined;
}

export function getSquareClasses(square: number, { lastMove, marks }: DiagramProps): string[] {
  const marked = marks?.filter((mark) => mark.square === square) ?? [];
  const last = lastMove && routeOf(lastMove).includes(square) ? ["last"] : [];
  return ["square", ...last, ...marked.map((mark) => `mark-${mark.kind}`)];
}

export function PieceOnBoard({ piece }: { piece: Piece | undefined }): JSX.Element | null {
  return piece ? <span class={`piece ${piece}`} data-piece={piece} /> : null;
}

export function Diagram(props: DiagramProps): JSX.Element {
  const geometry = new Geometry(props.rules, props.bottom ?? "black");
  const pieces = piecesOf(props.fen);
  return (
    <div
      class={props.numbers ? "board numbered" : "board"}
      role="img"
      aria-label={props.label ?? describePosition(props.rules, pieces)}
    >
      <div class="board-squares">
        {SLOTS.map((slot) => geometry.squareAt(slot)).map((square) => (
          <span
            key={square}
            class={getSquareClasses(square, props).join(" ")}
            data-square={square}
            data-number={displaySquare(props.rules, square)}
          >
            <PieceOnBoard piece={pieces.get(square)} />
          </span>
        ))}
      </div>
      {props.arrows && <Arrows arrows={props.arrows} geometry={geometry} />}
    </div>
  );
}
