// The shape of lessons and guide diagrams. tests/lessons proves every field that states a fact.

import type { Messages } from "#locales/course";
import type { Reason, Rejection, Result } from "../../platform/core/types";

export type LessonId = keyof Messages["lessons"];

/** What a line of play comes to, for Black. */
export interface Outcome {
  taken: number;
  given: number;
  crowns?: true;
  ends?: [Result, Reason];
}

/** A position with Black to move, and play from it. */
export interface Scene {
  fen: string;
  /** Both sides' moves, separated by spaces. */
  line: string;
  outcome: Outcome;
  /** Squares to point at before the first move. */
  marks?: number[];
}

interface Claims {
  /** A move that the task invites the learner to try, and why the rules refuse it. */
  refused?: [route: number[], code: Rejection["code"]];
  /** The moves from the start of a game that lead here, where the words count them. */
  opening?: string;
  /** What the words say would have followed another move. */
  instead?: Pick<Scene, "line" | "outcome">;
}

/** Any legal move will do, but for those that lose something. */
export interface FreeExercise extends Claims, Pick<Scene, "fen" | "marks"> {
  kind: "free";
  /** Separated by spaces. */
  avoid?: string;
}

/** Each of Black's moves is the only good one. */
export interface LineExercise extends Claims, Scene {
  kind: "line";
  /** The words call the line's last position won, so the tables must. */
  leaves?: "win";
}

/** Played against the best defence. Any move that keeps the result is accepted. */
export interface EndingExercise extends Claims, Pick<Scene, "fen" | "marks"> {
  kind: "ending";
  /** "capture" stops once Red has lost a piece and no capture is due. "draw" asks to hold one. */
  until: "capture" | "end" | "draw";
}

export type Exercise = FreeExercise | LineExercise | EndingExercise;

export interface Lesson {
  /** In URLes and saved progress, so it never changes. */
  id: LessonId;
  exercises: Exercise[];
}

export interface Chapter {
  id: keyof Messages["chapters"];
  lessons: Lesson[];
}
