// Connects the reducer to storage, which gets each edit at once, and to the tab's history, so that
// a reload and the Back button restore the position.
import { useEffect, useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { isBlank, toRecord } from "../../../features/studies/tree";
import { CoreError } from "../../../platform/core/instance";
import { pageLink } from "../../../platform/links";
import { HistoryValue } from "../../../platform/storage/history";
import { randomId } from "../../../platform/storage/section";
import { loadChangedDocument, saveDocument } from "./documents";
import { catchInvalidGame } from "./open";
import {
  type Action,
  getEditHistory,
  type PageState,
  reduce,
  restoreSnapshot,
  type Snapshot,
  takeSnapshot,
} from "./reducer";
import type { StudyController, StudyState } from "./state";
import { openUrl } from "./url";

// Safari rejects more than 100 changes to the history in 30 s.
const HISTORY_DELAY_MS = 350;

interface EntryIdentity {
  key: string;
  /** Whether the previous entry is this page's. */
  canGoBack: boolean;
}

interface HistoryEntry extends EntryIdentity {
  snapshot: Snapshot;
  view: Omit<StudyState, "tree" | "node" | "warning">;
}

const historyEntry = new HistoryValue<HistoryEntry>("study");

/** By entry key. Going back finds the same tree, with its verdicts. */
const statesByEntry = new Map<string, StudyState>();

function readHistoryEntry(): [EntryIdentity, StudyState] {
  const entry = historyEntry.get();
  if (!entry) {
    return [{ key: randomId(), canGoBack: false }, openUrl(new URLSearchParams(location.search))];
  }
  const { key, canGoBack, view, snapshot } = entry;
  const restore = () => ({ ...view, ...restoreSnapshot(snapshot) });
  return [{ key, canGoBack }, statesByEntry.get(key) ?? catchInvalidGame(restore)];
}

class StudyStore {
  private entry: EntryIdentity;
  state: PageState;

  constructor(private readonly onChange: () => void) {
    const [entry, current] = readHistoryEntry();
    this.entry = entry;
    this.state = { current, editHistories: {} };
  }

  private apply(action: Action): void {
    this.state = reduce(this.state, action);
    statesByEntry.set(this.entry.key, this.state.current);
  }

  dispatch = (action: Action): void => {
    this.apply(action);
    this.onChange();
  };

  /** Dispatches an action that changes the tree, and stores the tree. */
  commit(action: Action): void {
    this.apply(action);
    const { document, tree } = this.state.current;
    this.dispatch({ type: "saved", document: saveDocument(document, toRecord(tree)) });
  }

  edit: StudyController["edit"] = (mutate, undoGroup) => {
    const before = takeSnapshot(this.state.current);
    this.dispatch({ type: "show-node", node: mutate() });
    if (JSON.stringify(toRecord(this.state.current.tree)) === JSON.stringify(before.game)) return;
    this.commit({ type: "edited", before, undoGroup });
  };

  reloadIfChanged(): void {
    try {
      const changed = loadChangedDocument(this.state.current.document);
      if (changed) this.apply({ type: "reloaded", ...changed });
    } catch (error) {
      // The board keeps its game if the stored one cannot be replayed.
      if (!(error instanceof CoreError)) throw error;
    }
  }

  writeHistoryEntry = (): void => {
    const { tree, node: _node, warning, ...view } = this.state.current;
    // A link that failed must report its error again after a reload.
    if (warning && isBlank(tree)) return;
    try {
      historyEntry.set({ ...this.entry, view, snapshot: takeSnapshot(this.state.current) });
    } catch {
      // Browsers limit the size and the rate of history changes. Edits are already stored.
    }
  };

  onPopState = (): void => {
    const [entry, studyState] = readHistoryEntry();
    this.entry = entry;
    this.dispatch({ type: "open", studyState });
  };

  /** A state that is opened from a screen replaces the screen's entry. */
  navigate(studyState: StudyState, url?: string): void {
    const replacesEntry = Boolean(this.state.current.screen);
    if (!replacesEntry) this.writeHistoryEntry();
    statesByEntry.set(this.entry.key, this.state.current);
    history[replacesEntry ? "replaceState" : "pushState"](null, "", url);
    this.entry = { key: randomId(), canGoBack: !replacesEntry || this.entry.canGoBack };
    this.dispatch({ type: "open", studyState });
    this.writeHistoryEntry();
    scrollTo(0, 0);
  }

  leaveScreen = (): void => {
    if (this.entry.canGoBack) history.back();
    else this.dispatch({ type: "set-screen", screen: undefined });
  };
}

export function useStudy(): StudyController {
  const [, rerender] = useReducer<number, void>((count) => count + 1, 0);
  const storeRef = useRef<StudyStore>();
  storeRef.current ??= new StudyStore(rerender);
  const store = storeRef.current;
  store.reloadIfChanged();
  const studyState = store.state.current;
  const { past, future } = getEditHistory(store.state);

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    store.writeHistoryEntry();
    addEventListener("popstate", store.onPopState, { signal });
    addEventListener("pagehide", store.writeHistoryEntry, { signal });
    addEventListener("beforeunload", store.writeHistoryEntry, { signal });
    return () => listening.abort();
  }, []);
  useEffect(() => {
    const timer = setTimeout(store.writeHistoryEntry, HISTORY_DELAY_MS);
    return () => clearTimeout(timer);
  }, [studyState]);

  return {
    studyState,
    dispatch: store.dispatch,
    edit: store.edit,
    undo: past.length ? () => store.commit({ type: "undo" }) : undefined,
    redo: future.length ? () => store.commit({ type: "redo" }) : undefined,
    open: (next) =>
      store.navigate(next, next.publishedIndex === undefined ? pageLink("/study") : undefined),
    replace: (next) => store.dispatch({ type: "open", studyState: next }),
    enter: (screen) => store.navigate({ ...store.state.current, screen }),
    leave: store.leaveScreen,
  };
}
