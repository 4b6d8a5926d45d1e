import "../../ui/styles/forms.css";
import "./worksheet.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import puzzleMessages from "#locales/puzzle";
import themeMessages from "#locales/themes";
import messages from "#locales/worksheet";
import { readLinkedProblem } from "../../features/classes/linked-problem";
import { pageLink } from "../../platform/links";
import { type Bank, loadPractice, openBank } from "../../platform/puzzles/bank";
import { type Puzzle, THEMES } from "../../platform/puzzles/types";
import { replaceUrl } from "../../platform/storage/history";
import { settings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { RulesSwitch } from "../../ui/controls/rules-switch";
import { mountPage } from "../../ui/shell/mount";
import { AssignmentWorksheet } from "./assignment-worksheet";
import { createPuzzleSheet } from "./exercises";
import { WorksheetLayout } from "./print-options";
import { ProblemWorksheet } from "./problem-worksheet";
import {
  PAGE_COUNTS,
  PUZZLES_PER_PAGE,
  pickPuzzles,
  readSelection,
  type Selection,
} from "./selection";

interface Loaded {
  selection: Selection;
  bank: Bank;
  /** Easiest first. */
  puzzles: Puzzle[];
}

async function loadSelection(selection: Selection): Promise<Loaded> {
  const bank = await openBank(selection.rules);
  const picks = pickPuzzles(bank.practice, selection);
  const files = [...new Set(picks.map(({ file }) => file))];
  const contents = await Promise.all(files.map((file) => loadPractice(bank, file)));
  const puzzles = picks.flatMap(({ file, index }) => contents[files.indexOf(file)]?.[index] ?? []);
  return { selection, bank, puzzles: puzzles.sort((first, next) => first.rating - next.rating) };
}

interface FieldsProps {
  selection: Selection;
  bank: Bank | undefined;
  onChange: (change: Partial<Selection>) => void;
}

function Fields({ selection, bank, onChange }: FieldsProps): JSX.Element {
  const t = messages();
  const themes = THEMES.filter((each) => each === selection.theme || bank?.themes.includes(each));
  return (
    <>
      <div class="field-pair">
        <label class="labelled">
          <span class="muted">{t.theme}</span>
          <select
            class="field"
            value={selection.theme}
            onChange={(event) =>
              onChange({ theme: event.currentTarget.value as Selection["theme"] })
            }
          >
            <option value="all">{t.allThemes}</option>
            {themes.map((each) => (
              <option key={each} value={each}>
                {themeMessages().theme[each].name}
              </option>
            ))}
          </select>
        </label>
        <label class="labelled">
          <span class="muted">{t.pages}</span>
          <select
            class="field"
            value={selection.pages}
            onChange={(event) => onChange({ pages: Number(event.currentTarget.value) })}
          >
            {PAGE_COUNTS.map((count) => (
              <option key={count}>{count}</option>
            ))}
          </select>
        </label>
      </div>
      <Choice
        label={t.level}
        options={{ ...puzzleMessages().tier, all: t.mixed }}
        value={selection.tier}
        onChange={(tier) => onChange({ tier })}
      />
    </>
  );
}

function PuzzleWorksheet(): JSX.Element {
  const t = messages();
  const [selection, setSelection] = useState(() =>
    readSelection(location.search, settings().rules),
  );
  const [loaded, setLoaded] = useState<Loaded>();
  const [failed, setFailed] = useState<Selection>();
  useEffect(() => {
    replaceUrl(pageLink("/worksheet", { ...selection }));
    let isCurrent = true;
    loadSelection(selection).then(
      (result) => isCurrent && setLoaded(result),
      () => isCurrent && setFailed(selection),
    );
    return () => {
      isCurrent = false;
    };
  }, [selection]);

  const change = (part: Partial<Selection>) => setSelection({ ...selection, set: 1, ...part });
  const count = loaded?.selection === selection ? loaded.puzzles.length : undefined;
  const isShort = count !== undefined && count < selection.pages * PUZZLES_PER_PAGE;
  const heading = (
    <>
      <div>
        <h1>{t.heading}</h1>
        <p>{t.description}</p>
      </div>
      <div class="row">
        <RulesSwitch rules={selection.rules} onChange={(rules) => change({ rules })} />
      </div>
      <Fields selection={selection} bank={loaded?.bank} onChange={change} />
    </>
  );
  const sheets = loaded ? [createPuzzleSheet(loaded.selection, loaded.puzzles)] : [];
  return (
    <WorksheetLayout sheets={sheets} heading={heading}>
      {isShort && <p class="notice">{count ? t.few({ count }) : t.none}</p>}
      {failed === selection && (
        <div class="notice bad row" role="alert">
          {puzzleMessages().problem["not-downloaded"]}
          <Button onClick={() => setSelection({ ...selection })}>
            {puzzleMessages().tryAgain}
          </Button>
        </div>
      )}
      <div class="row even">
        <Button
          icon="again"
          repeats
          disabled={isShort}
          onClick={() => change({ set: selection.set + 1 })}
        >
          {t.others}
        </Button>
        <Button kind="primary" disabled={!count} onClick={() => print()}>
          {t.print}
        </Button>
      </div>
    </WorksheetLayout>
  );
}

function WorksheetPage(): JSX.Element {
  const query = new URLSearchParams(location.search);
  const [classId, id] = [query.get("class"), query.get("assignment")];
  const problem = readLinkedProblem();
  if (problem) return <ProblemWorksheet problem={problem} />;
  return classId && id ? <AssignmentWorksheet classId={classId} id={id} /> : <PuzzleWorksheet />;
}

mountPage(WorksheetPage, () => messages().title);
