// The field where a list of people is pasted or opened, with its table.
import "./roster.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import messages from "#locales/roster";
import type { Meaning } from "./columns";
import { RosterFile } from "./roster-file";
import { describeRow, RosterTable } from "./roster-table";
import {
  findNamesakes,
  getPeople,
  MAX_CHARACTERS,
  MAX_PEOPLE,
  type Person,
  readSheet,
  type Sheet,
} from "./sheet";

const MAX_LISTED_ROWS = 8;
const MAX_TABLE_ROWS = 2 * MAX_PEOPLE;
/** An edit that changes more characters than this replaces the list. */
const MAX_EDIT_LENGTH = 20;

/** What the user typed and chose. It is plain data, so that a page can store it. */
export interface RosterInput {
  text: string;
  /** By column index. */
  meanings: Record<number, Meaning>;
  /** By row key. */
  included: Record<string, boolean>;
}

export const EMPTY_ROSTER: RosterInput = { text: "", meanings: {}, included: {} };

export interface RosterOptions {
  label: string;
  /** The meanings that a column may have. */
  meanings: readonly Meaning[];
  /** Those who are already entered. */
  known?: readonly Partial<Person>[] | undefined;
}

export interface Roster {
  people: Person[];
  /** Whether the text is too long or holds no name. */
  isInvalid: boolean;
  field: JSX.Element;
}

function applyChoices(sheet: Sheet, input: RosterInput, offered: readonly Meaning[]): Sheet {
  return {
    columns: sheet.columns.map(({ heading, meaning }, index) => ({
      heading,
      meaning: input.meanings[index] ?? (offered.includes(meaning) ? meaning : "unused"),
    })),
    rows: sheet.rows.map((row) => ({ ...row, included: input.included[row.key] ?? row.included })),
  };
}

export function useRoster(
  input: RosterInput,
  setInput: (input: RosterInput) => void,
  { label, meanings, known }: RosterOptions,
): Roster {
  const t = messages();
  const { text } = input;
  const proposal = useMemo(() => readSheet(text.length > MAX_CHARACTERS ? "" : text), [text]);
  const sheet = applyChoices(proposal, input, meanings);
  const rowPeople = getPeople(sheet, known);
  const people = rowPeople.filter((person) => person !== undefined);
  const omitted = sheet.rows.filter((_, index) => !rowPeople[index]);
  const namesakes = findNamesakes(people, known);
  const isTooLarge =
    text.length > MAX_CHARACTERS ||
    people.length > MAX_PEOPLE ||
    sheet.rows.length > MAX_TABLE_ROWS;
  const isInvalid = isTooLarge || (text.trim() !== "" && people.length === 0);

  const editText = (next: string) => {
    const isReplaced = Math.abs(next.length - text.length) > MAX_EDIT_LENGTH;
    setInput({ ...input, text: next, meanings: isReplaced ? {} : input.meanings });
  };
  const field = (
    <div class="roster">
      <label class="labelled">
        <span class="muted">{label}</span>
        <textarea
          class="field"
          rows={4}
          value={text}
          placeholder={t.example}
          spellcheck={false}
          onInput={(event) => editText(event.currentTarget.value)}
        />
      </label>
      <RosterFile onText={(opened) => setInput({ ...EMPTY_ROSTER, text: opened })} />
      {isInvalid && (
        <p class="notice bad" role="alert">
          {isTooLarge ? t.tooLarge({ count: MAX_PEOPLE }) : t.nameless}
        </p>
      )}
      <strong role="status">
        {people.length > 0 && !isInvalid && t.read({ count: people.length })}
      </strong>
      {sheet.rows.length > 0 && !isTooLarge && (
        <RosterTable
          sheet={sheet}
          people={rowPeople}
          meanings={meanings}
          onMeaning={(index, meaning) =>
            setInput({ ...input, meanings: { ...input.meanings, [index]: meaning } })
          }
          onInclude={({ key }, included) =>
            setInput({ ...input, included: { ...input.included, [key]: included } })
          }
        />
      )}
      {omitted.length > 0 && !isInvalid && (
        <p class="muted roster-omitted">
          {t.omitted({
            count: omitted.length,
            rows: omitted
              .slice(0, MAX_LISTED_ROWS)
              .map((row) => `“${describeRow(row).slice(0, 60)}”`)
              .join(", "),
          })}
        </p>
      )}
      {namesakes.length > 0 && !isInvalid && (
        <p class="notice">
          {t.namesakes({ names: namesakes.slice(0, MAX_LISTED_ROWS).join(", ") })}
        </p>
      )}
    </div>
  );
  return { people, isInvalid, field };
}
