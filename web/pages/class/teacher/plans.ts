// A 16-week course for each rule set. Each week has lessons, and then practice of their idea.
import type { ItemRequest } from "../../../features/classes/types";
import type { LessonId } from "../../../features/lessons/types";
import type { Rules } from "../../../platform/core/types";
import type { Theme, Tier } from "../../../platform/puzzles/types";

export interface PlanWeek {
  /** The first gives the week its title. */
  lessons: [LessonId, ...LessonId[]];
  practice: ItemRequest[];
}

function drawPuzzles(count: number, theme: Theme, tier: Tier = "easy"): ItemRequest {
  return { count, theme, tier };
}

export const PLANS: Record<Rules, PlanWeek[]> = {
  american: [
    { lessons: ["move", "capture"], practice: [drawPuzzles(5, "take-piece")] },
    { lessons: ["must-capture", "forward-only"], practice: [drawPuzzles(5, "escape")] },
    { lessons: ["multi-jump", "choose-capture"], practice: [drawPuzzles(6, "double-jump")] },
    { lessons: ["king", "crowning-ends-turn"], practice: [drawPuzzles(5, "crown")] },
    { lessons: ["win-by-capture", "win-by-block", "draw"], practice: [{ level: 1 }] },
    {
      lessons: ["center", "support"],
      practice: [drawPuzzles(4, "escape"), drawPuzzles(2, "trap")],
    },
    { lessons: ["two-for-one"], practice: [drawPuzzles(6, "two-for-one")] },
    { lessons: ["trade"], practice: [{ ownLevel: 5 }, { level: 2 }] },
    { lessons: ["fork"], practice: [drawPuzzles(5, "fork")] },
    { lessons: ["breeches"], practice: [drawPuzzles(5, "breeches")] },
    {
      lessons: ["three-for-two"],
      practice: [drawPuzzles(4, "triple-jump"), drawPuzzles(2, "three-for-two", "medium")],
    },
    { lessons: ["in-and-out"], practice: [drawPuzzles(3, "free-move"), { level: 3 }] },
    { lessons: ["opposition"], practice: [drawPuzzles(4, "trap"), { ending: "win", stage: 0 }] },
    {
      lessons: ["two-kings"],
      practice: [
        { ending: "win", stage: 1 },
        { ending: "hold", stage: 0 },
      ],
    },
    { lessons: ["three-kings"], practice: [{ ownLevel: 6 }] },
    { lessons: ["first-position"], practice: [{ ownLevel: 5 }, { level: 4 }] },
  ],
  thai: [
    { lessons: ["thai-men", "thai-capture"], practice: [drawPuzzles(5, "take-piece")] },
    {
      lessons: ["thai-multi-jump"],
      practice: [drawPuzzles(4, "double-jump"), drawPuzzles(3, "escape")],
    },
    { lessons: ["thai-crowning", "flying-king"], practice: [drawPuzzles(5, "crown")] },
    {
      lessons: ["landing-square", "thai-king-tour"],
      practice: [drawPuzzles(3, "double-jump"), { level: 1 }],
    },
    { lessons: ["thai-support", "thai-shelter"], practice: [drawPuzzles(5, "escape")] },
    {
      lessons: ["thai-opening", "thai-back-row"],
      practice: [drawPuzzles(3, "take-piece"), drawPuzzles(2, "trap")],
    },
    { lessons: ["thai-two-for-one"], practice: [drawPuzzles(6, "two-for-one")] },
    { lessons: ["thai-trade", "thai-opening-trap"], practice: [{ ownLevel: 5 }, { level: 2 }] },
    { lessons: ["thai-three-for-one"], practice: [drawPuzzles(5, "triple-jump")] },
    { lessons: ["thai-trap", "king-bait"], practice: [drawPuzzles(5, "trap")] },
    { lessons: ["thai-free-move"], practice: [drawPuzzles(5, "free-move")] },
    {
      lessons: ["thai-breeches", "thai-three-for-two"],
      practice: [drawPuzzles(3, "breeches"), { level: 3 }],
    },
    { lessons: ["thai-in-and-out", "thai-race"], practice: [drawPuzzles(4, "new-king")] },
    { lessons: ["thai-stop-men", "thai-long-diagonal"], practice: [{ ending: "win", stage: 0 }] },
    {
      lessons: ["thai-king-draw", "thai-two-kings"],
      practice: [{ ownLevel: 5 }, { ending: "hold", stage: 0 }],
    },
    {
      lessons: ["thai-king-and-man", "thai-four-kings"],
      practice: [{ ownLevel: 5 }, { level: 4 }],
    },
  ],
};

export function listWeekItems({ lessons, practice }: PlanWeek): ItemRequest[] {
  return [...lessons.map((lesson) => ({ lesson })), ...practice];
}
