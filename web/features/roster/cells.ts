// Splits pasted or saved text into rows of cells.
import Papa from "papaparse";

const MAX_COLUMNS = 60;
const DITTO = "〃";
const TEAM_HINT = /\d|school|club|team|โรงเรียน|ร\.ร\.|ชมรม|วิทยา|^สี/i;

export function isMajority<T>(items: readonly T[], predicate: (item: T) => unknown): boolean {
  return items.filter(predicate).length * 2 > items.length;
}

export function looksLikeTeam(cell: string): boolean {
  return TEAM_HINT.test(cell);
}

function normalizeCell(cell: string): string {
  return cell
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g, "")
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/^'(?=[\d=+@-])/, "") // a spreadsheet's marker for text, as in '6/1
    .replace(/^(["“”″]|'')$/, DITTO)
    .replace(/[๐-๙]/g, (digit) => String(digit.charCodeAt(0) - 0x0e50));
}

function isBlank(row: string[]): boolean {
  return /^[-=_:\s]*$|^```|^\d+[.)]$/.test(row.join(""));
}

/** A quotation mark alone in a cell is a ditto mark, which CSV would read as opening a field. */
function protectDittoMarks(line: string): string {
  const replaced = line.replace(/([\t,;] *)"(?= *([\t,;]|$))/g, `$1${DITTO}`);
  return replaced.includes('"') ? line : replaced;
}

/** Splits by the first delimiter that most lines contain. */
function parseDelimited(text: string): string[][] {
  const spaced = text.replace(/^ +/gm, "").replace(/ {2,}| [-–] /g, "\t");
  const candidates = [...["\t", ";", ",", "|"].map((each) => [text, each]), [spaced, "\t"]];
  const parse = (input = "", delimiter = "\t", quoteChar = '"') =>
    Papa.parse<string[]>(input, { delimiter, quoteChar, skipEmptyLines: "greedy" });
  const [input = text, delimiter] =
    candidates.find(([input, delimiter]) =>
      isMajority(
        parse(input, delimiter).data.filter((row) => !isBlank(row)),
        (row) => row.length > 1,
      ),
    ) ?? [];
  const parsed = parse(input, delimiter);
  // A quotation mark that opens a nickname, not a field, would absorb the following lines.
  return parsed.errors.length ? parse(input, delimiter, "\0").data : parsed.data;
}

/** Splits a whole list on one line: "Ann, Bob, Cy" or "1. Ann 2. Bob". */
function splitSingleLine(row: string[]): string[][] {
  const isOnePerson =
    row.length < 6 && row.some(looksLikeTeam) && row.some((cell) => cell && !looksLikeTeam(cell));
  const names = row.flatMap((cell) => cell.split(/ (?=\d+[.)] ?\D)/));
  return isOnePerson ? [row] : names.filter(Boolean).map((name) => [name]);
}

/** Returns the non-blank rows, with each ditto mark replaced by the cell above it. */
export function parseCells(text: string): string[][] {
  const lines = text
    .replace(/^\ufeff?(sep=.\s*)?/i, "")
    .split(/\r\n?|\n/)
    .map(protectDittoMarks);
  const rows = parseDelimited(lines.join("\n"))
    .map((row) => row.map(normalizeCell))
    .filter((row) => !isBlank(row));
  if (rows.length === 1 && rows[0]) return splitSingleLine(rows[0]);
  let previous: string[] = [];
  return rows.map((row) => {
    const above = previous;
    previous = row
      .slice(0, MAX_COLUMNS)
      .map((cell, index) => (cell === DITTO ? (above[index] ?? "") : cell));
    return previous;
  });
}
