// Reads and writes .xlsx files. Load this module with import(), since its libraries are large.
import { unzipSync, zipSync } from "fflate";
import Papa from "papaparse";
import readWorkbookSheets from "read-excel-file/universal";
import writeWorkbookSheets from "write-excel-file/universal-single-thread";

const MAX_UNPACKED_BYTES = 40_000_000;
const MAX_COLUMN_WIDTH = 40;

export interface Worksheet {
  name: string;
  /** Tab-separated, as if the cells were pasted. */
  text: string;
}

/**
 * Repacks the XML parts without compression. This enforces MAX_UNPACKED_BYTES, and keeps the reader
 * from inflating in a blob: worker, which the Content-Security-Policy forbids.
 */
function unpackWorkbook(bytes: Uint8Array): Uint8Array {
  let total = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      total += originalSize;
      if (total > MAX_UNPACKED_BYTES) throw new RangeError("workbook exceeds MAX_UNPACKED_BYTES");
      return true;
    },
  });
  return zipSync(parts, { level: 0 });
}

/** Returns the non-empty sheets. Throws RangeError if the file is too large. */
export async function readWorkbook(bytes: ArrayBuffer): Promise<Worksheet[]> {
  const unpacked = unpackWorkbook(new Uint8Array(bytes));
  const sheets = await readWorkbookSheets(unpacked.buffer as ArrayBuffer);
  const formatCell = (cell: unknown) =>
    cell instanceof Date ? cell.toISOString().slice(0, 10) : `${cell ?? ""}`;
  return sheets
    .map(({ sheet, data }) => ({
      name: sheet,
      text: Papa.unparse(
        data.map((row) => row.map(formatCell)),
        { delimiter: "\t", newline: "\n" },
      ),
    }))
    .filter(({ text }) => text.trim());
}

/** The first row is the header. A string is stored as text, never as a formula or a date. */
export function writeWorkbook(rows: (string | number)[][]): Promise<Blob> {
  const data = rows.map((row, index) =>
    row.map((value) => ({
      value,
      ...(typeof value === "string" && value && { format: "@" }),
      ...(index === 0 && { fontWeight: "bold" as const }),
    })),
  );
  const columns = (rows[0] ?? []).map((_, index) => ({
    width: Math.min(MAX_COLUMN_WIDTH, 3 + Math.max(...rows.map((row) => `${row[index]}`.length))),
  }));
  return writeWorkbookSheets(data, { columns, stickyRowsCount: 1 }).toBlob();
}
