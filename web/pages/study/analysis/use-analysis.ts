// The engine's best lines for a position: see src/apps/wasm/analysis.c.
import { useEffect, useState } from "preact/hooks";
import { getGameTo, type Node, type Tree } from "../../../features/studies/tree";
import { engine, FULL_ENGINE_DATA, wasCancelled } from "../../../platform/core/engine";
import type { GameText, Result } from "../../../platform/core/types";

export interface EngineLine {
  /** For Black, in hundredths of a man. */
  score: number;
  proved: boolean;
  /** A proved line that ends before the next capture or man move. */
  lacksProgress: boolean;
  /** Black's expected result. */
  expected: number;
  moves: string[];
}

export interface Analysis {
  depth: number;
  lines: EngineLine[];
  /** The moves whose exact result the endgame tables know, best first, and whether that is all. */
  tables: { move: string; result: Result }[];
  solved: boolean;
}

export interface AnalysisState {
  analysis?: Analysis | undefined;
  state: "thinking" | "done" | "failed";
}

export interface EngineOptions {
  on: boolean;
  lines: number;
  /** It thinks on until the position changes. */
  endless: boolean;
}

export interface AnalysisControl extends AnalysisState {
  options: EngineOptions;
  setOptions: (change: Partial<EngineOptions>) => void;
}

declare module "../../../platform/core/calls" {
  interface CoreCalls {
    analyze_position(game: GameText, nodes: number, lines: number): Analysis;
  }
  interface CoreProgress {
    analyze_position: Analysis;
  }
}

const QUICK_NODES = 40_000;
const DEEP_NODES = 10_000_000;
const NO_LIMIT = 0;
const DWELL_MS = 400;
/** The long search can wait for the endgame tables, since the short one is on the screen. */
const TABLES_TIMEOUT_MS = 15_000;

function search(
  game: GameText,
  nodes: number,
  lines: number,
  signal?: AbortSignal,
  onProgress?: (analysis: Analysis) => void,
): Promise<Analysis> {
  const { rules } = game;
  const needs = FULL_ENGINE_DATA;
  return engine.call({
    name: "analyze_position",
    args: [game, nodes, lines],
    rules,
    needs,
    endings: {
      game,
      firstPly: game.moves.length,
      timeoutMs: nodes === QUICK_NODES ? undefined : TABLES_TIMEOUT_MS,
    },
    signal,
    onProgress,
  });
}

let quickSearch: Promise<unknown> = Promise.resolve();

// Stopping a search costs its worker. So a short one comes first and is never stopped, and the
// long one starts only when the user stays on the position.
async function analyze(
  game: GameText,
  { lines, endless }: EngineOptions,
  signal: AbortSignal,
  show: (now: AnalysisState) => void,
) {
  await quickSearch;
  if (signal.aborted) return;
  const pending = search(game, QUICK_NODES, lines);
  quickSearch = pending.catch(() => undefined);
  const quick = await pending;
  const isFinal = quick.solved && !quick.lines[0]?.lacksProgress;
  if (isFinal || quick.lines.length === 0) return show({ analysis: quick, state: "done" });
  show({ analysis: quick, state: "thinking" });
  await new Promise((resolve) => setTimeout(resolve, DWELL_MS));
  const deeper = (analysis: Analysis) =>
    analysis.depth > quick.depth && show({ analysis, state: "thinking" });
  show({
    analysis: await search(game, endless ? NO_LIMIT : DEEP_NODES, lines, signal, deeper),
    state: "done",
  });
}

/** With no node it does nothing. `on` holds until the person chooses. */
export function useAnalysis(tree: Tree, requested: Node | undefined, on: boolean): AnalysisControl {
  const [chosen, setChosen] = useState<Partial<EngineOptions>>({});
  const options = { on, lines: 3, endless: false, ...chosen };
  const [found, setFound] = useState<AnalysisState & { node: Node }>();
  const node = options.on ? requested : undefined;
  useEffect(() => {
    if (!node) return undefined;
    const control = new AbortController();
    const show = (now: AnalysisState) => control.signal.aborted || setFound({ ...now, node });
    analyze(getGameTo(tree, node), options, control.signal, show).catch((error) => {
      if (!wasCancelled(error)) show({ state: "failed" });
    });
    return () => control.abort();
  }, [node, chosen]);
  const { state, analysis }: AnalysisState =
    found && found.node === node ? found : { state: node ? "thinking" : "done" };
  return { state, analysis, options, setOptions: (change) => setChosen({ ...chosen, ...change }) };
}
