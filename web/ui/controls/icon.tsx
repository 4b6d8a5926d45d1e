// Line icons, drawn on a grid of 24.
import type { JSX } from "preact";

const circle = (x: number, y: number, radius: number) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${radius * 2} 0a${radius} ${radius} 0 1 0 ${-radius * 2} 0`;

const PATHS = {
  play: "M3 10a9 5.5 0 1 0 18 0a9 5.5 0 1 0-18 0v4a9 5.5 0 0 0 18 0v-4M8 10a4 2 0 1 0 8 0a4 2 0 1 0-8 0",
  friend: `${circle(9, 8, 3.5)}M2.5 20a6.5 6 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18 14.7c2.2 1 3.5 2.9 3.5 5.3`,
  study: `${circle(10.5, 10.5, 6.5)}m11.2 4.7 5.3 5.3`,
  trophy:
    "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 3 1 5 3.8 5.5M17 6h3.5c0 3-1 5-3.8 5.5M12 15v5M8 20h8",
  puzzle: "M4 8h4.2a2.7 2.7 0 1 1 3.6 0H16v4.2a2.7 2.7 0 1 1 0 3.6V20H4z",
  learn: "M12 7c-2-1.8-5-2.3-9-2v13c4-.3 7 .2 9 2 2-1.8 5-2.3 9-2V5c-4-.3-7 .2-9 2v13",
  settings: `M4 7h9M19 7h1M4 17h1M11 17h9${circle(16, 7, 2.7)}${circle(8, 17, 2.7)}`,
  undo: "M8 5 4 9l4 4M4 9h10.5a5.5 5.5 0 0 1 0 11H10",
  redo: "m16 5 4 4-4 4M20 9H9.5a5.5 5.5 0 0 0 0 11H14",
  again: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  hint: "M9 17v-1.5a6.2 6.2 0 1 1 6 0V17zM10 20.5h4",
  draw: `${circle(12, 12, 9)}M8.5 10h7M8.5 14h7`,
  resign: "M5 21V4c5-2.5 9 2.5 14 0v10c-5 2.5-9-2.5-14 0",
  plus: "M12 5v14M5 12h14",
  flip: "M8 20V4L4 8M16 4v16l4-4",
  first: "m17 6-6 6 6 6M7 6v12",
  previous: "m15 6-6 6 6 6",
  next: "m9 6 6 6-6 6",
  last: "m7 6 6 6-6 6M17 6v12",
  down: "m7 10 5 5 5-5",
  close: "m6 6 12 12M18 6 6 18",
  check: "m5 12.5 4.5 4.5L19 7.5",
  star: "m12 3 2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1L7.6 14 3 9.6l6.3-.8z",
  review: "M4 4v16h16M8 15l3.5-5 3.5 3 5-7",
  start: "M8 5v14l11-7z",
  pause: "M9 5v14M15 5v14",
  eye: `M2 12c5-9 15-9 20 0-5 9-15 9-20 0${circle(12, 12, 2.7)}`,
  clock: `${circle(12, 12, 9)}M12 7v5l3 2`,
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  download: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 20h14",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 20h14",
  edit: "m4 20 1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  folder: "M3 5h6l2 3h10v11H3z",
  arrow: "M5 19 19 5M10 5h9v9",
  flame: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 2-5 3-6 0 2 1 3 2 3 1-3 0-6 2-10",
  crown: "M5 19 3 7l5 4 4-7 4 7 5-4-2 12z",
  path: `${circle(5, 19, 2)}${circle(19, 5, 2)}M7 19h8a3.5 3.5 0 0 0 0-7H9a3.5 3.5 0 0 1 0-7h8`,
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
