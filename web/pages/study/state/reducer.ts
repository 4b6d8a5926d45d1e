// Every change of the study page's state. It reads no storage and has no side effects.
import type { GameRecord } from "../../../features/studies/record";
import { buildTree, findVariationStart, getPath, toRecord } from "../../../features/studies/tree";
import { opponent } from "../../../platform/core/types";
import { getShownNode, type StudyDocument, type StudyState, type ViewAction } from "./state";

const MAX_UNDO_STEPS = 200;

/** A tree and its current node as plain data. */
export interface Snapshot {
  game: GameRecord;
  playedPlies: number;
  /** The index of the child to follow at each ply. */
  path: number[];
}

interface EditHistory {
  past: Snapshot[];
  future: Snapshot[];
  undoGroup?: string | undefined;
  /** The document's revision after the last edit. Any other revision makes the history stale. */
  revision?: number | undefined;
}

export interface PageState {
  current: StudyState;
  /** By document id, so that each chapter and analysis keeps its own Undo. */
  editHistories: Readonly<Record<string, EditHistory>>;
}

export type Action =
  | ViewAction
  | { type: "open"; studyState: StudyState }
  | { type: "edited"; before: Snapshot; undoGroup: string | undefined }
  | { type: "undo" | "redo" }
  | { type: "saved"; document: StudyDocument }
  | { type: "reloaded"; document: StudyDocument; game: GameRecord };

export function takeSnapshot({ tree, node }: StudyState): Snapshot {
  const path = getPath(node).map((each) => each.parent?.children.indexOf(each) ?? 0);
  return { game: toRecord(tree), playedPlies: tree.playedPlies, path };
}

/** Throws CoreError for an illegal move. */
export function restoreSnapshot(snapshot: Snapshot): Pick<StudyState, "tree" | "node"> {
  const tree = { ...buildTree(snapshot.game), playedPlies: snapshot.playedPlies };
  let node = tree.root;
  for (const index of snapshot.path) {
    const child = node.children[index];
    if (!child) break;
    node = child;
  }
  return { tree, node };
}

export function getEditHistory({ current: { document }, editHistories }: PageState): EditHistory {
  const history = editHistories[document.id];
  return history && history.revision === document.revision
    ? history
    : { past: [], future: [], revision: document.revision };
}

function reduceView(state: StudyState, action: ViewAction): StudyState {
  switch (action.type) {
    case "show-node": {
      const { node, deciding = false } = action;
      // Only the main line is reviewed.
      const tab = state.tab === "review" && findVariationStart(node) ? "analysis" : state.tab;
      return { ...state, node, deciding, tab, moved: true };
    }
    case "select-tab": {
      const { tab } = action;
      const node = tab === "review" ? findVariationStart(state.node)?.parent : getShownNode(state);
      return { ...state, tab, node: node ?? state.node, deciding: false, moved: true };
    }
    case "show-summary":
      return { ...state, deciding: false, moved: false };
    case "flip-board":
      return { ...state, bottom: opponent(state.bottom) };
    case "dismiss-warning":
      return { ...state, warning: undefined };
    case "set-screen":
      return { ...state, screen: action.screen };
  }
}

export function reduce(state: PageState, action: Action): PageState {
  const history = getEditHistory(state);
  const update = (current: StudyState, edits: Partial<EditHistory>): PageState => ({
    current,
    editHistories: { ...state.editHistories, [current.document.id]: { ...history, ...edits } },
  });
  const { current } = state;
  switch (action.type) {
    case "open":
      return { ...state, current: action.studyState };
    case "edited": {
      const { before, undoGroup } = action;
      const continuesGroup = undoGroup !== undefined && undoGroup === history.undoGroup;
      const past = continuesGroup ? history.past : [...history.past, before].slice(-MAX_UNDO_STEPS);
      return update(current, { past, future: [], undoGroup });
    }
    case "undo":
    case "redo": {
      const [from, to] =
        action.type === "undo" ? (["past", "future"] as const) : (["future", "past"] as const);
      const target = history[from][history[from].length - 1];
      if (!target) return state;
      return update(
        { ...current, ...restoreSnapshot(target), deciding: false },
        {
          [from]: history[from].slice(0, -1),
          [to]: [...history[to], takeSnapshot(current)],
          undoGroup: undefined,
        },
      );
    }
    case "saved":
      return update(
        { ...current, document: action.document },
        { revision: action.document.revision },
      );
    case "reloaded": {
      const restored = restoreSnapshot({ ...takeSnapshot(current), game: action.game });
      return { ...state, current: { ...current, ...restored, document: action.document } };
    }
    default:
      return { ...state, current: reduceView(current, action) };
  }
}
