// What the server says of a class, generated from api/openapi.json.
import type { ClassItem, ClassLive, PupilClass, Replies, TeacherClass } from "#api/types";

export type {
  ClassGame,
  ClassGamePlayer as GamePlayer,
  ClassItem as Item,
  ClassItemRequest as ItemRequest,
  ClassLive as LiveState,
  ClassProblem as ProblemItem,
  ClassPuzzle as PuzzleItem,
  ClassTheme as ThemeRecord,
  PupilClass,
  TeacherClass,
} from "#api/types";

/** An item as one pupil gets it. */
export type Task = Exclude<ClassItem, { kind: "adaptive" }>;
export type EndingItem = Extract<ClassItem, { kind: "ending" }>;
export type EndingGoal = EndingItem["ending"];

/** Open, wrong so far, solved at the first try, solved with help, solution shown. */
export type Mark = "-" | "w" | "c" | "h" | "s";

export type PupilAssignment = PupilClass["assignments"][number];
export type TeacherAssignment = TeacherClass["assignments"][number];
export type Pupil = TeacherClass["pupils"][number];
export type ClassSummary = Replies["listMyClasses"]["classes"][number];
export type Question = Extract<ClassLive["activity"], { kind: "question" }>;
export type Race = Extract<ClassLive["activity"], { kind: "race" }>;
export type Report = Replies["getClassReport"];
export type PupilReport = Report["pupils"][number];
export type AssignmentResults = Replies["getAssignmentResults"];
export type WrongMove = AssignmentResults["wrongMoves"][number];
export type PupilRecord = Replies["getPupil"];
export type RecordedAttempt = PupilRecord["attempts"][number];
export type Outcome = RecordedAttempt["outcome"];
export type Season = Replies["getClassSeason"];
