// Runs the review of a game's main line, and puts each verdict on its node as it comes.
import { useEffect, useState } from "preact/hooks";
import type { Effort, GameReview, Judgment } from "../../../features/review/judgment";
import { storeOwnFindings } from "../../../features/review/own-findings";
import { reviewGame } from "../../../features/review/runner";
import {
  getGameTo,
  getLineEnd,
  getMainLine,
  getResult,
  type Node,
} from "../../../features/studies/tree";
import { wasCancelled } from "../../../platform/core/engine";
import { findPastGame } from "../../../platform/storage/games.section";
import type { StudyState } from "../state/state";

export interface Summary extends Pick<GameReview, "accuracy" | "resignedEarly"> {
  effort: Effort;
  moments: Node[];
  deciding: Node | undefined;
}

export interface Review {
  line: Node[];
  /** The moves judged so far. They come from the last back. */
  judged: Node[];
  /** Of the run that was last requested, and how many moves it has judged. */
  state: "running" | "stopped" | "failed" | "done";
  effort: Effort;
  count: number;
  /** The quick review's summary stays until the deep review ends. */
  summary: Summary | undefined;
  stop: () => void;
  start: (effort: Effort) => void;
}

interface Run {
  effort: Effort;
  halt?: "stopped" | "failed";
  count: number;
  summary?: Summary | undefined;
}

/** By the main line's last node, so that going back to a game finds its review. */
const runs = new WeakMap<Node, Run>();

/** Runs only while `requested` is true. */
export function useReview(studyState: StudyState, requested: boolean): Review {
  const { tree } = studyState;
  const line = getMainLine(tree);
  const end = getLineEnd(tree.root);
  const [, redraw] = useState<Run>();
  const getRun = (): Run => runs.get(end) ?? { effort: "quick", count: 0 };
  const update = (run: Run) => redraw(runs.set(end, run).get(end));
  const { effort, halt, count, summary } = getRun();
  const isDone = summary?.effort === effort || line.length === 0;
  const isRunning = requested && !halt && !isDone;

  useEffect(() => {
    if (!isRunning) return undefined;
    const control = new AbortController();
    const judgedNodes = new Set<Node>();
    const onJudgment = (judgment: Judgment) => {
      const node = line[judgment.ply - 1] as Node;
      judgedNodes.add(node);
      // Verdicts of two efforts are never mixed.
      if (!summary) node.judgment = judgment;
      update({ effort, summary, count: judgedNodes.size });
    };
    const finish = (review: GameReview) => {
      for (const judgment of review.judgments) (line[judgment.ply - 1] as Node).judgment = judgment;
      const moments = review.moments.flatMap((ply) => line[ply] ?? []);
      const deciding = line[review.deciding ?? -1];
      update({
        effort: review.effort,
        count: line.length,
        summary: { ...review, moments, deciding },
      });
      const { source } = studyState.document;
      const saved = source?.kind === "played" ? findPastGame(source.id ?? "") : undefined;
      if (saved?.moves.join() === request.game.moves.join()) storeOwnFindings(saved, review);
    };
    const request = {
      game: getGameTo(tree, end),
      effort,
      result: getResult(tree),
      usesAllCores: true,
    };
    reviewGame({ ...request, onJudgment: onJudgment, signal: control.signal }).then(
      finish,
      (error) => wasCancelled(error) || update({ ...getRun(), halt: "failed" }),
    );
    return () => control.abort();
  }, [isRunning, end]);

  return {
    ...{ line, effort, count, summary },
    judged: line.filter((node) => node.judgment),
    state: isDone ? "done" : (halt ?? "running"),
    stop: () =>
      update(summary ? { ...getRun(), effort: summary.effort } : { ...getRun(), halt: "stopped" }),
    start: (chosen) => update({ effort: chosen, count: 0, summary }),
  };
}
