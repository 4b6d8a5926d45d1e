// Where squares are drawn. A slot is a dark square's place on screen, 0 to 31 in reading order.
import { ruleSet } from "../../platform/core/facts";
import type { Rules, Side } from "../../platform/core/types";

export const SLOTS: readonly number[] = Array.from({ length: 32 }, (_, slot) => slot);

export interface Point {
  x: number;
  y: number;
}

export class Geometry {
  private readonly oneAtTop: boolean;

  readonly rules: Rules;

  constructor(rules: Rules, bottom: Side) {
    this.rules = rules;
    this.oneAtTop = ruleSet(rules).blackStartsHigh === (bottom === "black");
  }

  squareAt(slot: number): number {
    return this.oneAtTop ? slot + 1 : 32 - slot;
  }

  slotOf(square: number): number {
    return this.oneAtTop ? square - 1 : 32 - square;
  }

  /** The column and row, from the top left. */
  cellOf(square: number): Point {
    const slot = this.slotOf(square);
    const y = Math.floor(slot / 4);
    return { x: (slot % 4) * 2 + 1 - (y % 2), y };
  }

  /** Undefined off the board and on a light square. */
  squareInCell({ x, y }: Point): number | undefined {
    const onBoard = x >= 0 && x < 8 && y >= 0 && y < 8;
    return onBoard && (x + y) % 2 === 1 ? this.squareAt(y * 4 + Math.floor(x / 2)) : undefined;
  }
}
