// The guide's diagrams.
import type { Rules } from "../../platform/core/types";
import { findLesson } from "./chapters";
import type { LessonId, Scene } from "./types";

const NOTHING_TAKEN = { taken: 0, given: 0 };

/** The first exercise of a lesson, which must be a line. */
function getScene(id: LessonId): Scene {
  return findLesson(id)?.lesson.exercises[0] as Scene;
}

export const DIAGRAMS = {
  american: {
    start: { fen: "B:W21-32:B1-12", line: "11-15 23-19 8-11 22-17", outcome: NOTHING_TAKEN },
    step: { fen: "B:W29,32:B10", line: "10-15 29-25 15-18", outcome: NOTHING_TAKEN },
    capture: { fen: "B:W10,19,29:B15", line: "15x24", outcome: { taken: 1, given: 0 } },
    multiJump: { fen: "B:W6,14,22,32:B1", line: "1x10x17x26", outcome: { taken: 3, given: 0 } },
    crowning: {
      fen: "B:W26,27:B22",
      line: "22x31 27-24",
      outcome: { taken: 1, given: 0, crowns: true },
    },
    king: { fen: "B:W14,15,23,32:BK26", line: "26x19x10x17", outcome: { taken: 3, given: 0 } },
    block: {
      fen: "B:W5:BK6",
      line: "6-1",
      outcome: { ...NOTHING_TAKEN, ends: ["black", "no-moves"] },
    },
    center: getScene("center"),
    support: getScene("support"),
    trade: getScene("trade"),
    backRow: getScene("back-row"),
  },
  thai: {
    thaiStart: { fen: "B:W1-8:B25-32", line: "26-22 7-11 31-26 2-7", outcome: NOTHING_TAKEN },
    thaiCapture: getScene("thai-multi-jump"),
    thaiSupport: getScene("thai-support"),
    thaiBackRow: getScene("thai-back-row"),
    flight: { fen: "B:W5:BK4", line: "4-22", outcome: NOTHING_TAKEN },
    landing: getScene("landing-square"),
    turnBack: { fen: "B:W1,15,25:BK18", line: "18x11x29", outcome: { taken: 2, given: 0 } },
    bait: getScene("king-bait"),
  },
} satisfies Record<Rules, Record<string, Scene>>;
