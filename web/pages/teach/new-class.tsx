// Creates a class from a pasted list or a spreadsheet.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { CLASS_MAX_PUPILS } from "#api/limits";
import messages from "#locales/teach";
import terms from "#locales/terms";
import { describeClassError } from "../../features/classes/errors";
import { enrollments } from "../../features/classes/homework.section";
import { getClassEntryLink, readLinkedProblem } from "../../features/classes/linked-problem";
import { EMPTY_ROSTER, type RosterInput, useRoster } from "../../features/roster/use-roster";
import type { Rules } from "../../platform/core/types";
import { callAsMe, ensurePlayer } from "../../platform/players/me";
import { HistoryValue } from "../../platform/storage/history";
import { randomId } from "../../platform/storage/section";
import { settings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { useSubmission } from "../../ui/controls/submission";

/** Safari limits how often the history may change. */
const SAVE_DELAY_MS = 400;

interface Draft {
  title: string;
  rules: Rules;
  roster: RosterInput;
  /** Makes the request safe to repeat. */
  token: string;
}

const storedDraft = new HistoryValue<Draft>("classDraft");

function createDraft(): Draft {
  return {
    title: "",
    rules: readLinkedProblem()?.rules ?? settings().rules,
    roster: EMPTY_ROSTER,
    token: randomId(24),
  };
}

export function NewClass(): JSX.Element {
  const t = messages().create;
  const [draft, setDraft] = useState(() => storedDraft.get() ?? createDraft());
  const change = (part: Partial<Draft>) => setDraft((previous) => ({ ...previous, ...part }));
  useEffect(() => {
    const timer = setTimeout(() => storedDraft.set(draft), SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  const roster = useRoster(draft.roster, (input) => change({ roster: input }), {
    label: t.names,
    meanings: ["name", "unused"],
  });
  const pupils = roster.people.map(({ name }) => ({ name }));
  const isTooMany = pupils.length > CLASS_MAX_PUPILS;
  const { busy, errorAlert, onSubmit } = useSubmission(async () => {
    const { title, rules, token } = draft;
    await ensurePlayer();
    const { id } = await callAsMe<{ id: string }>("/classes", {
      body: { title, rules, pupils, token },
    });
    storedDraft.set(undefined);
    setDraft(createDraft());
    return getClassEntryLink(id);
  }, describeClassError);
  const pupilName = enrollments.get()[0]?.you.name;
  return (
    <form class="card stack" aria-label={t.heading} onSubmit={onSubmit}>
      <h2>{t.heading}</h2>
      {pupilName && <p class="notice">{t.asPupil({ name: pupilName })}</p>}
      <label class="labelled">
        <span class="muted">{t.title}</span>
        <input
          class="field"
          required
          maxLength={100}
          value={draft.title}
          onInput={(event) => change({ title: event.currentTarget.value })}
        />
      </label>
      <Choice
        label={t.rules}
        options={terms().rulesShort}
        value={draft.rules}
        onChange={(rules) => change({ rules })}
      />
      {roster.field}
      {isTooMany && <p class="notice bad">{t.tooMany({ max: CLASS_MAX_PUPILS })}</p>}
      {errorAlert}
      <div class="main-action">
        <Button kind="primary" type="submit" disabled={busy || roster.isInvalid || isTooMany}>
          {t.action}
        </Button>
      </div>
      <p class="muted">{t.privacy}</p>
    </form>
  );
}
