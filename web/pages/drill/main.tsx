// Choosing what to drill. The choice is the URL, so it can be linked to and survives a reload.
import "./drill.css";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import messages from "#locales/drill";
import openingMessages from "#locales/openings";
import terms from "#locales/terms";
import { callCore } from "../../platform/core/core";
import { ruleSet } from "../../platform/core/facts";
import { acceptedBallots, openingOf } from "../../platform/core/openings";
import { findGameError, replay } from "../../platform/core/rules";
import { type GameText, isRules, isSide, type Rules, type Side } from "../../platform/core/types";
import { describeMessage } from "../../platform/i18n/errors";
import { pageLink } from "../../platform/links";
import { replaceUrl } from "../../platform/storage/history";
import { settings } from "../../platform/storage/settings.section";
import { Choice } from "../../ui/controls/choice";
import { RulesSwitch } from "../../ui/controls/rules-switch";
import { mountPage } from "../../ui/shell/mount";
import { notify } from "../../ui/shell/notices";
import { Drill } from "./drill";

interface Chosen {
  rules: Rules;
  /** From the start, separated by spaces. */
  moves: string;
  side: Side;
}

function makeGame(rules: Rules, moves: string): GameText {
  return { rules, start: ruleSet(rules).start, moves: moves ? moves.split(" ") : [] };
}

function readChoiceFromUrl(): Chosen {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const rules = isRules(query.rules) ? query.rules : settings().rules;
  const game = makeGame(rules, query.moves ?? "");
  const cause = findGameError(game);
  if (cause) notify(messages().badLink({ cause: describeMessage(cause) }));
  const moves = cause
    ? ""
    : replay(game)
        .played.map(({ move }) => move)
        .join(" ");
  return { rules, moves, side: isSide(query.side) ? query.side : "black" };
}

function OpeningChoice({
  chosen,
  onChange,
}: {
  chosen: Chosen;
  onChange: (moves: string) => void;
}): JSX.Element {
  const t = messages();
  const { named, ballots } = useMemo(() => {
    const american = chosen.rules === "american";
    const lines = american ? callCore("opening_named_lines") : [];
    return {
      named: lines.map((moves) => ({ moves, name: openingOf(makeGame("american", moves)).name })),
      ballots: american ? acceptedBallots() : [],
    };
  }, [chosen.rules]);
  const listed = [{ moves: "" }, ...named, ...ballots].some(({ moves }) => moves === chosen.moves);
  return (
    <select
      class="field"
      aria-label={t.opening}
      value={chosen.moves}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      <option value="">{t.fromStart}</option>
      {!listed && <option value={chosen.moves}>{t.thisLine}</option>}
      {named.length > 0 && (
        <>
          <optgroup label={t.named}>
            {named.map(({ moves, name }) => (
              <option key={moves} value={moves}>
                {name}
              </option>
            ))}
          </optgroup>
          <optgroup label={t.ballots}>
            {ballots.map((ballot) => (
              <option key={ballot.number} value={ballot.moves}>
                {openingMessages().ballot(ballot)}
              </option>
            ))}
          </optgroup>
        </>
      )}
    </select>
  );
}

function Page(): JSX.Element {
  const [chosen, setChosen] = useState(readChoiceFromUrl);
  const opening = useMemo(() => makeGame(chosen.rules, chosen.moves), [chosen]);
  const choose = (change: Partial<Chosen>) => {
    const next = { ...chosen, ...change };
    replaceUrl(pageLink("/drill", next));
    setChosen(next);
  };
  const header = (
    <>
      <OpeningChoice chosen={chosen} onChange={(moves) => choose({ moves })} />
      <RulesSwitch rules={chosen.rules} onChange={(rules) => choose({ rules, moves: "" })} />
    </>
  );
  return (
    <Drill opening={opening} side={chosen.side} header={header} onAgain={() => choose({})}>
      <Choice
        label={messages().side}
        options={terms().side}
        value={chosen.side}
        onChange={(side) => choose({ side })}
      />
    </Drill>
  );
}

mountPage(Page, () => messages().title);
