// A list of people as a table. Every non-blank row is kept: this module only proposes which rows
// are people and what each column means, and the user sees and can change both.
import { TOURNAMENT_MAX_PLAYERS } from "#api/limits";
import { isMajority, parseCells } from "./cells";
import {
  getHeadingKind,
  getNamePartOrder,
  type Meaning,
  proposeFromCells,
  proposeFromHeader,
} from "./columns";

export const MAX_PEOPLE = TOURNAMENT_MAX_PLAYERS;
export const MAX_CHARACTERS = 500_000;
const MAX_HEADER_INDEX = 20;

export interface Row {
  /** Stays the same while other rows are edited. */
  key: string;
  cells: string[];
  included: boolean;
}

export interface Sheet {
  columns: { heading: string; meaning: Meaning }[];
  rows: Row[];
}

export interface Person {
  name: string;
  team: string;
  division: string;
}

const NUMBER = /^(no\.? ?|#|\()?\d[\d\s.,]*[):]?$/i;
const LIST_MARKER = /^(?:\(?\d{1,4}(?:\s*[.):]|\s+-\s|\s)|[-*•·–]\s)\s*(?:\d{3,13}\s+)?(?=[^\d\s])/;
const CLASS_SUFFIX =
  /^(.*\S)\s+\(?((?:[ปมอ]\.? ?|[PMG]\.?)\d{1,2}(?:\/\d{1,2})?|\d{1,2}\/\d{1,2})\)?$/;
const TITLE = /:$|^#+ |รายชื่อ|\b(class list|list of|roster|tournament)\b|การแข่งขัน/i;
const FOOTER = /^(total\b|signed\b|รวม(ทั้ง\S*)?( |$)|ลงชื่อ|ครู(ที่ปรึกษา|ประจำชั้น))|\d+ คน$/i;

const countFilled = (row: string[]) => row.filter(Boolean).length;
const getFirstCell = (row: string[]) => row.find(Boolean) ?? "";
const isSameRow = (first: string[], second: string[]) => first.join("") === second.join("");

function isNumbered(row: string[]): boolean {
  return NUMBER.test(getFirstCell(row)) || LIST_MARKER.test(getFirstCell(row));
}

/**
 * Returns the index of the row with the most headings, or -1. One heading word is not enough below
 * the first row of data, where it may be a surname or a remark.
 */
function findHeader(rows: string[][], isWide: boolean): number {
  const top = rows.slice(0, MAX_HEADER_INDEX);
  const firstDataIndex = top.findIndex((row) => isNumbered(row) || countFilled(row) > 1);
  const scores = top.map((row, index) => {
    const isValue = (cell: string, column: number) =>
      top.some((other) => other[column] === cell && !isSameRow(other, row));
    const kinds = row.flatMap((cell, column) =>
      isValue(cell, column) ? [] : (getHeadingKind(cell) ?? []),
    );
    if (isNumbered(row) || (isWide && countFilled(row) < 2)) return 0;
    const namesColumn = kinds[0] === "name" || kinds[0] === "nickname";
    const isFirst = firstDataIndex < 0 || index <= firstDataIndex;
    return kinds.length > 1 || (namesColumn && isFirst) ? kinds.length : 0;
  });
  const best = Math.max(0, ...scores);
  return best ? scores.indexOf(best) : -1;
}

/** Moves blocks that repeat the header side by side to below one another. */
function stackBlocks(rows: string[][], headerIndex: number): string[][] {
  const header = rows[headerIndex] ?? [];
  const headings = header.filter(Boolean);
  const starts = header.flatMap((cell, index) => (cell && cell === headings[0] ? [index] : []));
  const slice = (row: string[], block: number) => row.slice(starts[block], starts[block + 1]);
  if (starts.length < 2 || !starts.every((_, at) => isSameRow(slice(header, at), slice(header, 0))))
    return rows;
  const body = rows.slice(headerIndex + 1);
  const blocks = starts.flatMap((_, block) => body.map((row) => slice(row, block)));
  return [...rows.slice(0, headerIndex), slice(header, 0), ...blocks.filter(countFilled)];
}

function proposeRows(rows: string[][], headerIndex: number, isWide: boolean): boolean[] {
  const header = rows[headerIndex];
  const hasNumbers = isMajority(rows.slice(headerIndex + 1), isNumbered);
  let hasStarted = false;
  let isInFooter = false;
  return rows.map((row, index) => {
    if (index <= headerIndex || (header && isSameRow(row, header))) return false;
    const isSubheader =
      header && index === headerIndex + 1 && row.filter(Boolean).every(getHeadingKind);
    if (isSubheader) return false;
    if (hasNumbers && isNumbered(row)) {
      isInFooter = false;
    } else {
      const isFooter = row.some((cell) => FOOTER.test(cell));
      const isNarrow = countFilled(row) < 2;
      const isTitle = !header && !hasStarted && isWide && isNarrow;
      isInFooter ||= isFooter && hasNumbers;
      if (isInFooter || isFooter || isTitle || (hasNumbers && !isWide)) return false;
      if (TITLE.test(getFirstCell(row)) && (isNarrow || !hasStarted)) return false;
    }
    hasStarted = true;
    return true;
  });
}

export function readSheet(text: string): Sheet {
  const parsed = parseCells(text);
  const isWide = isMajority(parsed, (row) => countFilled(row) > 1);
  const headerIndex = findHeader(parsed, isWide);
  const stacked = stackBlocks(parsed, headerIndex);
  const included = proposeRows(stacked, headerIndex, isWide);
  const hasNumbers = isMajority(stacked.slice(headerIndex + 1), isNumbered);
  const occurrences = new Map<string, number>();
  const rows = stacked.map((row, index): Row => {
    const [first = "", ...rest] = row;
    // In an unnumbered list, "50 Cent" is a name.
    const keepsNumber = !hasNumbers && /^\d+ [^-]/.test(first);
    const cells = [keepsNumber ? first : first.replace(LIST_MARKER, ""), ...rest];
    const split = isWide ? undefined : CLASS_SUFFIX.exec(cells.filter(Boolean).join(" "));
    const content = row.join("\t");
    occurrences.set(content, (occurrences.get(content) ?? 0) + 1);
    return {
      key: `${occurrences.get(content)} ${content}`,
      cells: split?.slice(1) ?? cells,
      included: included[index] ?? true,
    };
  });
  const people = rows.filter((row) => row.included);
  const width = rows.reduce((max, { cells }) => Math.max(max, cells.length), 0);
  const columns = Array.from({ length: width }, (_, index) =>
    people.map(({ cells }) => cells[index] ?? ""),
  );
  const header = isWide ? stacked[headerIndex] : undefined;
  const meanings = header ? proposeFromHeader(header, columns) : proposeFromCells(columns);
  return {
    columns: meanings.map((meaning, index) => ({ heading: header?.[index] ?? "", meaning })),
    rows,
  };
}

function foldText(text: string): string {
  return text.toLowerCase().replace(/[\s.]/g, "");
}

/**
 * Returns the person in each row, or undefined where the row is excluded or has no name. A team or
 * division takes the first of its spellings, starting with those in `known`.
 */
export function getPeople(
  sheet: Sheet,
  known: readonly Partial<Person>[] = [],
): (Person | undefined)[] {
  const labels = known.flatMap(({ team = "", division = "" }) => [team, division]);
  const spellings = new Map(labels.map((label) => [foldText(label), label]));
  const unifySpelling = (label: string) => {
    if (!spellings.has(foldText(label))) spellings.set(foldText(label), label);
    return spellings.get(foldText(label)) ?? label;
  };
  const columns = sheet.columns
    .map(({ heading, meaning }, index) => ({ index, meaning, order: getNamePartOrder(heading) }))
    .sort((a, b) => a.order - b.order);
  return sheet.rows.map(({ cells, included }) => {
    const join = (meaning: Meaning) =>
      columns
        .flatMap((column) => (column.meaning === meaning && cells[column.index]) || [])
        .join(" ");
    if (!included || !join("name")) return undefined;
    const division = unifySpelling(join("division"));
    return { name: join("name"), team: unifySpelling(join("team")), division };
  });
}

/** Returns the names in `people` that occur more than once in one team, counting `known`. */
export function findNamesakes(people: Person[], known: readonly Partial<Person>[] = []): string[] {
  const getKey = ({ name = "", team = "" }: Partial<Person>) => foldText(`${name}|${team}`);
  const seen = new Set(known.map(getKey));
  const repeated = people.filter((person) => seen.has(getKey(person)) || !seen.add(getKey(person)));
  return [...new Set(repeated.map(({ name }) => name))];
}
