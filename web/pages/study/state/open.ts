// Builds the page's state for each thing that can be opened.
import messages from "#locales/review";
import {
  type Analysis,
  type AnalysisSource,
  findAnalysisOf,
} from "../../../features/studies/analyses.section";
import { applyNotes } from "../../../features/studies/notes";
import {
  createEmptyGame,
  type GameRecord,
  listMainMoves,
  type Tag,
} from "../../../features/studies/record";
import type { Chapter } from "../../../features/studies/studies.section";
import { buildTree, getLineEnd, getMainLine } from "../../../features/studies/tree";
import { CoreError } from "../../../platform/core/instance";
import { turnOf } from "../../../platform/core/position";
import type { Rules, Side } from "../../../platform/core/types";
import { describeMessage } from "../../../platform/i18n/errors";
import type { SavedGame } from "../../../platform/storage/games.section";
import { randomId } from "../../../platform/storage/section";
import { settings } from "../../../platform/storage/settings.section";
import type { StudyDocument, StudyState } from "./state";

/** Throws CoreError for an illegal move. Without `document` it starts a new, free analysis. */
export function createState(
  game: GameRecord,
  mine?: Side,
  document: StudyDocument = { kind: "analysis", id: randomId() },
): StudyState {
  const playedPlies = document.source ? listMainMoves(document.source.game).length : 0;
  const tree = { ...buildTree(game), playedPlies };
  const hasMoves = tree.root.children.length > 0;
  const bottom = mine ?? (hasMoves ? "black" : turnOf(tree.root.fen));
  const tab = hasMoves ? "review" : "analysis";
  return { document, tree, node: tree.root, deciding: false, tab, mine, bottom };
}

export function createBlankState(rules: Rules): StudyState {
  return { ...createState(createEmptyGame(rules)), tab: "review" };
}

/** If the core rejects the game, returns a blank board with a warning that names the cause. */
export function catchInvalidGame(
  open: () => StudyState,
  describe = messages().badGame,
): StudyState {
  try {
    return open();
  } catch (error) {
    if (!(error instanceof CoreError)) throw error;
    return {
      ...createBlankState(settings().rules),
      warning: () => describe({ cause: describeMessage(error.rejection) }),
    };
  }
}

/** The same state, after `plies` moves of the main line. */
export function atPly(state: StudyState, plies: number): StudyState {
  return { ...state, node: getMainLine(state.tree)[plies - 1] ?? state.tree.root };
}

export function openChapter({ id, game, time }: Chapter): StudyState {
  return catchInvalidGame(() => ({
    ...createState(game, undefined, { kind: "chapter", id, revision: time }),
    tab: "analysis",
  }));
}

/** A game as it was played, with the notes of `analysis` around its main line. */
export function openGame(
  source: AnalysisSource,
  analysis: Analysis | undefined,
  mine?: Side,
): StudyState {
  const id = analysis?.id ?? randomId();
  const document = { kind: "analysis", id, revision: analysis?.time, source } as const;
  return createState(applyNotes(source.game, analysis), mine, document);
}

export function openAnalysis(analysis: Analysis): StudyState {
  const { id, game, time, source } = analysis;
  return catchInvalidGame(() => ({
    ...(source
      ? openGame(source, analysis)
      : createState(game, undefined, { kind: "analysis", id, revision: time })),
    tab: "analysis",
  }));
}

export function getSavedGameName(game: SavedGame, side: Side): string | undefined {
  const isComputer = game.level !== undefined && game.side !== null && game.side !== side;
  return isComputer ? messages().computer({ level: game.level ?? 1 }) : game.names?.[side];
}

export function buildTags(date?: string | null, black?: string | null, red?: string | null): Tag[] {
  const tags = Object.entries({ Date: date?.replace(/-/g, "."), Black: black, White: red });
  return tags.filter((tag): tag is Tag => Boolean(tag[1]));
}

export function toSavedRecord(game: SavedGame): GameRecord {
  const day = new Date(game.time);
  const date = [day.getFullYear(), day.getMonth() + 1, day.getDate()];
  const tags = buildTags(
    date.map((part) => `${part}`.padStart(2, "0")).join("."),
    getSavedGameName(game, "black"),
    getSavedGameName(game, "red"),
  );
  const { rules, start, result } = game;
  return { rules, start, tags, result, items: [{ moves: game.moves.join(" ") }] };
}

export function openSavedGame(game: SavedGame): StudyState {
  const source = { kind: "played", id: game.id, game: toSavedRecord(game) } as const;
  const state = openGame(source, findAnalysisOf(source), game.side ?? undefined);
  return { ...state, node: getLineEnd(state.tree.root), reason: game.reason };
}
