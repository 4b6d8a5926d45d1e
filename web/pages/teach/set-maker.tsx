// Builds the link of a practice set, which needs no class and no server.
import "../../ui/styles/forms.css";
import "../../features/progress/progress.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import puzzleMessages from "#locales/puzzle";
import messages from "#locales/set";
import themeMessages from "#locales/themes";
import {
  getSetQuery,
  MAX_PUZZLES,
  MAX_TITLE,
  type PracticeSet,
} from "../../features/classes/set-link";
import { lessonsFor, lessonTitle } from "../../features/lessons/chapters";
import { inOrderOf } from "../../features/puzzles/practice";
import type { Rules } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import { type KnownHost, sharedLink } from "../../platform/network/host";
import { type Bank, openBank } from "../../platform/puzzles/bank";
import { THEMES } from "../../platform/puzzles/types";
import { HistoryValue } from "../../platform/storage/history";
import { useLoaded } from "../../platform/use-loaded";
import { Button, IconButton } from "../../ui/controls/button";
import { CopyField } from "../../ui/controls/copy-field";
import { QrCode } from "../../ui/controls/qr";
import { RulesSwitch } from "../../ui/controls/rules-switch";

const BATCH_SIZE = 5;

interface PuzzleChoiceProps {
  bank: Bank;
  chosen: string[];
  onChange: (puzzles: string[]) => void;
}

function PuzzleChoice({ bank, chosen, onChange }: PuzzleChoiceProps): JSX.Element {
  const t = messages();
  const groups = THEMES.filter((theme) => bank.themes.includes(theme))
    .flatMap((theme) => bank.practice.filter((file) => file.theme === theme))
    .map(({ theme, tier, count }) => {
      const all = Array.from({ length: count }, (_, index) => `${theme}-${tier}-${index + 1}`);
      const label = `${themeMessages().theme[theme].name} · ${puzzleMessages().tier[tier]}`;
      return { label, all, selected: all.filter((name) => chosen.includes(name)) };
    })
    .filter(({ all }) => all.length >= BATCH_SIZE);
  const [index, setIndex] = useState(0);
  const available = groups[index]?.all.filter((name) => !chosen.includes(name)) ?? [];
  const addBatch = () =>
    onChange(
      [...chosen, ...inOrderOf(available, Math.random).slice(0, BATCH_SIZE)].slice(0, MAX_PUZZLES),
    );
  return (
    <>
      <div class="set-adder">
        <select
          class="field"
          aria-label={t.theme}
          value={index}
          onChange={(event) => setIndex(Number(event.currentTarget.value))}
        >
          {groups.map(({ label }, each) => (
            <option key={label} value={each}>
              {label}
            </option>
          ))}
        </select>
        <Button
          icon="plus"
          disabled={available.length === 0 || chosen.length >= MAX_PUZZLES}
          onClick={addBatch}
        >
          {t.add({ count: BATCH_SIZE })}
        </Button>
      </div>
      {groups
        .filter(({ selected }) => selected.length > 0)
        .map(({ label, selected }) => (
          <p key={label} class="row page-heading">
            {label} · {t.puzzleCount({ count: selected.length })}
            <IconButton
              icon="close"
              label={t.remove({ name: label })}
              onClick={() => onChange(chosen.filter((name) => !selected.includes(name)))}
            />
          </p>
        ))}
      {chosen.length >= MAX_PUZZLES && <p class="muted">{t.full({ count: MAX_PUZZLES })}</p>}
    </>
  );
}

export function SetMaker({ rules, host }: { rules: Rules; host: KnownHost }): JSX.Element {
  const t = messages();
  // The draft survives a reload, a preview and a change of rules.
  const storedDraft = new HistoryValue<PracticeSet>(`setDraft ${rules}`);
  const [set, setSet] = useState(
    storedDraft.get() ?? { rules, title: "", lessons: [], puzzles: [] },
  );
  useEffect(() => storedDraft.set(set), [set]);
  const { value: bank, retry } = useLoaded(() => openBank(rules), []);
  const ids = lessonsFor(rules).map(({ id }) => id);
  const toggleLesson = (id: string) =>
    setSet({ ...set, lessons: ids.filter((each) => set.lessons.includes(each) !== (each === id)) });
  const link = sharedLink(host, "/set", getSetQuery(set));
  return (
    <div class="column stack">
      <div class="row page-heading">
        <h1>{t.heading}</h1>
        <RulesSwitch />
      </div>
      <p>{t.description}</p>
      <label>
        <span class="muted">{t.name}</span>
        <input
          class="field"
          maxLength={MAX_TITLE}
          value={set.title}
          onInput={(event) => setSet({ ...set, title: event.currentTarget.value })}
        />
      </label>
      <details class="card set-lessons">
        <summary>{t.lessonsChosen({ count: set.lessons.length })}</summary>
        {ids.map((id) => (
          <label key={id}>
            <input
              type="checkbox"
              checked={set.lessons.includes(id)}
              onChange={() => toggleLesson(id)}
            />
            {lessonTitle(id)}
          </label>
        ))}
      </details>
      <section class="card steps">
        <h2>{t.puzzles}</h2>
        {bank && (
          <PuzzleChoice
            bank={bank}
            chosen={set.puzzles}
            onChange={(puzzles) => setSet({ ...set, puzzles })}
          />
        )}
        {retry && <p class="notice bad">{puzzleMessages().problem["not-downloaded"]}</p>}
        {retry && <Button onClick={retry}>{puzzleMessages().tryAgain}</Button>}
      </section>
      {set.lessons.length + set.puzzles.length > 0 && (
        <section class="card steps set-link">
          <h2>{t.handOut}</h2>
          <CopyField label={t.link} text={link} />
          <QrCode text={link} label={t.qr} />
          <Button href={pageLink("/set", getSetQuery(set))}>{t.preview}</Button>
        </section>
      )}
    </div>
  );
}
