// A player's picture: a playing piece with a face, drawn from a number. A bot is square.
import type { JSX } from "preact";
import type { Card } from "../../platform/players/types";

const COLORS = [
  "#f2b84b",
  "#ef8f6b",
  "#8fc79a",
  "#7fb8d9",
  "#c9a2dc",
  "#f3a6b8",
  "#c3cc6e",
  "#d9b58c",
];
const HATS = [
  "M12 13 11 3l5 4 4-6 4 6 5-4-1 10z",
  "M20 11C13 11 12 6 12 3c5 0 8 2 8 8 0-5 3-7 8-7 0 4-2 7-8 7z",
  "M3 17 20 4l17 13q-17 3-34 0z",
  "M20 10 12 5v10l16-10v10z",
  "M9 16C9 3 30 3 30 13l7 3z",
  "M8 17 7 4l10 6zm24 0 1-13-10 6z",
];
const EYES = [
  "M15 22v2m10-2v2",
  "M12 24q3-4 6 0m4 0q3-4 6 0",
  "M15 22v2m7-1h5",
  "M12 23a3 3 0 1 0 6 0a3 3 0 1 0-6 0m6 0h4a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
];
const MOUTHS = [
  "M16 29q4 4 8 0",
  "M16 29h8q-4 6-8 0z",
  "M15 29q2.5 3 5 0q2.5 3 5 0",
  "M17 31q4 0 7-2",
];

export function Image({ card }: { card: Card | null | undefined }): JSX.Element {
  let seed = card?.picture ?? 0;
  const pick = (choices: string[]) => {
    const chosen = choices[seed % choices.length];
    seed = Math.floor(seed / choices.length);
    return chosen;
  };
  return (
    <svg class="picture" viewBox="0 0 40 40" aria-hidden="true">
      {card ? (
        <g stroke="#3a2a1b" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round">
          <rect x="5" y="9" width="30" height="30" rx={card.bot ? 5 : 15} fill={pick(COLORS)} />
          <path d={card.bot ? "M20 9V6m-2-4h4v4h-4z" : pick(HATS)} fill={pick(COLORS)} />
          <path d={`${pick(EYES)}${card.bot ? "M14 30h12v3H14z" : pick(MOUTHS)}`} fill="none" />
        </g>
      ) : (
        <path
          d="M5 20a15 15 0 1 0 30 0a15 15 0 1 0-30 0m10-3a5 5 0 1 0 10 0a5 5 0 1 0-10 0m-4.5 14.5c3-7 16-7 19 0"
          fill="none"
          stroke="currentColor"
          stroke-width="2"
        />
      )}
    </svg>
  );
}
