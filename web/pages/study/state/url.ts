// The page's state as a URL query, and back. docs/players/studies.md lists the parameters.
import messages from "#locales/review";
import { createEmptyGame, getPlayerName, getTag } from "../../../features/studies/record";
import {
  buildTree,
  findVariationStart,
  getLineEnd,
  getPath,
  getResult,
  toRecord,
} from "../../../features/studies/tree";
import { ruleSet } from "../../../platform/core/facts";
import { isRules, isSide, REASONS, type Rules } from "../../../platform/core/types";
import { findPastGame } from "../../../platform/storage/games.section";
import { settings } from "../../../platform/storage/settings.section";
import {
  atPly,
  buildTags,
  catchInvalidGame,
  createBlankState,
  createState,
  openGame,
  openSavedGame,
} from "./open";
import type { StudyState } from "./state";

const FORMS = ["friend", "class"];

/** The query of a link to the line through the current node. */
export function buildLineQuery(state: StudyState): Record<string, string | undefined> {
  const { tree, node, bottom } = state;
  const moves = getPath(getLineEnd(node)).map(({ move }) => move);
  const fen = tree.root.fen === ruleSet(tree.rules).start ? undefined : tree.root.fen;
  const { rules, tags } = tree;
  const line = { rules, fen, moves: moves.join(" "), ply: `${node.ply}`, bottom, lang: undefined };
  // A variation is not what the players played.
  if (findVariationStart(node)) return line;
  const [black, red] = [getPlayerName(tags, "black"), getPlayerName(tags, "red")];
  return { ...line, result: getResult(tree) ?? undefined, black, red, date: getTag(tags, "Date") };
}

function openLinkedMoves(query: URLSearchParams, rules: Rules, moves: string[]): StudyState {
  const { fen, side, result, date, black, red } = Object.fromEntries(query);
  const tree = buildTree({
    ...createEmptyGame(rules, fen || undefined),
    tags: buildTags(date, black, red),
    result: isSide(result) || result === "draw" ? result : null,
    items: [{ moves: moves.join(" ") }],
  });
  const game = toRecord(tree);
  const mine = isSide(side) ? side : undefined;
  // A line shared from the analysis board is nobody's game, so its recipient may extend it.
  if (query.has("ply") && !query.has("game") && !game.tags.length && !game.result) {
    return createState(game, mine);
  }
  const state = openGame({ kind: "imported", game }, undefined, mine);
  return {
    ...atPly(state, moves.length),
    document: { ...state.document, ignoresEarlierAnalysis: true },
    reason: REASONS.find((each) => each === query.get("reason")),
  };
}

function openLinkedGame(query: URLSearchParams): StudyState {
  const moves = query.get("moves")?.match(/[^\s,]+/g) ?? [];
  const { rules, fen, result, game: gameId } = Object.fromEntries(query);
  const saved = gameId ? findPastGame(gameId) : undefined;
  // After a takeback or a rematch the stored game may no longer be the one in the link.
  const isSaved = saved && (moves.length === 0 || saved.moves.join() === moves.join());
  if (isSaved && (saved.result || !result)) return openSavedGame(saved);
  if (rules && !isRules(rules)) {
    const warning = () => messages().noRules({ name: rules });
    return { ...createBlankState(settings().rules), warning };
  }
  if (!fen && moves.length === 0 && !query.has("ply")) {
    const blank = createBlankState(isRules(rules) ? rules : settings().rules);
    return query.has("game") ? { ...blank, warning: () => messages().gameNotHere } : blank;
  }
  // A link means the same to everyone, whichever rules they last played.
  return openLinkedMoves(query, isRules(rules) ? rules : "american", moves);
}

export function openUrl(query: URLSearchParams): StudyState {
  return catchInvalidGame(() => {
    const state = openLinkedGame(query);
    const { rules, root } = state.tree;
    const form = FORMS.find((each) => each === query.get("back"));
    if (query.has("setup")) {
      return { ...state, screen: { name: "set-up", rules, fen: root.fen, form } };
    }
    const drilledRules = query.get("drill");
    if (isRules(drilledRules)) return { ...state, screen: { name: "drill", rules: drilledRules } };
    if (!query.has("ply")) return state;
    const bottom = query.get("bottom");
    return {
      ...atPly(state, Number(query.get("ply"))),
      tab: query.has("game") ? state.tab : "analysis",
      moved: true,
      bottom: isSide(bottom) ? bottom : state.bottom,
    };
  }, messages().badLink);
}
