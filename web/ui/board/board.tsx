// The live board. It shows the position that it is given, and plays the move when the next
// position follows from it.

import type { JSX } from "preact";
import { useId, useMemo, useRef } from "preact/hooks";
import messages from "#locales/board";
import terms from "#locales/terms";
import { CoreError } from "../../platform/core/instance";
import { displaySquare } from "../../platform/core/numbering";
import { type Pieces, piecesOf, sideOf, turnOf } from "../../platform/core/position";
import { legalMoves } from "../../platform/core/rules";
import type { Move, Rules, Side } from "../../platform/core/types";
import { settings } from "../../platform/storage/settings.section";
import { notify } from "../shell/notices";
import { Arrows } from "./arrows";
import { type DiagramProps, getSquareClasses, PieceOnBoard } from "./diagram";
import { filterMovesByRoute, lastOf, listNextSquares, type Route } from "./entry";
import { Geometry, SLOTS } from "./geometry";
import { useEntry } from "./use-entry";
import { useKeys } from "./use-keys";
import { useMotion } from "./use-motion";
import { usePointer } from "./use-pointer";
import { usePremove } from "./use-premove";

export interface BoardProps extends DiagramProps {
  /** Given while the side to move may be moved. Answer it with a new `fen`. */
  onMove?: ((move: string, details: Move) => void) | undefined;
  /** Given in place of `onMove` while this side may choose its next move ahead. */
  premoves?: Side | undefined;
  /** A rejection or other explanation to show; undefined withdraws it. A notice by default. */
  onNote?: ((note: string | undefined) => void) | undefined;
  /** Taps while there is no `onMove`, as in a position editor. */
  onSquare?: ((square: number) => void) | undefined;
  /** Neither sounds nor announces its moves. */
  silent?: boolean | undefined;
}

/** A position being set up may be one that the rules refuse. It has no moves. */
function listLegalMoves(rules: Rules, fen: string): Move[] {
  try {
    return legalMoves(rules, fen);
  } catch (error) {
    if (error instanceof CoreError) return [];
    throw error;
  }
}

function getPiecesAfterRoute(fen: string, route: Route): Pieces {
  const pieces = new Map(piecesOf(fen));
  const [from = 0] = route;
  const piece = pieces.get(from);
  pieces.delete(from);
  return piece ? pieces.set(lastOf(route) ?? from, piece) : pieces;
}

export function Board(props: BoardProps): JSX.Element {
  const { rules, fen, lastMove, onMove, onSquare } = props;
  const t = messages();
  const element = useRef<HTMLDivElement>(null);
  const helpId = useId();
  const geometry = new Geometry(rules, props.bottom ?? "black");
  const legal = useMemo(() => listLegalMoves(rules, fen), [rules, fen]);
  const entry = useEntry({ rules, fen, legal, onMove, onNote: props.onNote ?? notify });
  const { route, rejection } = entry;
  const pieces = getPiecesAfterRoute(fen, route);

  const scene = { fen, lastMove, legal, route, pieces, geometry, silent: props.silent ?? false };
  useMotion(element, scene, entry.dropped);
  const premove = usePremove(props.premoves, { fen, legal, onMove }, entry);
  const keys = useKeys(geometry, props.premoves ? premove.cancel : entry.cancel);
  const tapOnly = { tap: (square?: number) => square && onSquare?.(square), lift: () => false };
  const pointer = usePointer(
    geometry,
    onMove ? entry : { ...premove, ...(!props.premoves && tapOnly) },
  );

  const movable = onMove && route.length < 2 ? listNextSquares(legal, []) : [];
  const targets = route.length ? listNextSquares(legal, route) : [];
  const along = route.length ? filterMovesByRoute(legal, route) : [];
  const jumped = along[0]?.victims.slice(0, route.length - 1) ?? [];

  const drawSquare = (slot: number) => {
    const square = geometry.squareAt(slot);
    const piece = pieces.get(square);
    const chosen = square === lastOf(route);
    const states = {
      chosen,
      premoved: premove.route.includes(square),
      own: piece && sideOf(piece) === (onMove ? turnOf(fen) : props.premoves),
      movable: movable.includes(square),
      ringed: movable.includes(square) && (route.length === 0 || rejection),
      "must-jump": movable.includes(square) && legal[0]?.victims.length,
      target: targets.includes(square),
      later: along.some((move) => move.route.includes(square, route.length + 1)),
      jumped: jumped.includes(square) && !chosen,
      refused: rejection?.squares.includes(square),
    };
    const classes = Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : []));
    const label = [
      displaySquare(rules, square),
      piece ? terms().piece[piece] : t.empty,
      states.jumped && t.captured,
      chosen ? t.chosen : states.movable && t.canMove,
      states.target && t.target,
      states.premoved && t.premoved,
    ];
    return (
      <button
        key={slot}
        type="button"
        class={[...getSquareClasses(square, props), ...classes].join(" ")}
        data-square={square}
        data-number={displaySquare(rules, square)}
        tabIndex={slot === keys.tabStop ? 0 : -1}
        aria-label={label.filter(Boolean).join(", ")}
      >
        <PieceOnBoard piece={piece} />
      </button>
    );
  };

  return (
    <div
      ref={element}
      class={(props.numbers ?? settings().numbers) ? "board numbered" : "board"}
      data-movable={onMove ? turnOf(fen) : undefined}
    >
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be laid out as this grid */}
      <div
        class="board-squares"
        role="group"
        aria-label={props.label ?? t.board}
        aria-describedby={helpId}
        {...pointer}
        {...keys.handlers}
      >
        {SLOTS.map(drawSquare)}
      </div>
      <div class="board-effects" />
      {props.arrows && <Arrows arrows={props.arrows} geometry={geometry} />}
      <p id={helpId} hidden>
        {t.keys}
      </p>
    </div>
  );
}
