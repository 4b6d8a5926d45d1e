// Opens a roster file as text: an .xlsx workbook, or delimited text in a stated encoding.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import messages from "#locales/roster";
import { Button } from "../../ui/controls/button";
import { MAX_CHARACTERS, MAX_PEOPLE } from "./sheet";
import type { Worksheet } from "./workbook";

const MAX_WORKBOOK_BYTES = 20_000_000;

type FileError = "unsupported" | "unreadable" | "tooLarge";

/** A byte order mark overrides `encoding`. */
function readText(file: File, encoding: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, encoding);
  });
}

export function RosterFile({ onText }: { onText: (text: string) => void }): JSX.Element {
  const t = messages();
  const picker = useRef<HTMLInputElement>(null);
  const [error, setError] = useState<FileError>();
  const [worksheets, setWorksheets] = useState<Worksheet[]>([]);
  // Excel saves a plain CSV in the computer's code page, and nothing in the file names it.
  const [undecoded, setUndecoded] = useState<File>();

  const readFile = async (file: File) => {
    if (/\.(xls|ods|numbers|docx?|pdf)$/i.test(file.name)) return setError("unsupported");
    const isWorkbook = /\.xls[xm]$/i.test(file.name);
    if (file.size > (isWorkbook ? MAX_WORKBOOK_BYTES : 3 * MAX_CHARACTERS))
      return setError("tooLarge");
    if (isWorkbook) {
      const { readWorkbook } = await import("./workbook");
      const sheets = await readWorkbook(await file.arrayBuffer());
      setWorksheets(sheets);
      return sheets[0] ? onText(sheets[0].text) : setError("unreadable");
    }
    const text = await readText(file, "utf-8");
    const isDamaged = text.includes("\ufffd") || text.includes("\0");
    setUndecoded(isDamaged ? file : undefined);
    onText(isDamaged ? "" : text);
  };
  const openFile = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    setError(undefined);
    setWorksheets([]);
    setUndecoded(undefined);
    readFile(file)
      .catch((cause) => setError(cause instanceof RangeError ? "tooLarge" : "unreadable"))
      .finally(() => Object.assign(input, { value: "" }));
  };
  const selectWorksheet = (index: number) =>
    onText(worksheets[index]?.text ?? worksheets.map(({ text }) => text).join("\n"));

  return (
    <>
      <div class="row">
        <Button kind="quiet" icon="upload" onClick={() => picker.current?.click()}>
          {t.open}
        </Button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={(event) => openFile(event.currentTarget)}
        />
      </div>
      {error && (
        <p class="notice bad" role="alert">
          {error === "tooLarge" ? t.tooLarge({ count: MAX_PEOPLE }) : t[error]}
        </p>
      )}
      {worksheets.length > 1 && (
        <label class="labelled notice">
          {t.worksheet({ count: worksheets.length })}
          <select
            class="field"
            onChange={(event) => selectWorksheet(event.currentTarget.selectedIndex)}
          >
            {worksheets.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
            <option>{t.allWorksheets}</option>
          </select>
        </label>
      )}
      {undecoded && (
        <label class="labelled notice">
          {t.encoding}
          <select
            class="field"
            onChange={({ currentTarget: { value } }) =>
              value ? readText(undecoded, value).then(onText) : onText("")
            }
          >
            <option value="">…</option>
            {Object.entries(t.encodings).map(([encoding, label]) => (
              <option key={encoding} value={encoding}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}
