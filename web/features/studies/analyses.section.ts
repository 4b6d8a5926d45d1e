// Analyses: a person's variations and comments. One that refers to a game never changes that game.
import * as v from "valibot";
import { defineCollection } from "../../platform/storage/collection";
import { readWith } from "../../platform/storage/section";
import { type LegacyChapter, readLegacyChapters } from "./legacy";
import { GAME_RECORD, type GameRecord, getContentKey } from "./record";
import { advanceRevision, mergeRevisions, REVISION_FIELDS, type Revision } from "./revision";

export interface AnalysisSource {
  /** A past game, a game from a file, text or link, or a chapter of a published study. */
  kind: "played" | "imported" | "published";
  /** Of the past game or of the published study. */
  id?: string | undefined;
  /** As it was when the analysis was last edited. */
  game: GameRecord;
}

export interface Analysis extends Revision {
  /** Absent for an analysis that began on a blank board. */
  source?: AnalysisSource | undefined;
}

const SOURCE = v.object({
  kind: v.picklist(["played", "imported", "published"]),
  id: v.optional(v.string()),
  game: GAME_RECORD,
});

/** `origin` was "ID RESULT MOVES..." for a past game, and otherwise the game's content key. */
function parseLegacyOrigin({ origin, game }: LegacyChapter): AnalysisSource | undefined {
  if (!origin) return undefined;
  const [, published, contentKey] = /^(published )?(\[.*)/s.exec(origin) ?? [];
  let source: unknown;
  if (contentKey) {
    const [rules, start, tags, result, items] = JSON.parse(contentKey);
    const kind = published ? "published" : "imported";
    source = { kind, game: { rules, start, tags, result, items } };
  } else {
    const [id, result, ...moves] = origin.split(" ");
    const items = [{ moves: moves.join(" ") }];
    source = { kind: "played", id, game: { ...game, result: result || null, items } };
  }
  return v.is(SOURCE, source) ? source : undefined;
}

/** A chapter that was also a game's analysis becomes both, so that the game keeps its notes. */
function readLegacyAnalyses(data: unknown, version: number): Analysis[] {
  return readLegacyChapters(data, version).flatMap((chapter) => {
    const { id, game, time, edits, study } = chapter;
    const source = parseLegacyOrigin(chapter);
    return study === null || source ? [{ id, game, time, edits, source }] : [];
  });
}

const analyses = defineCollection<Analysis>({
  name: "analyses",
  version: 1,
  read: readWith<Analysis[]>(v.array(v.object({ ...REVISION_FIELDS, source: v.optional(SOURCE) }))),
  formerly: { name: "studies", read: readLegacyAnalyses },
  merge: mergeRevisions,
  compare: (one, other) => other.time - one.time,
  shared: true,
});

/** Last changed first. */
export function listAnalyses(): readonly Analysis[] {
  return analyses.get();
}

export function findAnalysis(id: string): Analysis | undefined {
  return analyses.find(id);
}

function getSourceKey({ kind, id, game }: AnalysisSource): string {
  return `${kind} ${kind === "played" ? [id, game.rules, game.start] : getContentKey(game)}`;
}

let sourceIndex: { all: readonly Analysis[]; byKey: Map<string, Analysis> } | undefined;

/** The most recently changed analysis of that game. */
export function findAnalysisOf(source: AnalysisSource): Analysis | undefined {
  const all = analyses.get();
  if (sourceIndex?.all !== all) {
    sourceIndex = { all, byKey: new Map() };
    for (const each of [...all].reverse()) {
      if (each.source) sourceIndex.byKey.set(getSourceKey(each.source), each);
    }
  }
  return sourceIndex.byKey.size ? sourceIndex.byKey.get(getSourceKey(source)) : undefined;
}

/** Creates the analysis if its id is new. */
export function saveAnalysis(change: Pick<Analysis, "id" | "game" | "source">): Analysis {
  const saved = { ...change, ...advanceRevision(analyses.find(change.id)) };
  analyses.put(saved);
  return saved;
}

export function deleteAnalysis(id: string): void {
  analyses.remove(id);
}
