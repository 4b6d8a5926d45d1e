// The file or text that was last opened: chosen, dropped, pasted or stored.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import messages from "#locales/library";
import { openScanPage } from "../../../features/scan/open-image";
import { wasCancelled } from "../../../platform/core/engine";
import type { Rules } from "../../../platform/core/types";
import { notify } from "../../../ui/shell/notices";
import { type Batch, type Listing, listGames, MAX_FILE_MEGABYTES, type ReadOptions } from "../pdn";
import type { StudyState } from "../state/state";
import { openUrl } from "../state/url";
import { importStudyFile, isStudyFile, openStudy } from "../studies/files";
import {
  findStoredFile,
  type Library,
  loadLibrary,
  readCatalog,
  storeLibrary,
} from "./library-store";
import { openListing } from "./listings";
import { findPastedLink } from "./pasted-link";

/** It outlives the list's dialog, so that the list reopens as it was left. */
export interface Filter {
  query: string;
  /** Only the games that reach the position on the board. */
  byPosition: boolean;
}

export interface OpenedFile extends Library {
  status: "reading" | "read" | "failed";
  /** From 0 to 1. */
  progress: number;
  /** For pasted text, which the form offers again after an error. */
  pastedText?: string | undefined;
}

export interface LibraryControl {
  library: OpenedFile | undefined;
  filter: Filter;
  setFilter: (filter: Filter) => void;
  isListOpen: boolean;
  setListOpen: (isListOpen: boolean) => void;
  load: (source: File | string) => void;
  readAgain: (change: Partial<ReadOptions>) => void;
  showStoredFile: (id: string, byPosition?: boolean) => void;
}

const NO_FILTER: Filter = { query: "", byPosition: false };
const NEW_LINE = 10;

export function needsNumbering({ games }: Library): boolean {
  const isUnknown = ({ notes }: Listing) =>
    notes.some(({ message }) => message.code === "pdn.note.unknownNumbering");
  // A study's file is our own, and so in PDN's numbers.
  return games.some(isUnknown) && !isStudyFile(games);
}

function useDropAndPaste(load: LibraryControl["load"]): void {
  useLayoutEffect(() => {
    const loadFrom = (event: Event, data: DataTransfer | null) => {
      const inField = (event.target as Element).closest?.("input, textarea");
      const source = data?.files[0] ?? (inField ? "" : data?.getData("text/plain"));
      if (!source) return;
      event.preventDefault();
      load(source);
    };
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    addEventListener("drop", (event) => loadFrom(event, event.dataTransfer), { signal });
    addEventListener("paste", (event) => loadFrom(event, event.clipboardData), { signal });
    return () => listening.abort();
  });
}

const UNREAD = {
  games: [],
  index: new Uint8Array(),
  fileError: null,
  encodingError: null,
  status: "reading",
  progress: 0,
} satisfies Partial<OpenedFile>;

function countLines(bytes: Uint8Array): number {
  let lines = 1;
  for (let at = bytes.indexOf(NEW_LINE); at >= 0; at = bytes.indexOf(NEW_LINE, at + 1)) lines++;
  return lines;
}

async function readFile(
  file: OpenedFile,
  signal: AbortSignal,
  onProgress: (file: OpenedFile) => void,
): Promise<OpenedFile> {
  const bytes = await file.loadBytes();
  const lineCount = countLines(bytes);
  let games: Listing[] = [];
  let index = "";
  const addBatch = (batch: Batch) => {
    games = games.concat(batch.games);
    index += batch.index;
    onProgress({ ...file, games, progress: (games[games.length - 1]?.line ?? 0) / lineCount });
  };
  const errors = await listGames(bytes, file, addBatch, signal);
  return { ...file, ...errors, games, index: new TextEncoder().encode(index), status: "read" };
}

/** Text that release 1 decoded by its guess is never replaced by a damaged reading. */
function storeFile(file: OpenedFile): Promise<string> {
  const { id, hasGuessedText, status: _status, progress: _progress, ...library } = file;
  return storeLibrary(library, hasGuessedText && file.encodingError ? undefined : id);
}

