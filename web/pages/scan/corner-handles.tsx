// The image, with four handles that mark the board's corners.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import messages from "#locales/scan";
import type { Corners } from "./scan";

const KEY_STEP = 0.005;
const KEY_DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface CornerHandlesProps {
  url: string;
  corners: Corners;
  /** Called when a handle is released. */
  onChange: (corners: Corners) => void;
}

export function CornerHandles({ url, corners, onChange }: CornerHandlesProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [moved, setMoved] = useState<Corners>();
  const shown = moved ?? corners;
  const moveCorner = (corner: number, point: number[]) =>
    setMoved(
      shown.map((value, index) =>
        index >> 1 === corner ? Math.min(1, Math.max(0, point[index % 2] ?? 0)) : value,
      ),
    );
  const release = () => {
    if (moved) onChange(moved);
    setMoved(undefined);
  };
  return (
    <div class="scan-frame" ref={frame}>
      <img src={url} alt={messages().imageLabel} draggable={false} />
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={shown.join(" ")} />
      </svg>
      {messages().corners.map((label, corner) => {
        const [x = 0, y = 0] = shown.slice(2 * corner);
        return (
          <button
            key={label}
            type="button"
            class="scan-handle"
            aria-label={label}
            style={{ left: `${100 * x}%`, top: `${100 * y}%` }}
            onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
            onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
              const box = frame.current?.getBoundingClientRect();
              if (!box || !currentTarget.hasPointerCapture(pointerId)) return;
              moveCorner(corner, [(clientX - box.x) / box.width, (clientY - box.y) / box.height]);
            }}
            onPointerUp={release}
            onKeyDown={(event) => {
              const direction = KEY_DIRECTIONS[event.key];
              if (!direction) return;
              event.preventDefault();
              moveCorner(corner, [x + direction[0] * KEY_STEP, y + direction[1] * KEY_STEP]);
            }}
            onKeyUp={release}
          />
        );
      })}
    </div>
  );
}
