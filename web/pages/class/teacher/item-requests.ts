// The items of an assignment while the teacher is composing it.
import homeworkMessages from "#locales/homework";
import puzzleMessages from "#locales/puzzle";
import messages from "#locales/teach";
import themeMessages from "#locales/themes";
import { getLessonTitle } from "../../../features/classes/items";
import type { Item, ItemRequest } from "../../../features/classes/types";
import { THEMES } from "../../../platform/puzzles/types";

export function countItems(requests: readonly ItemRequest[]): number {
  const countOne = (request: ItemRequest) =>
    "count" in request ? request.count : "ownLevel" in request ? request.ownLevel : 1;
  return requests.reduce((sum, request) => sum + countOne(request), 0);
}

export function describeRequest(request: ItemRequest): string {
  const t = homeworkMessages().item;
  if ("lesson" in request) return t.lesson({ title: getLessonTitle(request.lesson) });
  if ("level" in request) return t.level(request);
  if ("ending" in request) return t.ending[request.ending];
  if ("solution" in request) return request.title || t.problem;
  if ("ownLevel" in request) return messages().items.ownLevelCount({ count: request.ownLevel });
  if ("puzzle" in request) {
    const theme = THEMES.find((each) => request.puzzle.startsWith(`${each}-`));
    const name = theme && t.themed({ theme: themeMessages().theme[theme].name });
    return `${name ?? t.puzzle} · ${request.puzzle.replace(/^\D+-(?=\d+$)/, "#")}`;
  }
  const { count, theme, tier } = request;
  return [
    messages().items.puzzleCount({ count }),
    theme && themeMessages().theme[theme].name,
    tier && puzzleMessages().tier[tier],
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The request that gives `item` again. An ending or an adaptive puzzle is drawn anew. */
export function toRequest(item: Item): ItemRequest {
  switch (item.kind) {
    case "puzzle":
      return { puzzle: item.puzzle };
    case "adaptive":
      return { ownLevel: 1 };
    case "problem":
      return { fen: item.fen, solution: item.solution, ...(item.title && { title: item.title }) };
    case "lesson":
      return { lesson: item.lesson };
    case "ending":
      return { ending: item.ending, stage: item.stage };
    case "level":
      return { level: item.level };
  }
}
