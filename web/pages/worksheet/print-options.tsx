// The choices that every worksheet has, and the sheets that follow from them.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/worksheet";
import { ReachNotice } from "../../features/rooms/host";
import { useHost } from "../../platform/network/host";
import { Toggle } from "../../ui/controls/choice";
import { AnswerSheet, ExerciseSheets, type Worksheet } from "./sheets";

interface WorksheetLayoutProps {
  sheets: readonly Worksheet[];
  /** Above and below the print options. Neither is printed. */
  heading: ComponentChildren;
  children: ComponentChildren;
}

export function WorksheetLayout({ sheets, heading, children }: WorksheetLayoutProps): JSX.Element {
  const t = messages();
  const host = useHost();
  const [withCodes, setWithCodes] = useState(true);
  const [withAnswers, setWithAnswers] = useState(true);
  const [savesInk, setSavesInk] = useState(true);
  const filled = sheets.filter(({ exercises }) => exercises.length > 0);
  return (
    <div class={savesInk ? "column stack worksheet saves-ink" : "column stack worksheet"}>
      <div class="stack worksheet-controls">
        {heading}
        <div>
          <Toggle label={t.withCodes} checked={withCodes} onChange={setWithCodes} />
          <Toggle label={t.withAnswers} checked={withAnswers} onChange={setWithAnswers} />
          <Toggle label={t.savesInk} checked={savesInk} onChange={setSavesInk} />
        </div>
        {withCodes && <ReachNotice host={host} />}
        {children}
      </div>
      {filled.map((sheet) => (
        <ExerciseSheets key={sheet.subtitle} sheet={sheet} host={withCodes ? host : null} />
      ))}
      {withAnswers && filled.map((sheet) => <AnswerSheet key={sheet.subtitle} sheet={sheet} />)}
    </div>
  );
}
