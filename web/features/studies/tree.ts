// A game with its variations. Nodes are changed in place, and keep their verdicts.

import { ruleSet } from "../../platform/core/facts";
import { turnOf } from "../../platform/core/position";
import { replay } from "../../platform/core/rules";
import {
  type GameText,
  opponent,
  type Result,
  type Rules,
  type Side,
} from "../../platform/core/types";
import type { Judgment } from "../review/judgment";
import { type GameRecord, getTag, type Item, type Tag } from "./record";

export interface Node {
  /** Empty at the root. */
  move: string;
  /** After the move. */
  fen: string;
  ply: number;
  parent: Node | undefined;
  /** The first goes on with the line; the others are variations. */
  children: Node[];
  /** Those that open a variation, before its first move. */
  leadingComments: string[];
  comments: string[];
  glyphs: number[];
  judgment?: Judgment;
}

export interface Tree {
  rules: Rules;
  root: Node;
  tags: Tag[];
  /** The recorded result, which holds while the main line still ends at this node. */
  ending: { node: Node; result: Result | null };
  /** How many plies of the main line are a game as played, which no edit may change. */
  playedPlies: number;
}

function createNode(parent: Node | undefined, move: string, fen: string): Node {
  const ply = parent ? parent.ply + 1 : 0;
  const notes = { leadingComments: [], comments: [], glyphs: [] };
  const node: Node = { move, fen, ply, parent, children: [], ...notes };
  parent?.children.push(node);
  return node;
}

/** Throws CoreError for a bad FEN or move. */
export function buildTree({ rules, start, tags, result, items }: GameRecord): Tree {
  const root = createNode(undefined, "", replay({ rules, start, moves: [] }).start);
  const outer: Node[] = [];
  let node = root;
  // Set from a variation's opening until its first move.
  let leading: string[] | undefined;
  for (const item of items) {
    if ("moves" in item) {
      for (const { move, fen } of replay({ rules, start: node.fen, moves: [item.moves] }).played) {
        node = createNode(node, move, fen);
        node.leadingComments = leading ?? [];
        leading = undefined;
      }
    } else if ("comment" in item) {
      (leading ?? node.comments).push(item.comment);
    } else if ("glyph" in item) {
      if (!leading) node.glyphs.push(item.glyph);
    } else if (item.bracket === "(") {
      outer.push(node);
      node = node.parent ?? root;
      leading = [];
    } else {
      node = outer.pop() ?? root;
    }
  }
  return { rules, root, tags, ending: { node, result }, playedPlies: 0 };
}

/** `annotate` gives more to put after a move of the main line. */
export function toRecord(tree: Tree, annotate?: (node: Node) => Item[]): GameRecord {
  const items: Item[] = [];
  const addNode = ({ leadingComments, move, glyphs, comments }: Node) => {
    items.push(...leadingComments.map((comment) => ({ comment })));
    const last = items[items.length - 1];
    if (last && "moves" in last) last.moves += ` ${move}`;
    else if (move) items.push({ moves: move });
    items.push(...glyphs.map((glyph) => ({ glyph })), ...comments.map((comment) => ({ comment })));
  };
  const addLineFrom = (first: Node, more?: typeof annotate) => {
    addNode(first);
    for (let node = first; node.children[0]; node = node.children[0]) {
      addNode(node.children[0]);
      items.push(...(more?.(node.children[0]) ?? []));
      for (const variation of node.children.slice(1)) {
        items.push({ bracket: "(" });
        addLineFrom(variation);
        items.push({ bracket: ")" });
      }
    }
  };
  addLineFrom(tree.root, annotate);
  const { rules, root, tags } = tree;
  return { rules, start: root.fen, tags, result: getResult(tree), items };
}

/** Whether people played the main line, so that new moves must not lengthen it. */
function isRecorded({ ending, tags, playedPlies }: Tree): boolean {
  return Boolean(playedPlies || ending.result || getTag(tags, "Black", "White", "Event", "Date"));
}

