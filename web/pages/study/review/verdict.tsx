// How a verdict looks and reads.
import type { JSX } from "preact";
import messages, { type Messages } from "#locales/review";
import terms from "#locales/terms";
import { whyText } from "../../../features/coach/why";
import {
  CERTAIN_WIN,
  isBlamed,
  type Judgment,
  type Verdict,
} from "../../../features/review/judgment";
import { getMover, type Node } from "../../../features/studies/tree";
import { displayMoves } from "../../../platform/core/numbering";
import type { Rules, Side } from "../../../platform/core/types";
import type { Arrow } from "../../../ui/board/arrows";
import { Icon } from "../../../ui/controls/icon";

/** PDN's marks, by their glyph's number. */
export const GLYPH_MARKS = ["", "!", "?", "!!", "??", "!?", "?!", "*"];

export const VERDICT_GLYPHS: Partial<Record<Verdict, number>> = {
  inaccuracy: 6,
  mistake: 2,
  blunder: 4,
};

/** With `named`, the words beside it say the verdict already. */
export function Badge({ verdict, named }: { verdict: Verdict; named?: boolean }): JSX.Element {
  const glyph = VERDICT_GLYPHS[verdict];
  const name = messages().verdict[verdict];
  const icon = verdict === "best" ? "star" : verdict === "good" ? "check" : "lock";
  return (
    <span
      class={`verdict ${verdict}`}
      role="img"
      aria-label={name}
      aria-hidden={named}
      title={name}
    >
      {glyph ? GLYPH_MARKS[glyph] : <Icon name={icon} />}
    </span>
  );
}

/** Black's expected result after a move that has been judged. */
export function getBlackExpectation(node: Node): number {
  const after = node.judgment?.after ?? CERTAIN_WIN / 2;
  return getMover(node) === "black" ? after : CERTAIN_WIN - after;
}

type Standings = Messages["standing"];

/** Who stands better, from Black's expected result. */
export function describeStanding(black: number, t: Standings = messages().standing): string {
  const lead = Math.abs(black / CERTAIN_WIN - 0.5);
  const leader = { side: terms().side[black > CERTAIN_WIN / 2 ? "black" : "red"] };
  if (lead < 0.07) return t.even;
  if (lead < 0.2) return t.slightly(leader);
  return lead < 0.38 ? t.better(leader) : t.winning(leader);
}

/** The coach's reason. Where it has only a line to show, this says what the move cost. */
export function describeWhy(
  { why, after }: Pick<Judgment, "why" | "after">,
  mover: Side,
): string | undefined {
  if (!why) return undefined;
  if (why.code !== "line") return whyText(why, mover);
  return describeStanding(mover === "black" ? after : CERTAIN_WIN - after, messages().afterThis);
}

export function describeJudgment(rules: Rules, node: Node, judgment: Judgment): string {
  const t = messages();
  if (judgment.verdict === "forced") return t.onlyMove;
  const move = displayMoves(rules, judgment.best);
  const reason = describeWhy(judgment, getMover(node));
  const other = judgment.verdict === "good" ? t.alsoGood({ move }) : undefined;
  const better = isBlamed(judgment) ? t.better({ move }) : other;
  const black = getMover(node) === "black" ? judgment.after : CERTAIN_WIN - judgment.after;
  const standing = reason ? undefined : t.sentence({ text: describeStanding(black) });
  return [reason, standing, better].filter(Boolean).join(" ");
}

/** The move that was played against the better one, for the position before both. */
export function getDecisionArrows({ move, judgment }: Node): Arrow[] {
  const better: Arrow[] = judgment ? [{ move: judgment.best, kind: "good" }] : [];
  return [{ move, kind: "danger" }, ...better];
}
