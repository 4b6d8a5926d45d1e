// The first visit's choice between the two games. It never blocks the board.
import type { JSX } from "preact";
import messages from "#locales/play";
import { ruleSet } from "../../platform/core/facts";
import { RULES } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import { changeSettings, settings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";

const PIECES = { american: "wood", thai: "caps" } as const;

/** Each picture shows the men of one side, in the pieces that go with that game. */
export function FirstChoice(): JSX.Element {
  const t = messages();
  return (
    <fieldset class="first-choice">
      <legend class="visually-hidden">{t.chooseGame}</legend>
      {RULES.map((rules) => (
        <button
          key={rules}
          type="button"
          aria-pressed={rules === settings().rules}
          onClick={() => changeSettings({ rules, pieces: PIECES[rules] })}
        >
          <span class="miniature" data-pieces={PIECES[rules]}>
            {Array.from({ length: ruleSet(rules).men }, (_, index) => (
              <span key={index} class={rules === "thai" ? "piece red-man" : "piece black-man"} />
            ))}
          </span>
          {t.gameChoice[rules]}
        </button>
      ))}
    </fieldset>
  );
}

export function PlacementLink(): JSX.Element {
  return (
    <Button kind="quiet" href={pageLink("/training", { placement: 1 })}>
      {messages().knowHowToPlay}
    </Button>
  );
}
