// Combines a game with the notes of an analysis: its variations, comments, glyphs and drawings.
import type { Analysis } from "./analyses.section";
import { type GameRecord, getContentKey, getTag, listMainMoves } from "./record";
import { buildTree, findOrAddChild, getMainLine, type Node, type Tree, toRecord } from "./tree";

function findChild(parent: Node | undefined, node: Node): Node | undefined {
  // After a game's last move, a variation repeats that move: so a move may be a child twice.
  const isSame = ({ move }: Node) => move === node.move;
  return parent?.children.filter(isSame)[node.parent?.children.filter(isSame).indexOf(node) ?? 0];
}

function listAdded<T>(edited: readonly T[], original: readonly T[] = []): T[] {
  return edited.filter((each) => !original.includes(each));
}

/** Adds to `target` whatever `edited` has and `original` lacks. */
function copyAdditions(target: Tree, edited: Tree, original: Tree): void {
  const pending: [Node, Node | undefined][] = [[edited.root, original.root]];
  const copies = new Map([[edited.root, target.root]]);
  const findOrAddCopy = (node: Node): Node => {
    const parent = copies.has(node) ? undefined : findOrAddCopy(node.parent as Node);
    if (parent) copies.set(node, findOrAddChild(target, parent, node));
    return copies.get(node) as Node;
  };
  for (const [node, before] of pending) {
    const leadingComments = listAdded(node.leadingComments, before?.leadingComments);
    const comments = listAdded(node.comments, before?.comments);
    const glyphs = listAdded(node.glyphs, before?.glyphs);
    if (!before || leadingComments.length + comments.length + glyphs.length > 0) {
      const copy = findOrAddCopy(node);
      copy.leadingComments.push(...listAdded(leadingComments, copy.leadingComments));
      copy.comments.push(...listAdded(comments, copy.comments));
      copy.glyphs.push(...listAdded(glyphs, copy.glyphs));
    }
    for (const child of node.children) pending.push([child, findChild(before, child)]);
  }
}

/**
 * `game` with the notes of `analysis`, and with its main line and result as they are. The game may
 * have changed since the analysis was made. Throws CoreError for an illegal move.
 */
export function applyNotes(game: GameRecord, analysis: Analysis | undefined): GameRecord {
  if (!analysis) return game;
  const original = analysis.source?.game ?? game;
  const { rules, start, tags, result } = game;
  const moves = listMainMoves(game);
  const isUnchanged = JSON.stringify(original.items) === JSON.stringify(game.items);
  if (isUnchanged && (!moves.length || listMainMoves(analysis.game).join() === moves.join())) {
    return { rules, start, tags, result, items: analysis.game.items };
  }
  const tree = buildTree(game);
  tree.playedPlies = getMainLine(tree).length;
  copyAdditions(tree, buildTree(analysis.game), buildTree(original));
  return toRecord(tree);
}

/** How surely `game` is a later version of `original`. 0 if it is not one. */
function scoreSimilarity(original: GameRecord, game: GameRecord): number {
  if (original.rules !== game.rules || original.start !== game.start) return 0;
  if (getContentKey(original) === getContentKey(game)) return Number.POSITIVE_INFINITY;
  const [before, after] = [listMainMoves(original), listMainMoves(game)];
  const firstDifference = before.findIndex((move, ply) => move !== after[ply]);
  const commonPlies = firstDifference < 0 ? before.length : firstDifference;
  const name = getTag(original.tags, "ChapterName");
  const hasSameName = name !== undefined && name === getTag(game.tags, "ChapterName");
  const isSimilar = hasSameName || 2 * commonPlies >= Math.min(before.length, after.length);
  return isSimilar ? 1 + commonPlies + (hasSameName ? before.length : 0) : 0;
}

/** For each chapter of a published study, the reader's analysis of it or of its earlier version. */
export function matchAnalyses(
  studyId: string,
  games: readonly GameRecord[],
  analyses: readonly Analysis[],
): (Analysis | undefined)[] {
  const candidates = analyses.flatMap((analysis) => {
    const { source } = analysis;
    // Release 1 did not store the study's id.
    if (source?.kind !== "published" || (source.id ?? studyId) !== studyId) return [];
    return games
      .map((game, index) => ({ analysis, index, score: scoreSimilarity(source.game, game) }))
      .filter(({ score }) => (source.id ? score > 0 : score === Number.POSITIVE_INFINITY));
  });
  const matches: (Analysis | undefined)[] = games.map(() => undefined);
  candidates.sort((one, other) => other.score - one.score || 0);
  for (const { analysis, index } of candidates) {
    if (!matches[index] && !matches.includes(analysis)) matches[index] = analysis;
  }
  return matches;
}
