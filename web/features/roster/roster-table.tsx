// The sheet as a table: a checkbox for each row, a choice of meaning for each column, and beside
// each row the name that will be entered.
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import messages from "#locales/roster";
import type { Meaning } from "./columns";
import type { Person, Row, Sheet } from "./sheet";

interface RosterTableProps {
  sheet: Sheet;
  /** One for each row of `sheet`. */
  people: (Person | undefined)[];
  meanings: readonly Meaning[];
  onMeaning: (columnIndex: number, meaning: Meaning) => void;
  onInclude: (row: Row, included: boolean) => void;
}

export function describeRow({ cells }: Row): string {
  return cells.filter(Boolean).join(" ");
}

export function RosterTable(props: RosterTableProps): JSX.Element {
  const { sheet, people } = props;
  const t = messages();
  const id = useId();
  const columns = [...sheet.columns.entries()].filter(([index]) =>
    sheet.rows.some(({ cells }) => cells[index]),
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="roster-table" tabIndex={0} aria-label={t.table} data-repeats>
      <table>
        <thead>
          <tr>
            <th scope="col">{t.entered}</th>
            {columns.map(([index, { heading, meaning }]) => (
              <th key={index} scope="col">
                <fieldset>
                  <legend>{heading || t.column({ number: index + 1 })}</legend>
                  {props.meanings.map((each) => (
                    <label key={each}>
                      <input
                        type="radio"
                        name={`${id}-${index}`}
                        checked={each === meaning}
                        onChange={() => props.onMeaning(index, each)}
                      />
                      {t.meaning[each]}
                    </label>
                  ))}
                </fieldset>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sheet.rows.map((row, rowIndex) => {
            const person = people[rowIndex];
            return (
              <tr key={row.key} class={person ? undefined : "excluded"}>
                <th scope="row">
                  <label>
                    <input
                      type="checkbox"
                      checked={row.included}
                      aria-label={t.include({ row: describeRow(row) })}
                      onChange={(event) => props.onInclude(row, event.currentTarget.checked)}
                    />
                    {person ? (
                      <span>
                        <bdi data-roster-name={person.name}>{person.name}</bdi>{" "}
                        <bdi class="muted">{`${person.team} ${person.division}`.trim()}</bdi>
                      </span>
                    ) : (
                      <span>{row.included ? t.noName : t.excluded}</span>
                    )}
                  </label>
                </th>
                {columns.map(([index, { meaning }]) => (
                  <td key={index} class={meaning === "unused" ? "muted" : undefined}>
                    <bdi>{row.cells[index]}</bdi>
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
