import type { JSX } from "preact";
import {
  chooseLanguage,
  LANGUAGES,
  type Language,
  language,
  nameOfLanguage,
} from "../../platform/i18n/language";

/** `languageLink` is given when prerendering, so that the switch works without JavaScript. */
export function LanguageSwitch({
  languageLink,
}: {
  languageLink?: (language: Language) => string;
}): JSX.Element {
  return (
    <div class="language-switch">
      {LANGUAGES.map((each) =>
        languageLink ? (
          <a key={each} lang={each} href={languageLink(each)} aria-current={each === language()}>
            {nameOfLanguage(each)}
          </a>
        ) : (
          <button
            key={each}
            type="button"
            lang={each}
            aria-pressed={each === language()}
            onClick={() => chooseLanguage(each)}
          >
            {nameOfLanguage(each)}
          </button>
        ),
      )}
    </div>
  );
}
