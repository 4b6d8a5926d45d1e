// The fields of an event's settings, for a new event and for one that is running.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { TOURNAMENT_MAX_LABEL } from "#api/limits";
import terms from "#locales/terms";
import messages from "#locales/tournament";
import { CLOCK_KINDS, describeClock } from "../../features/rooms/time-control";
import type { Settings, System, TieBreak } from "../../features/tournaments/types";
import { Choice, Toggle } from "../../ui/controls/choice";

/** A null `rounds` is automatic. */
export type Chosen = Omit<Settings, "title"> & { rounds: number | null };

export const DEFAULT_TIE_BREAKS: Record<System, TieBreak[]> = {
  swiss: ["opponents", "head-to-head", "wins"],
  "round-robin": ["head-to-head", "beaten", "wins"],
  groups: ["difference", "wins", "head-to-head"],
  knockout: [],
};

export const ASSOCIATION_CLOCKS = {
  standard: { seconds: 720, increment: 5 },
  rapid: { seconds: 300, increment: 3 },
  blitz: { seconds: 180, increment: 2 },
};

const CLOCKS: Settings["clock"][] = [
  null,
  ASSOCIATION_CLOCKS.blitz,
  ASSOCIATION_CLOCKS.rapid,
  { seconds: 600, increment: 5 },
  ASSOCIATION_CLOCKS.standard,
  { seconds: 1800, increment: 0 },
  CLOCK_KINDS.move.initial,
];

interface SelectProps<Value> {
  label: string;
  options: [Value, string][];
  value: Value;
  onChange: (value: Value) => void;
}

