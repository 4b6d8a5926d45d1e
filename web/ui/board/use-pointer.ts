// Taps and drags. A tap is left to the click event, which a keyboard or a screen reader also sends.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Geometry, Point } from "./geometry";

/** In squares. A finger that slips less than this has tapped. */
const DRAG_THRESHOLD = 0.2;

export interface PointerActions {
  /** The square is undefined for a light one. */
  tap: (square: number | undefined) => void;
  /** Returns whether the piece there may be dragged. */
  lift: (square: number) => boolean;
  /** Not called when the piece is let go off the board, or where it was. */
  drop: (square: number | undefined) => void;
}

interface Press {
  pointer: number;
  square: number;
  origin: Point;
  piece: HTMLElement;
  phase: "pressed" | "dragging" | "rejected";
}

type BoardPointerEvent = JSX.TargetedPointerEvent<HTMLElement>;

/** In squares from the board's top left corner. */
function getPointerPosition(event: BoardPointerEvent): Point {
  const { left, top, width } = event.currentTarget.getBoundingClientRect();
  return { x: ((event.clientX - left) / width) * 8, y: ((event.clientY - top) / width) * 8 };
}

function findSquareAt(target: EventTarget | null): HTMLElement | null {
  return (target as HTMLElement).closest("[data-square]");
}

export function usePointer(
  geometry: Geometry,
  actions: PointerActions,
): JSX.DOMAttributes<HTMLElement> {
  const press = useRef<Press>();
  const clickIsDrag = useRef(false);

  const release = (event: BoardPointerEvent): Press | undefined => {
    const ended = press.current;
    if (ended?.pointer !== event.pointerId) return undefined;
    press.current = undefined;
    ended.piece.style.removeProperty("transform");
    ended.piece.removeAttribute("data-dragged");
    return ended;
  };

  return {
    onPointerDown(event) {
      clickIsDrag.current = false;
      const square = findSquareAt(event.target);
      const piece = square?.querySelector<HTMLElement>(".piece");
      if (!square || !piece || !event.isPrimary || event.button !== 0) return;
      press.current = {
        pointer: event.pointerId,
        square: Number(square.dataset.square),
        origin: getPointerPosition(event),
        piece,
        phase: "pressed",
      };
    },
    onPointerMove(event) {
      const held = press.current;
      if (held?.pointer !== event.pointerId) return;
      const { x, y } = getPointerPosition(event);
      const distance = Math.hypot(x - held.origin.x, y - held.origin.y);
      if (held.phase === "pressed" && distance > DRAG_THRESHOLD && event.buttons) {
        held.phase = actions.lift(held.square) ? "dragging" : "rejected";
        event.currentTarget.setPointerCapture(event.pointerId);
      }
      if (held.phase !== "dragging") return;
      const home = geometry.cellOf(held.square);
      const shift = (to: number, from: number) => (Math.min(8, Math.max(0, to)) - from - 0.5) * 100;
      held.piece.setAttribute("data-dragged", "");
      held.piece.style.transform = `translate(${shift(x, home.x)}%, ${shift(y, home.y)}%) scale(1.12)`;
    },
    onPointerUp(event) {
      const ended = release(event);
      clickIsDrag.current = ended !== undefined && ended.phase !== "pressed";
      if (ended?.phase !== "dragging") return;
      const { x, y } = getPointerPosition(event);
      const square = geometry.squareInCell({ x: Math.floor(x), y: Math.floor(y) });
      const onBoard = Math.min(x, y) >= 0 && Math.max(x, y) < 8;
      if (onBoard && square !== ended.square) actions.drop(square);
    },
    onPointerCancel: release,
    // Otherwise a quick drag counts as a fling, and the next tap only stops it.
    onTouchMove(event) {
      if (press.current?.phase === "dragging" && event.cancelable) event.preventDefault();
    },
    onClick(event) {
      if (clickIsDrag.current && event.detail > 0) return;
      const square = findSquareAt(event.target);
      actions.tap(square ? Number(square.dataset.square) : undefined);
    },
  };
}
