// A composed problem that a URL brings to a teacher's page or a worksheet: ?rules=&fen=&title=.
import { findGameError, replay } from "../../platform/core/rules";
import { isRules, type Rules } from "../../platform/core/types";
import { pageLink } from "../../platform/links";

const MAX_TITLE_LENGTH = 100;

export interface LinkedProblem {
  rules: Rules;
  fen: string;
  title: string;
}

/** Returns undefined unless the URL has a valid position. */
export function readLinkedProblem(): LinkedProblem | undefined {
  const { rules, fen, title = "" } = Object.fromEntries(new URLSearchParams(location.search));
  if (!isRules(rules) || !fen) return undefined;
  const game = { rules, start: fen, moves: [] };
  if (findGameError(game)) return undefined;
  return { rules, fen: replay(game).start, title: [...title].slice(0, MAX_TITLE_LENGTH).join("") };
}

/** The class's page, or a new assignment in it if the URL has a problem. */
export function getClassEntryLink(classId: string): string {
  const problem = readLinkedProblem();
  return pageLink(`/c/${classId}`, problem && { view: "assign", ...problem });
}
