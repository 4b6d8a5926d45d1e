// Reviews each line of a repertoire, and collects the moves of its side that the engine blames.
import {
  getChapterTree,
  getPositionKey,
  iterateNodes,
  listContinuations,
} from "../../../features/repertoire/positions";
import { type GameReview, isBlamed, type Judgment } from "../../../features/review/judgment";
import type { Chapter } from "../../../features/studies/studies.section";
import { getGameTo, getMover, getPath, type Node } from "../../../features/studies/tree";
import type { GameText, Side } from "../../../platform/core/types";

export interface RepertoireLine {
  game: GameText;
  result: null;
  chapter: Chapter;
  end: Node;
}

export interface Weakness {
  chapter: Chapter;
  node: Node;
  judgment: Judgment;
}

export function listLines(chapters: readonly Chapter[], side: Side): RepertoireLine[] {
  return chapters.flatMap((chapter) => {
    const tree = getChapterTree(chapter);
    if (!tree) return [];
    return [...iterateNodes(tree, side)]
      .filter((node) => node.parent && listContinuations(node, side).length === 0)
      .map((end) => ({ game: getGameTo(tree, end), result: null, chapter, end }));
  });
}

/**
 * The costliest first. A review values a move by the line that follows it, so a move that several
 * lines share is blamed only if the review of each of them blames it.
 */
export function listWeaknesses(
  reviews: ReadonlyMap<RepertoireLine, GameReview>,
  side: Side,
): Weakness[] {
  const byMove = new Map<string, Weakness | undefined>();
  for (const [{ chapter, end, game }, { judgments }] of reviews) {
    for (const node of getPath(end).filter((each) => getMover(each) === side)) {
      const key = `${getPositionKey(game.rules, node.parent?.fen ?? "")} ${node.move}`;
      const judgment = judgments.find(({ ply }) => ply === node.ply);
      if (!judgment || !isBlamed(judgment)) byMove.set(key, undefined);
      else if (!byMove.has(key)) byMove.set(key, { chapter, node, judgment });
    }
  }
  const getLoss = ({ judgment }: Weakness) => judgment.before - judgment.after;
  return [...byMove.values()]
    .flatMap((each) => each ?? [])
    .sort((one, other) => getLoss(other) - getLoss(one));
}
