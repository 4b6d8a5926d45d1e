// What the modules that web/locales.mjs makes of the catalogs do at run time.
import { language } from "./language";

export type Values = Readonly<Record<string, string | number>>;
type Forms = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

/** An area's words in the page's language, read anew on each call. */
export function inLanguage<T>(all: Record<string, T> & { en: T }): () => T {
  return () => all[language()] ?? all.en;
}

export function sentence(entry: string | Forms): (values: Values) => string {
  return (values) => {
    const text =
      typeof entry === "string"
        ? entry
        : (entry[new Intl.PluralRules(language()).select(Number(values.count))] ?? entry.other);
    return text.replace(/\{(\w+)\}/g, (_, name: string) => `${values[name] ?? ""}`);
  };
}

/** For an entry that a code chose, and that may or may not take values. */
export function say(entry: string | ((values: never) => string), values: object = {}): string {
  return typeof entry === "string" ? entry : entry(values as never);
}
