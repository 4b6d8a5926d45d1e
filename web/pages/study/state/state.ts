// The state of the study page: the game on the board, the position shown, and where edits are stored.
import type { AnalysisSource } from "../../../features/studies/analyses.section";
import type { Node, Tree } from "../../../features/studies/tree";
import type { Reason, Rules, Side } from "../../../platform/core/types";

export type Tab = "review" | "analysis" | "explore";

/** Replaces the board and its panel until the user goes back. */
export type Screen = SetUpScreen | RetryScreen | GuessScreen | DrillScreen;

export interface SetUpScreen {
  name: "set-up";
  rules: Rules;
  fen: string;
  /** The id of the study that gets the position as a chapter. */
  study?: string;
  /** The page whose form asked for the position. */
  form?: string | undefined;
}

export interface RetryScreen {
  name: "retry";
  /** Of the mistakes. */
  plies: number[];
  done: number;
  solved: number;
}

export interface GuessScreen {
  name: "guess";
  side: Side;
  ply: number;
  asked: number;
  right: number;
  last?: "right" | "wrong" | undefined;
}

export interface DrillScreen {
  name: "drill";
  rules: Rules;
  /** Without it, every repertoire is drilled. */
  studyId?: string | undefined;
}

/** The record that edits are written to. An analysis is stored from its first edit on. */
export interface StudyDocument {
  kind: "analysis" | "chapter";
  id: string;
  /** The record's `time` when the tree was read from it or written to it. */
  revision?: number | undefined;
  /** The game that an analysis refers to. */
  source?: AnalysisSource | undefined;
  /** Set for a link, which shows what was sent even if the user has analyzed that game. */
  ignoresEarlierAnalysis?: boolean | undefined;
}

export interface StudyState {
  document: StudyDocument;
  tree: Tree;
  node: Node;
  /** Whether the board shows the position before the node's move, to compare it with the best. */
  deciding: boolean;
  /** Whether the user has begun to step through the game. */
  moved?: boolean | undefined;
  tab: Tab;
  /** The side that the user played, if known. */
  mine: Side | undefined;
  bottom: Side;
  /** How the game ended, if known. */
  reason?: Reason | null | undefined;
  /** The chapter's index in the published study that the URL names. */
  publishedIndex?: number | undefined;
  screen?: Screen | undefined;
  /** What went wrong in opening the game, in the current language. */
  warning?: (() => string) | undefined;
}

/** The changes that components dispatch. Edits of the tree go through `StudyController.edit`. */
export type ViewAction =
  | { type: "show-node"; node: Node; deciding?: boolean }
  | { type: "select-tab"; tab: Tab }
  | { type: "show-summary" }
  | { type: "flip-board" }
  | { type: "dismiss-warning" }
  | { type: "set-screen"; screen: Screen | undefined };

export interface StudyController {
  studyState: StudyState;
  dispatch: (action: ViewAction) => void;
  /**
   * Runs `mutate`, which changes the tree and returns the node to show, and stores the result.
   * Consecutive edits with the same `undoGroup` are undone together.
   */
  edit: (mutate: () => Node, undoGroup?: string) => void;
  undo: (() => void) | undefined;
  redo: (() => void) | undefined;
  /** Adds a history entry, so that Back returns to the current game. */
  open: (studyState: StudyState) => void;
  /** The same, in the current history entry. */
  replace: (studyState: StudyState) => void;
  enter: (screen: Screen) => void;
  leave: () => void;
}

export function getShownNode({ node, deciding }: StudyState): Node {
  return (deciding && node.parent) || node;
}
