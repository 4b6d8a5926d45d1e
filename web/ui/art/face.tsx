// The twelve levels' faces, drawn on a grid of 48 from a few shared parts.
import type { JSX } from "preact";

type Shape = [path: string, fill: string];

interface Portrait {
  ground: string;
  skin: string;
  shirt: string;
  /** Drawn behind the head, and over it. */
  behind?: Shape[];
  over: Shape[];
  /** Strokes. A mood replaces the mouth and the brows. */
  mouth: string;
  brows?: string;
  glasses?: true;
}

const disc = (x: number, y: number, radius: number) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${radius * 2} 0a${radius} ${radius} 0 1 0 ${-radius * 2} 0`;

const [INK, BROWN, GRAY, WHITE, GOLD, RED] = [
  "#2a1c14",
  "#54341f",
  "#9a948e",
  "#f6f2ea",
  "#e9ae2b",
  "#b8322a",
] as const;
const [FAIR, TAN, DARK] = ["#f5cfa6", "#e3b183", "#c68d5d"] as const;

const FRINGE = "M12 24C9 6 39 6 36 24l-2-5H14z";
const PARTED = "M12 25C9 6 39 6 36 25c-2-3-7-5-12-10-5 5-10 7-12 10";
const SWEPT = "M12 23C9 5 39 5 36 23l-3-7c-6 2-13 2-18 1z";
const TEMPLES = "M12 25c-2-6 0-9 3-11v9zM36 25c2-6 0-9-3-11v9z";
const MUSTACHE = "M17 31c2-4 5-3 7-2 2-1 5-2 7 2-3 1-5 0-7-1-2 1-4 2-7 1";
const GRIN = "M19 29q5 6 10 0z";
const SMILE = "M20 30q4 3.5 8 0";
const SMIRK = "M21 31q4 1 7-2";
const GLASSES = `${disc(19, 24, 3.8)}${disc(29, 24, 3.8)}M23 24h2`;
const KEEN = "M16 20l5 1.5M32 20l-5 1.5";

// biome-ignore format: a table
const PORTRAITS: Portrait[] = [
  { ground: "#fbd9dd", skin: FAIR, shirt: "#e5678a", behind: [[disc(10, 15, 5) + disc(38, 15, 5), INK]], over: [[FRINGE, INK], [disc(16, 28, 2) + disc(32, 28, 2), "#f0a090"]], mouth: GRIN },
  { ground: "#d6ebf7", skin: TAN, shirt: GOLD, over: [[FRINGE, INK], ["M12 18C12 5 36 5 36 15h7v3z", "#2d74c4"]], mouth: GRIN },
  { ground: "#dcefd8", skin: FAIR, shirt: WHITE, behind: [["M10 33V22C10 4 38 4 38 22v11z", INK]], over: [[FRINGE, INK], ["m24 41-5-2v6l5-2 5 2v-6z", "#27407a"]], mouth: SMILE },
  { ground: "#fbe7bd", skin: TAN, shirt: "#8c5aa8", behind: [[disc(24, 8, 5), BROWN]], over: [[PARTED, BROWN], [disc(12, 29, 1.6) + disc(36, 29, 1.6), GOLD]], mouth: SMILE },
  { ground: "#ead9c4", skin: DARK, shirt: "#3f8574", over: [[TEMPLES + MUSTACHE, INK]], mouth: "M22 33h4", brows: "M16 20h5M27 20h5" },
  { ground: "#d9e4ea", skin: DARK, shirt: "#ee7a22", over: [["M10 28C6 2 42 2 38 28h-3v-9H13v9z", RED], ["M22 8.5h4V19h-4z", WHITE]], mouth: SMIRK },
  { ground: "#e6dff3", skin: FAIR, shirt: "#b08d4e", behind: [["M9 41l1-19C10 4 38 4 38 22l1 19z", INK]], over: [[PARTED, INK]], mouth: SMILE, glasses: true },
  { ground: "#f8d8c6", skin: TAN, shirt: "#27407a", over: [["m12 19-1-9 5 1 2-6 5 3 4-4 3 5 6-1v11z", INK], ["M12 15h24v3.5H12z", RED]], mouth: SMIRK, brows: KEEN },
  { ground: "#cfeae4", skin: TAN, shirt: RED, behind: [["M30 10c12-6 15 12 11 25-5-4-5-14-11-25", BROWN]], over: [[SWEPT, BROWN], [disc(24, 44, 3), GOLD]], mouth: SMILE, brows: KEEN },
  { ground: "#d5dcec", skin: FAIR, shirt: "#3b3f4a", over: [[SWEPT, GRAY], ["m20 38 4 8 4-8z", WHITE]], mouth: "M21 31h6", glasses: true },
  { ground: "#c4d6b8", skin: TAN, shirt: "#35507e", over: [[`${TEMPLES}${MUSTACHE}M19 34h10l-5 12z`, WHITE], ["m14 22 8-3v2zm20 0-8-3v2z", WHITE]], mouth: "M22 32.5h4", brows: "M19 16h10" },
  { ground: "#3b2a45", skin: "#cf4a3c", shirt: GOLD, over: [["M13 18 11 5l7 6 6-8 6 8 7-6-2 13z", GOLD]], mouth: SMIRK, brows: KEEN },
];

export type Mood = "calm" | "happy" | "surprised" | "worried";

const OPEN_EYES = disc(19, 24, 1.5) + disc(29, 24, 1.5);

const EXPRESSIONS: Record<Exclude<Mood, "calm">, { shapes: Shape[]; strokes: string }> = {
  happy: {
    shapes: [
      ["M19 29h10a5 5 0 0 1-10 0", "#7a1f1a"],
      ["M20 29h8v1.6h-8z", WHITE],
    ],
    strokes: "M16.8 25q2.2-3.4 4.4 0M26.8 25q2.2-3.4 4.4 0",
  },
  surprised: {
    shapes: [
      [disc(19, 24, 2.8) + disc(29, 24, 2.8), WHITE],
      [OPEN_EYES, INK],
      [disc(24, 31.5, 2.6), "#7a1f1a"],
    ],
    strokes: "",
  },
  worried: {
    shapes: [
      [OPEN_EYES, INK],
      ["M37 17q4 6 0 7-4-1 0-7", "#4aa8e8"],
    ],
    strokes: "M16 22l5-2m11 2-5-2M20 32.5q4-3.5 8 0",
  },
};

/** Decoration: the name stands beside it. */
export function Face({
  level,
  mood = "calm",
}: {
  level: number;
  mood?: Mood | undefined;
}): JSX.Element | null {
  const portrait = PORTRAITS[level - 1];
  if (!portrait) return null;
  const { ground, skin, shirt, behind = [], over, mouth, brows = "", glasses } = portrait;
  const expression: (typeof EXPRESSIONS)["happy"] =
    mood === "calm" ? { shapes: [[OPEN_EYES, INK]], strokes: mouth + brows } : EXPRESSIONS[mood];
  const shapes: Shape[] = [
    ["M0 0h48v48H0z", ground],
    ...behind,
    ["M7 48c1-14 33-14 34 0z", shirt],
    [`${disc(24, 23.5, 12)}M21 33v5q3 3 6 0v-5z`, skin],
    ...over,
    ...expression.shapes,
  ];
  return (
    <svg class="face" data-mood={mood} viewBox="0 0 48 48" aria-hidden="true">
      {shapes.map(([path, fill]) => (
        <path key={path} d={path} fill={fill} />
      ))}
      <path
        d={expression.strokes + (glasses ? GLASSES : "")}
        fill="none"
        stroke={INK}
        stroke-width="1.2"
        stroke-linejoin="round"
        stroke-linecap="round"
      />
    </svg>
  );
}
