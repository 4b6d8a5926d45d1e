// Which language the page is in: ?lang=, then the player's choice, then the host's, then the browser's.
import about from "#locales/languages";
import { changeSettings, settings } from "../storage/settings.section";
import { getSiteSettings } from "../storage/site-settings";

export type Language = keyof typeof about;

/** English, which the others fall back on, is last. */
export const LANGUAGES = (Object.keys(about) as Language[]).sort(
  (a, b) => Number(a === "en") - Number(b === "en"),
);

export function nameOfLanguage(code: Language): string {
  return about[code].name;
}

export function locale(): string {
  return about[language()].locale;
}

let prerendering: Language | undefined;

export function prerenderIn(language: Language): void {
  prerendering = language;
}

function firstKnown(tags: readonly (string | null)[]): Language | undefined {
  const codes = tags.map((tag) => tag?.slice(0, 2).toLowerCase());
  return codes.find((code): code is Language => LANGUAGES.includes(code as Language));
}

export function languageInUrl(): Language | undefined {
  return prerendering ? undefined : firstKnown([new URLSearchParams(location.search).get("lang")]);
}

export function language(): Language {
  if (prerendering) return prerendering;
  const inFileName = /\.(\w\w)\.html$/.exec(location.pathname)?.[1] ?? null;
  const wishes = [
    inFileName,
    settings().language,
    getSiteSettings().language ?? null,
    ...navigator.languages,
  ];
  return languageInUrl() ?? firstKnown(wishes) ?? "en";
}

export function chooseLanguage(chosen: Language): void {
  if (languageInUrl() || location.pathname.endsWith(".html")) {
    const url = new URL(location.href);
    url.searchParams.set("lang", chosen);
    history.replaceState(history.state, "", url);
  }
  changeSettings({ language: chosen });
}

/** Thai dates come in the Buddhist era. */
export function formatDate(time: number | Date, options: Intl.DateTimeFormatOptions): string {
  return new Intl.DateTimeFormat(locale(), options).format(time);
}