export function useLibrary(
  boardRules: Rules,
  onOpen: (studyState: StudyState) => void,
): LibraryControl {
  const [library, setLibrary] = useState<OpenedFile>();
  const [isListOpen, setListOpen] = useState(false);
  const [filter, setFilter] = useState(NO_FILTER);
  const currentTask = useRef<AbortController>();
  /** Resolves to the id of the opened file, once it is stored. */
  const storedId = useRef<Promise<string | undefined>>();
  const open = useRef(onOpen);
  open.current = onOpen;
  useEffect(() => {
    readCatalog();
    addEventListener("focus", readCatalog);
    return () => removeEventListener("focus", readCatalog);
  }, []);

  const showList = (file: OpenedFile) => {
    setLibrary(file);
    setListOpen(true);
  };
  const showResult = (file: OpenedFile) => {
    const [first, second] = file.games;
    const hasError = file.fileError || file.encodingError || file.games.some(({ error }) => error);
    // The list is where an encoding or a numbering can be chosen.
    const isSettled = !hasError && !file.encoding && !needsNumbering(file);
    const study = isSettled ? importStudyFile(file.games) : undefined;
    setLibrary(study ? undefined : file);
    if (study) open.current(openStudy(study));
    else if (isSettled && first && !second) open.current(openListing(first));
    else if (!second) setListOpen(true);
    if (study || !first || !file.name) return;
    storedId.current = storeFile(file).catch(() => {
      notify(messages().notStored);
      return file.id;
    });
  };
  const blankFile = { ...UNREAD, name: "", rules: boardRules, encoding: "" };
  /** Cancels the previous task, so that only the last request is shown. */
  const startTask = (name: string, task: (signal: AbortSignal) => Promise<void>) => {
    currentTask.current?.abort();
    currentTask.current = new AbortController();
    const loadBytes = async () => new Uint8Array();
    task(currentTask.current.signal).catch(
      (error) =>
        wasCancelled(error) || showList({ ...blankFile, name, loadBytes, status: "failed" }),
    );
  };
  const readAndShow = async (file: OpenedFile, signal: AbortSignal) => {
    let isFirstBatch = true;
    const showProgress = (partial: OpenedFile) => {
      setLibrary(partial);
      if (isFirstBatch && partial.games.length > 1) setListOpen(true);
      isFirstBatch = false;
    };
    showResult(await readFile(file, signal, showProgress));
  };

  const load = (source: File | string) => {
    const isText = typeof source === "string";
    if (!isText && source.type.startsWith("image/")) return void openScanPage(source);
    const link = isText ? findPastedLink(source, location.origin) : undefined;
    if (link) {
      return link.hasGame
        ? open.current(openUrl(link.url.searchParams))
        : location.assign(link.url);
    }
    const name = isText ? "" : source.name;
    const blob = isText ? new Blob([source]) : source;
    setFilter(NO_FILTER);
    startTask(name, async (signal) => {
      const isTooLarge = blob.size > MAX_FILE_MEGABYTES << 20;
      const bytes = new Uint8Array(isTooLarge ? [] : await blob.arrayBuffer());
      const pastedText = isText ? source : undefined;
      const file = { ...blankFile, name, pastedText, loadBytes: async () => bytes };
      const fileError = { code: "pdn.tooLarge", values: { megabytes: `${MAX_FILE_MEGABYTES}` } };
      if (isTooLarge) return showList({ ...file, fileError, status: "read" });
      await storedId.current;
      storedId.current = undefined;
      const stored = name ? await findStoredFile(name, bytes) : undefined;
      const { id, encoding = "", numbering, hasGuessedText = false } = stored ?? {};
      return readAndShow({ ...file, id, encoding, numbering, hasGuessedText }, signal);
    });
  };
  useDropAndPaste(load);
  return {
    ...{ library, filter, setFilter, isListOpen, setListOpen, load },
    readAgain(change) {
      if (!library) return;
      startTask(library.name, async (signal) => {
        const id = (await storedId.current) ?? library.id;
        const { loadBytes } = id ? await loadLibrary(id) : library;
        const bytes = await loadBytes();
        const file = { ...library, ...UNREAD, ...change, id, loadBytes: async () => bytes };
        await readAndShow(file, signal);
      });
    },
    showStoredFile(id, byPosition = false) {
      startTask("", async (signal) => {
        const isSameFile = ((await storedId.current) ?? library?.id) === id;
        const file = await loadLibrary(id);
        if (signal.aborted) return;
        storedId.current = undefined;
        setFilter({ query: isSameFile && !byPosition ? filter.query : "", byPosition });
        showList({ ...file, status: "read", progress: 1 });
      });
    },
  };
}
