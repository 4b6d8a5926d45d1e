import type { Rules } from "../../platform/core/types";
import { language } from "../../platform/i18n/language";
import { pageLink } from "../../platform/links";

export function lessonLink(id: string): string {
  return pageLink("/learn/lessons", { id });
}

/** The list of a rule set's lessons; by default, of the one that the player has chosen. */
export function getCourseLink(rules?: Rules): string {
  return pageLink("/learn/lessons", { rules });
}

/** Without JavaScript nothing remembers the language, so a prerendered link names its file. */
export function getArticleLink(path: string, rules?: Rules): string {
  if (typeof document !== "undefined") return pageLink(path, { rules });
  const lang = language();
  return pageLink(`${path}/${lang === "en" ? "index" : `index.${lang}`}.html`, { lang });
}
