import { saveFile } from "../../ui/controls/save-file";

/** Downloads `rows`, the first of which is the header, as an .xlsx file. */
export async function saveWorkbook(fileName: string, rows: (string | number)[][]): Promise<void> {
  const { writeWorkbook } = await import("./workbook");
  const blob = await writeWorkbook(rows);
  saveFile(fileName, blob, blob.type);
}