export function Select<Value>({
  label,
  options,
  value,
  onChange,
}: SelectProps<Value>): JSX.Element {
  const pick = ({ selectedIndex }: HTMLSelectElement) => {
    const option = options[selectedIndex];
    if (option) onChange(option[0]);
  };
  return (
    <label class="labelled">
      <span class="muted">{label}</span>
      <select
        class="field"
        value={options.findIndex(([each]) => JSON.stringify(each) === JSON.stringify(value))}
        onChange={(event) => pick(event.currentTarget)}
      >
        {options.map(([, text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface TextProps {
  label: string;
  value: string;
  required?: boolean;
  placeholder?: string;
  onChange: (value: string) => void;
}

export function TextField({ label, onChange, ...input }: TextProps): JSX.Element {
  return (
    <label class="labelled">
      <span class="muted">{label}</span>
      <input
        class="field"
        maxLength={TOURNAMENT_MAX_LABEL}
        {...input}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

const toNumberOptions = (list: number[]) => list.map((each): [number, string] => [each, `${each}`]);
const listOptionsUpTo = (max: number) =>
  toNumberOptions(Array.from({ length: max }, (_, index) => index + 1));
const toOptions = <Key extends string>(labels: Record<Key, string>) =>
  Object.entries(labels) as [Key, string][];

interface FieldsProps {
  chosen: Chosen;
  onChange: (change: Partial<Chosen>) => void;
}

function DivisionsField({ chosen, onChange }: FieldsProps): JSX.Element {
  const t = messages().settings;
  const [text, setText] = useState(chosen.divisions.join(", "));
  const edit = (next: string) => {
    setText(next);
    onChange({
      divisions: [...new Set(next.split(",").map((name) => name.trim()))].filter(Boolean),
    });
  };
  return (
    <TextField label={t.divisions} placeholder={t.divisionsExample} value={text} onChange={edit} />
  );
}

/** The choices that the association's rules leave to the organiser. */
export function AssociationFields({ chosen, onChange }: FieldsProps): JSX.Element {
  const t = messages().settings;
  return (
    <div class="field-pair">
      <Select<Chosen["clock"]>
        label={t.timeControl}
        options={toOptions(t.associationClocks).map(([kind, name]) => [
          ASSOCIATION_CLOCKS[kind],
          name,
        ])}
        value={chosen.clock}
        onChange={(clock) => onChange({ clock })}
      />
      <Select
        label={t.games}
        options={toNumberOptions([2, 4, 6])}
        value={chosen.games}
        onChange={(games) => onChange({ games, knockoutGames: games })}
      />
    </div>
  );
}

/** What cannot change once round 1 is paired. */
export function FormatFields({ chosen, onChange }: FieldsProps): JSX.Element {
  const t = messages().settings;
  const { system, points } = chosen;
  const isBracketSystem = system === "groups" || system === "knockout";
  const hasKnockout = isBracketSystem || chosen.qualifiers > 0;
  // A bye that equals a win follows it.
  const setPoints = (kind: keyof Chosen["points"], value: number) => {
    const follows = kind === "win" && (points.bye === points.win || points.bye > value);
    onChange({ points: { ...points, ...(follows && { bye: value }), [kind]: value } });
  };
  return (
    <>
      <Select
        label={t.system}
        options={toOptions(messages().system)}
        value={system}
        onChange={(system) =>
          onChange({
            system,
            tieBreaks: DEFAULT_TIE_BREAKS[system],
            ...((system === "groups" || system === "knockout") && { qualifiers: 0, teamBoards: 0 }),
          })
        }
      />
      <div class="field-pair">
        {system !== "knockout" && (
          <Select
            label={t.games}
            options={listOptionsUpTo(12)}
            value={chosen.games}
            onChange={(games) => onChange({ games })}
          />
        )}
        {!isBracketSystem && !chosen.qualifiers && (
          <Select
            label={t.teamBoards}
            options={[[0, t.individuals], ...listOptionsUpTo(10)]}
            value={chosen.teamBoards}
            onChange={(teamBoards) => onChange({ teamBoards })}
          />
        )}
        {!isBracketSystem && !chosen.teamBoards && (
          <Select
            label={t.qualifiers}
            options={[
              [0, t.none],
              ...[2, 4, 8, 16, 32].map((count): [number, string] => [count, t.top({ count })]),
            ]}
            value={chosen.qualifiers}
            onChange={(qualifiers) => onChange({ qualifiers })}
          />
        )}
        {hasKnockout && (
          <Select
            label={t.knockoutGames}
            options={listOptionsUpTo(12)}
            value={chosen.knockoutGames}
            onChange={(knockoutGames) => onChange({ knockoutGames })}
          />
        )}
        {system === "groups" && (
          <>
            <Select
              label={t.groups}
              options={[[0, t.toSuit], ...listOptionsUpTo(64)]}
              value={chosen.groups}
              onChange={(groups) => onChange({ groups })}
            />
            <Select
              label={t.advance}
              options={listOptionsUpTo(8)}
              value={chosen.advance}
              onChange={(advance) => onChange({ advance })}
            />
          </>
        )}
      </div>
      {hasKnockout && (
        <Select
          label={t.tie}
          options={toOptions(t.ties)}
          value={chosen.tie}
          onChange={(tie) => onChange({ tie })}
        />
      )}
      {system !== "knockout" && (
        <>
          <Choice
            label={t.scoring}
            options={t.scorings}
            value={chosen.scoring}
            onChange={(scoring) => onChange({ scoring })}
          />
          <div class="field-row">
            {toOptions(t.points)
              .filter(([kind]) => kind !== "bye" || system === "swiss")
              .map(([kind, label]) => (
                <Select
                  key={kind}
                  label={label}
                  options={toNumberOptions([0, 0.5, 1, 1.5, 2, 3, 4, 5])}
                  value={points[kind]}
                  onChange={(value) => setPoints(kind, value)}
                />
              ))}
          </div>
        </>
      )}
      {system !== "groups" && <DivisionsField chosen={chosen} onChange={onChange} />}
      {chosen.rules === "american" && (
        <Toggle
          label={t.ballots}
          checked={chosen.ballots}
          onChange={(ballots) => onChange({ ballots })}
        />
      )}
    </>
  );
}

function TieBreakFields({ chosen: { tieBreaks }, onChange }: FieldsProps): JSX.Element {
  const t = messages();
  const kinds = Object.keys(t.tieBreak) as TieBreak[];
  const choose = (index: number, kind: TieBreak | undefined) => {
    const list = tieBreaks.map((each) => (each === kind ? tieBreaks[index] : each));
    list[index] = kind;
    onChange({ tieBreaks: list.filter((each) => each !== undefined) });
  };
  return (
    <div class="field-pair">
      {[...tieBreaks, undefined].slice(0, kinds.length).map((kind, index) => (
        <Select<TieBreak | undefined>
          key={index}
          label={t.settings.tieBreak({ number: index + 1 })}
          options={[
            [undefined, t.settings.none],
            ...kinds.map((each): [TieBreak, string] => [each, t.tieBreak[each].name]),
          ]}
          value={kind}
          onChange={(next) => choose(index, next)}
        />
      ))}
    </div>
  );
}

export function RulesChoice({ chosen, onChange }: FieldsProps): JSX.Element {
  return (
    <Choice
      label={messages().settings.rules}
      options={terms().rulesShort}
      value={chosen.rules}
      onChange={(rules) => onChange({ rules, ballots: chosen.ballots && rules === "american" })}
    />
  );
}

export function VenueChoice({ chosen, onChange }: FieldsProps): JSX.Element {
  const t = messages().settings;
  return (
    <Choice
      label={t.venue}
      options={t.venues}
      value={chosen.venue}
      onChange={(venue) => onChange({ venue })}
    />
  );
}

export function RunningFields(props: FieldsProps): JSX.Element {
  const { chosen, onChange } = props;
  const t = messages().settings;
  return (
    <>
      {chosen.system === "swiss" && (
        <Select<number | null>
          label={t.rounds}
          options={[[null, t.toSuit], ...listOptionsUpTo(Math.max(20, chosen.rounds ?? 0))]}
          value={chosen.rounds}
          onChange={(rounds) => onChange({ rounds })}
        />
      )}
      {chosen.system !== "knockout" && <TieBreakFields {...props} />}
      <div class="field-pair">
        <Select
          label={t.clock}
          options={CLOCKS.map((clock) => [clock, describeClock(clock)])}
          value={chosen.clock}
          onChange={(clock) => onChange({ clock })}
        />
        <Select
          label={t.wait}
          options={[1, 2, 3, 5, 10, 15, 30, 60].map((count) => [
            count * 60,
            messages().minutes({ count }),
          ])}
          value={chosen.wait}
          onChange={(wait) => onChange({ wait })}
        />
      </div>
      {chosen.teamBoards > 0 ? (
        <Select
          label={t.lineUp}
          options={toOptions(t.lineUps)}
          value={chosen.lineUp}
          onChange={(lineUp) => onChange({ lineUp })}
        />
      ) : (
        <Select
          label={t.teams}
          options={[
            [0, t.none],
            ...[1, 2, 3, 4, 5, 6, 8, 10].map((count): [number, string] => [
              count,
              t.best({ count }),
            ]),
            [1000, t.everyone],
          ]}
          value={chosen.teams}
          onChange={(teams) => onChange({ teams })}
        />
      )}
      <div>
        <Toggle label={t.apart} checked={chosen.apart} onChange={(apart) => onChange({ apart })} />
        <Toggle
          label={t.agreedDraws}
          checked={chosen.agreedDraws}
          onChange={(agreedDraws) => onChange({ agreedDraws })}
        />
        {(chosen.system === "groups" || chosen.system === "knockout" || chosen.qualifiers > 0) && (
          <Toggle
            label={t.thirdPlace}
            checked={chosen.thirdPlace}
            onChange={(thirdPlace) => onChange({ thirdPlace })}
          />
        )}
        <Toggle
          label={t.listed}
          checked={chosen.listed}
          onChange={(listed) => onChange({ listed })}
        />
        {chosen.listed && <p class="notice">{t.listedWarning}</p>}
      </div>
    </>
  );
}
