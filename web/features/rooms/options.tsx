// What a new room is to be: the fields that choose it, and the request that they make.

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import messages from "#locales/rooms";
import terms from "#locales/terms";
import type { Ballot } from "../../platform/core/openings";
import { turnOf } from "../../platform/core/position";
import { findGameError, replay } from "../../platform/core/rules";
import { isRules, type Rules } from "../../platform/core/types";
import { describeMessage } from "../../platform/i18n/errors";
import { pageLink } from "../../platform/links";
import type { TimeControl } from "../../platform/players/types";
import { changeSettings, settings } from "../../platform/storage/settings.section";
import { TabValue } from "../../platform/storage/tab";
import { Diagram } from "../../ui/board/diagram";
import { Button } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { ballotAt, ballots } from "./describe";
import { CLOCK_KINDS, type ClockKind, getClockKind } from "./time-control";
import type { RoomOptionsSummary } from "./types";

export interface RoomOptions {
  /** Undefined follows the remembered rules. */
  rules?: Rules | undefined;
  clock: TimeControl | null;
  /** As typed; empty for the usual start. */
  fen: string;
}

type Form = "friend" | "class";

/**
 * A form's choices, with any of its own. They wait in the tab while the position editor is open,
 * which like other pages hands a position over as ?rules=&fen=.
 */
export function useRoomOptions<Own extends object>(form: Form, usual: Own) {
  const [draft] = useState(() => new TabValue<RoomOptions & Own>(`${form}-form`));
  const [options, setOptions] = useState((): RoomOptions & Own => {
    const query = new URLSearchParams(location.search);
    const [rules, fen] = [query.get("rules"), query.get("fen")];
    const given = { ...(isRules(rules) && { rules }), ...(fen && { fen }) };
    return { ...usual, clock: null, fen: "", ...draft.get(), ...given };
  });
  const change = (changed: Partial<RoomOptions> | Partial<Own>) => {
    draft.set({ ...options, ...changed });
    setOptions({ ...options, ...changed });
  };
  return { options, change, drafted: Boolean(draft.get()), forget: () => draft.set(undefined) };
}

export function optionsOf({
  rules = settings().rules,
  clock,
  fen,
}: RoomOptions): RoomOptionsSummary {
  return { rules, clock, fen: fen.trim() || null };
}

/** Why no game can start from the chosen position. */
export function positionError(
  terms: RoomOptionsSummary,
): { text: string; detail?: string } | undefined {
  if (!terms.fen) return undefined;
  const game = { rules: terms.rules, start: terms.fen, moves: [] };
  const error = findGameError(game);
  if (error) return { text: messages().badPosition, detail: describeMessage(error) };
  return replay(game).result ? { text: messages().finishedPosition } : undefined;
}

interface NumberChoiceProps {
  label: string;
  choices: readonly number[];
  value: number;
  describe: (value: number) => string;
  onChange: (value: number) => void;
}

export function NumberChoice(props: NumberChoiceProps): JSX.Element {
  return (
    <label class="labelled">
      <span class="muted">{props.label}</span>
      <select
        class="field"
        value={props.value}
        onChange={(event) => props.onChange(Number(event.currentTarget.value))}
      >
        {props.choices.map((choice) => (
          <option key={choice} value={choice}>
            {props.describe(choice)}
          </option>
        ))}
      </select>
    </label>
  );
}

interface ClockFieldsProps {
  clock: TimeControl | null;
  onChange: (clock: TimeControl | null) => void;
  /** All of them by default. */
  kinds?: ClockKind[];
}

export function ClockFields({ clock, onChange, kinds }: ClockFieldsProps): JSX.Element {
  const t = messages();
  const offered = kinds
    ? Object.fromEntries(kinds.map((each) => [each, t.clocks[each]]))
    : t.clocks;
  const kind = clock && getClockKind(clock);
  const fields = (kind ? CLOCK_KINDS[kind].fields : []).map(({ name, label, ...field }) => (
    <NumberChoice
      key={name}
      {...field}
      label={t[label]}
      value={clock?.[name] ?? 0}
      onChange={(value) => onChange({ ...clock, [name]: value })}
    />
  ));
  return (
    <>
      <Choice
        label={t.clock}
        options={offered as typeof t.clocks}
        value={kind ?? "none"}
        onChange={(chosen) => onChange(chosen === "none" ? null : CLOCK_KINDS[chosen].initial)}
      />
      {fields.length > 1 ? <div class="field-pair">{fields}</div> : fields}
    </>
  );
}

interface FieldsProps {
  form: Form;
  options: RoomOptions;
  onChange: (changed: Partial<RoomOptions>) => void;
}

function BallotField({ options, onChange }: FieldsProps): JSX.Element {
  const t = messages().ballot;
  const all = ballots();
  const choose = (ballot: Ballot | undefined) => onChange({ fen: ballot?.fen ?? "" });
  return (
    <div class="field-and-button">
      <NumberChoice
        label={t.label}
        choices={[0, ...all.map(({ number }) => number)]}
        value={ballotAt("american", options.fen)?.number ?? 0}
        describe={(number) => {
          const ballot = all.find((each) => each.number === number);
          return ballot ? `${number}. ${ballot.moves}` : t.none;
        }}
        onChange={(number) => choose(all.find((each) => each.number === number))}
      />
      <Button onClick={() => choose(all[Math.floor(Math.random() * all.length)])}>{t.draw}</Button>
    </div>
  );
}

function PositionField({ form, options, onChange }: FieldsProps): JSX.Element {
  const t = messages();
  const noteId = useId();
  const { rules, fen } = optionsOf(options);
  const error = positionError(optionsOf(options));
  const start = fen && !error ? replay({ rules, start: fen, moves: [] }).start : undefined;
  const firstMove = ballotAt(rules, fen)
    ? t.ballot.bothSides
    : start && t.movesFirst({ side: terms().side[turnOf(start)] });
  return (
    <div class="labelled">
      <label class="labelled">
        <span class="muted">{t.position}</span>
        <input
          class="field"
          value={options.fen}
          placeholder="B:W21,22,K30:B1,K10"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          aria-invalid={Boolean(error)}
          aria-describedby={noteId}
          onInput={(event) => onChange({ fen: event.currentTarget.value })}
        />
      </label>
      <p id={noteId} class={error ? "notice bad" : "muted"}>
        {error?.text ?? firstMove ?? t.positionHelp}{" "}
        {error?.detail && <span>({error.detail})</span>}
      </p>
      <a href={pageLink("/review", { setup: 1, rules, fen: start, back: form })}>{t.setUp}</a>
      {start && (
        <div class="position-preview">
          <Diagram rules={rules} fen={start} />
        </div>
      )}
    </div>
  );
}

export function OptionFields(props: FieldsProps): JSX.Element {
  const { options, onChange } = props;
  const t = messages();
  const { rules } = optionsOf(options);
  const chooseRules = (chosen: Rules) => {
    changeSettings({ rules: chosen });
    onChange({ rules: undefined, ...(ballotAt(rules, options.fen) && { fen: "" }) });
  };
  return (
    <>
      <div class="labelled">
        <Choice label={t.rules} options={terms().rulesShort} value={rules} onChange={chooseRules} />
        <p class="muted">{terms().rulesSummary[rules]}</p>
      </div>
      <ClockFields clock={options.clock} onChange={(clock) => onChange({ clock })} />
      {rules === "american" && <BallotField {...props} />}
      <PositionField {...props} />
    </>
  );
}