/**
 * PDN can put a variation only in place of a move, so one that continues a recorded game begins by
 * repeating the game's last move.
 */
export function findOrAddChild(tree: Tree, parent: Node, added: Pick<Node, "move" | "fen">): Node {
  const findOrAdd = (from: Node, { move, fen }: typeof added, except?: Node) =>
    from.children.find((child) => child.move === move && child !== except) ??
    createNode(from, move, fen);
  const isEnd = parent === tree.ending.node && !findVariationStart(parent) && isRecorded(tree);
  return findOrAdd(
    isEnd && parent.parent ? findOrAdd(parent.parent, parent, parent) : parent,
    added,
  );
}

/** Follows or adds moves, and returns the last one's node. */
export function addLine(tree: Tree, from: Node, moves: readonly string[]): Node {
  const { played } = replay({ rules: tree.rules, start: from.fen, moves });
  return played.reduce((node, move) => findOrAddChild(tree, node, move), from);
}

/** From the first move to this one. */
export function getPath(node: Node): Node[] {
  const path = [];
  for (let each = node; each.parent; each = each.parent) path.push(each);
  return path.reverse();
}

export function getLineEnd(node: Node): Node {
  let end = node;
  while (end.children[0]) end = end.children[0];
  return end;
}

export function getMainLine(tree: Tree): Node[] {
  return getPath(getLineEnd(tree.root));
}

/** The first move of the outermost variation that holds the node, if any does. */
export function findVariationStart(node: Node): Node | undefined {
  return getPath(node).find((each) => each.parent?.children[0] !== each);
}

export function getGameTo(tree: Tree, node: Node): GameText {
  return { rules: tree.rules, start: tree.root.fen, moves: getPath(node).map(({ move }) => move) };
}

export function getResult(tree: Tree): Result | null {
  const end = getLineEnd(tree.root);
  // A problem has a result before it has moves.
  const holds = end === tree.ending.node || tree.ending.node === tree.root;
  return (holds && tree.ending.result) || replay(getGameTo(tree, end)).result;
}

export function isBlank({ rules, root, tags }: Tree): boolean {
  return root.children.length === 0 && root.fen === ruleSet(rules).start && tags.length === 0;
}

export function getMover(node: Node): Side {
  return opponent(turnOf(node.fen));
}

/** The number of the pair of moves that a ply, counted from 1, belongs to. */
export function getMoveNumber(tree: Tree, ply: number): number {
  return Math.ceil((ply + (turnOf(tree.root.fen) === "red" ? 1 : 0)) / 2);
}

/** Whether the node is a move of the game as played. */
export function isPlayedMove({ playedPlies }: Tree, node: Node): boolean {
  return node.ply <= playedPlies && !findVariationStart(node);
}

/** The first index among its siblings that a move may take: 1 if the first is a played move. */
function getTopIndex(tree: Tree, { parent }: Node): number {
  return parent?.children[0] && isPlayedMove(tree, parent.children[0]) ? 1 : 0;
}

export function canPromote(tree: Tree, node: Node): boolean {
  return getPath(node).some(
    (each) => (each.parent?.children.indexOf(each) ?? 0) > getTopIndex(tree, each),
  );
}

/** Makes the node's line the main line, or the first variation if the main line was played. */
export function promoteLine(tree: Tree, node: Node): Node {
  for (const each of getPath(node)) {
    const siblings = each.parent?.children ?? [];
    const [index, topIndex] = [siblings.indexOf(each), getTopIndex(tree, each)];
    if (index > topIndex) siblings.splice(topIndex, 0, ...siblings.splice(index, 1));
  }
  return node;
}

/** With all that follows it. Returns the node before. */
export function removeNode(node: Node): Node {
  node.parent?.children.splice(node.parent.children.indexOf(node), 1);
  return node.parent ?? node;
}
