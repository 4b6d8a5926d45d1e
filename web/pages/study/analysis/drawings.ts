// Arrows and marked squares. They live in a move's comments, where PDN carries them, as
// [%cal G1115,R2218] for arrows and [%csl G11] for squares.
import type { Arrow, MarkKind } from "../../../ui/board/arrows";
import type { Mark } from "../../../ui/board/diagram";

const LETTERS: Record<MarkKind, string> = { good: "G", danger: "R", hint: "B" };

const COMMAND = /\[%[^[\]]*\]/g;
const SQUARE = "(0[1-9]|[12]\\d|3[0-2])";
const SHAPE = new RegExp(`^([A-Z])${SQUARE}${SQUARE}?$`);

/** Without the commands, which also hold such things as clock times. */
export function getProse(comments: readonly string[]): string {
  return comments.join(" ").replace(COMMAND, "").trim();
}

/** As PDN can hold it: on one line, and with no brace. */
export function withProse(comments: readonly string[], prose: string): string[] {
  const plain = prose.replace(/\{/g, "(").replace(/\}/g, ")").replace(/\s+/g, " ").trim();
  return [plain, (comments.join(" ").match(COMMAND) ?? []).join(" ")].filter(Boolean);
}

function listShapes(comments: readonly string[], command: string): string[] {
  const lists = comments.join(" ").matchAll(new RegExp(`\\[%${command} ([^[\\]]*)\\]`, "g"));
  return [...lists].flatMap(([, list = ""]) => list.match(/[^\s,]+/g) ?? []);
}

/** The arrows and rings as the core reads them for an image, such as "G1115,R22". */
export function listDrawings(comments: readonly string[]): string {
  return [...new Set(listShapes(comments, "c[as]l"))].join();
}

export function parseDrawings(comments: readonly string[]): { arrows: Arrow[]; marks: Mark[] } {
  const drawings = { arrows: [] as Arrow[], marks: [] as Mark[] };
  for (const shape of new Set(listShapes(comments, "c[as]l"))) {
    const [, letter, from, to] = SHAPE.exec(shape) ?? [];
    const kind = letter === LETTERS.good ? "good" : letter === LETTERS.danger ? "danger" : "hint";
    if (to) drawings.arrows.push({ move: `${Number(from)}-${Number(to)}`, kind });
    else if (from) drawings.marks.push({ square: Number(from), kind });
  }
  return drawings;
}

/** From a square to itself is a mark. The same again removes it, and another color replaces it. */
export function withDrawing(
  comments: readonly string[],
  kind: MarkKind,
  from: number,
  to: number,
): string[] {
  const command = from === to ? "csl" : "cal";
  const squares = [...new Set([from, to])].map((square) => `${square}`.padStart(2, "0")).join("");
  const shape = LETTERS[kind] + squares;
  const before = listShapes(comments, command);
  const after = before.filter((each) => each.slice(1) !== squares);
  if (!before.includes(shape)) after.push(shape);
  const old = new RegExp(` ?\\[%${command} [^[\\]]*\\]`, "g");
  const rest = comments.map((comment) => comment.replace(old, "").trim());
  return [...rest, after.length ? `[%${command} ${after}]` : ""].filter(Boolean);
}
