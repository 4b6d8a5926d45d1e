// A review's verdicts as PDN annotations.
import type { Item } from "../../../features/studies/record";
import { getMover, type Node } from "../../../features/studies/tree";
import { describeWhy, VERDICT_GLYPHS } from "./verdict";

/** A blamed move gets its mark and reason, and the better move as a variation. */
export function getVerdictItems(node: Node): Item[] {
  const { judgment } = node;
  const glyph = judgment && VERDICT_GLYPHS[judgment.verdict];
  if (!judgment || !glyph) return [];
  const isThere = node.parent?.children.some(({ move }) => move === judgment.best);
  const better: Item[] = isThere
    ? []
    : [{ bracket: "(" }, { moves: judgment.best }, { bracket: ")" }];
  const comment = describeWhy(judgment, getMover(node)) ?? "";
  return [...(node.glyphs.length ? [] : [{ glyph }]), { comment }, ...better];
}
