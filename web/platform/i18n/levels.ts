// The twelve levels, in order. src/engine/search/levels.c sets what each one does.
import levelMessages from "#locales/levels";

export function levelName(level: number): string {
  return levelMessages().names[level - 1] ?? "";
}

/** Who the level is, where `levelName` says what. */
export function characterName(level: number): string {
  return levelMessages().characters[level - 1] ?? "";
}

export function levelDescription(level: number): string {
  return levelMessages().descriptions[level - 1] ?? "";
}
