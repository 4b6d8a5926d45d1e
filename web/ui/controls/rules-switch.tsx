// The rule set's name, which stands beside every board.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/controls";
import terms from "#locales/terms";
import { ruleSet } from "../../platform/core/facts";
import { RULES, type Rules } from "../../platform/core/types";
import { changeSettings, settings } from "../../platform/storage/settings.section";
import { Diagram } from "../board/diagram";
import { Dialog } from "./dialog";
import { Icon } from "./icon";

/** For a board whose rules are fixed. */
export function RulesName({ rules }: { rules: Rules }): JSX.Element {
  return <span class="tag">{terms().rulesShort[rules]}</span>;
}

interface RulesSwitchProps {
  /** The remembered choice by default. */
  rules?: Rules;
  /** For a form that can be cancelled: the choice goes only to `onChange`, and is not stored. */
  draft?: boolean;
  onChange?: (rules: Rules) => void;
}

/** The one switch between the games. Read the choice from `settings().rules`. */
export function RulesSwitch({
  rules = settings().rules,
  draft,
  onChange,
}: RulesSwitchProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const choose = (chosen: Rules) => {
    if (!draft) changeSettings({ rules: chosen });
    onChange?.(chosen);
    setOpen(false);
  };
  return (
    <>
      <button type="button" class="chip" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {terms().rulesShort[rules]}
        <Icon name="down" />
      </button>
      {open && (
        <Dialog title={messages().chooseRules} onClose={() => setOpen(false)}>
          {RULES.map((each) => (
            <button
              key={each}
              type="button"
              class="rules-option"
              aria-pressed={each === rules}
              onClick={() => choose(each)}
            >
              <div aria-hidden="true">
                <Diagram rules={each} fen={ruleSet(each).start} />
              </div>
              <span>
                <strong>{terms().rules[each]}</strong>
                {terms().rulesSummary[each]}
              </span>
            </button>
          ))}
          <p class="muted">{messages().rulesNote}</p>
        </Dialog>
      )}
    </>
  );
}
