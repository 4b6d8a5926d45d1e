// The positions of a repertoire, with the moves that it has for each.

import { CoreError } from "../../platform/core/instance";
import { turnOf } from "../../platform/core/position";
import { legalMoves } from "../../platform/core/rules";
import type { Rules, Side } from "../../platform/core/types";
import type { Chapter } from "../studies/studies.section";
import { buildTree, getMover, type Node, type Tree } from "../studies/tree";

/** The glyphs ? and ??, which mark a move as one to avoid. */
const ERROR_GLYPHS = [2, 4];

export interface RepertoirePosition {
  /** The rules and the FEN, so that transpositions are one position. */
  key: string;
  rules: Rules;
  /** Its first occurrence. */
  chapter: Chapter;
  node: Node;
  /** The nodes of the moves played from it, in every chapter. */
  continuations: Node[];
}

export function getPositionKey(rules: Rules, fen: string): string {
  return `${rules} ${fen}`;
}

const treesByChapter = new WeakMap<Chapter, Tree | undefined>();

/** Undefined if the chapter has an illegal move. The tree is shared: do not change it. */
export function getChapterTree(chapter: Chapter): Tree | undefined {
  if (!treesByChapter.has(chapter)) {
    try {
      treesByChapter.set(chapter, buildTree(chapter.game));
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      treesByChapter.set(chapter, undefined);
    }
  }
  return treesByChapter.get(chapter);
}

/** Without those of `side` that the study marks as errors. */
export function listContinuations(node: Node, side: Side): Node[] {
  const isError = (child: Node) => child.glyphs.some((glyph) => ERROR_GLYPHS.includes(glyph));
  return node.children.filter((child) => getMover(child) !== side || !isError(child));
}

/** Depth first, main line first. */
export function* iterateNodes(tree: Tree, side: Side): Generator<Node> {
  const stack = [tree.root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    yield node;
    stack.push(...listContinuations(node, side).reverse());
  }
}

/** Each position that has a continuation, by key, in the study's order. */
export function collectPositions(
  chapters: readonly Chapter[],
  side: Side,
): Map<string, RepertoirePosition> {
  const positions = new Map<string, RepertoirePosition>();
  for (const chapter of chapters) {
    const tree = getChapterTree(chapter);
    for (const node of tree ? iterateNodes(tree, side) : []) {
      const continuations = listContinuations(node, side);
      if (continuations.length === 0) continue;
      const { rules } = chapter.game;
      const key = getPositionKey(rules, node.fen);
      const position = positions.get(key) ?? { key, rules, chapter, node, continuations: [] };
      position.continuations.push(...continuations);
      positions.set(key, position);
    }
  }
  return positions;
}

/** Whether `side` is to move, and has a choice. */
export function isQuestion({ rules, node }: RepertoirePosition, side: Side): boolean {
  return turnOf(node.fen) === side && legalMoves(rules, node.fen).length > 1;
}
