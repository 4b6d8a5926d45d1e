// Reads and writes the stored record behind the game on the board.
import {
  findAnalysis,
  findAnalysisOf,
  saveAnalysis,
} from "../../../features/studies/analyses.section";
import { applyNotes } from "../../../features/studies/notes";
import type { GameRecord } from "../../../features/studies/record";
import { findChapter, updateChapter } from "../../../features/studies/studies.section";
import type { StudyDocument } from "./state";

/** Edits to a chapter that was deleted meanwhile become an analysis, so that they are not lost. */
export function saveDocument(document: StudyDocument, game: GameRecord): StudyDocument {
  const { id, source } = document;
  const chapter = document.kind === "chapter" ? findChapter(id) : undefined;
  if (chapter) return { ...document, revision: updateChapter(chapter, game).time };
  return { kind: "analysis", id, source, revision: saveAnalysis({ id, game, source }).time };
}

/**
 * The stored version, if another tab, a sync or an import has changed it since it was read. Throws
 * CoreError if that version has an illegal move.
 */
export function loadChangedDocument(
  document: StudyDocument,
): { document: StudyDocument; game: GameRecord } | undefined {
  const { kind, id, source, revision, ignoresEarlierAnalysis } = document;
  if (kind === "chapter") {
    const chapter = findChapter(id);
    if (!chapter || chapter.time === revision) return undefined;
    return { document: { ...document, revision: chapter.time }, game: chapter.game };
  }
  const followsSource = source && source.kind !== "published" && !ignoresEarlierAnalysis;
  const analysis = findAnalysis(id) ?? (followsSource ? findAnalysisOf(source) : undefined);
  if (!analysis || (analysis.id === id && analysis.time === revision)) return undefined;
  return {
    document: { ...document, id: analysis.id, revision: analysis.time },
    game: source ? applyNotes(source.game, analysis) : analysis.game,
  };
}
