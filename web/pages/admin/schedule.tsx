// The site's open events. Times are typed and shown in the browser's zone.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/admin";
import terms from "#locales/terms";
import { callAsHost, FetchError, useHostData } from "../../features/host/session";
import type { Rules } from "../../platform/core/types";
import { formatDate } from "../../platform/i18n/language";
import { describeError } from "../../platform/network/errors";
import { randomId } from "../../platform/storage/section";
import { settings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { Dialog } from "../../ui/controls/dialog";
import { useSubmission } from "../../ui/controls/submission";
import { EntityCard, useVersion } from "./entities";

const REPEAT_SECONDS = { once: 0, daily: 86_400, weekly: 604_800 };
const INCREMENT_SECONDS = 3;

interface ScheduledEvent {
  id: string;
  title: string;
  rules: Rules;
  startsAt: number;
  every: number;
}

function NewEventDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const t = messages().schedule;
  const [key] = useState(() => randomId(24));
  const [fields, setFields] = useState({ title: "", time: "", rounds: "5", minutes: "5" });
  const [rules, setRules] = useState(settings().rules);
  const [repeat, setRepeat] = useState<keyof typeof REPEAT_SECONDS>("weekly");
  const bind = (name: keyof typeof fields) => ({
    class: "field",
    value: fields[name],
    onInput: ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>) =>
      setFields({ ...fields, [name]: currentTarget.value }),
  });
  const { busy, errorAlert, onSubmit } = useSubmission(
    async () => {
      const body = {
        title: fields.title,
        rules,
        rounds: Number(fields.rounds),
        clock: { seconds: 60 * Number(fields.minutes), increment: INCREMENT_SECONDS },
        startsAt: new Date(fields.time).getTime(),
        every: REPEAT_SECONDS[repeat],
      };
      await callAsHost("/schedule", { body, key });
      onClose();
    },
    (error) => describeError(error, t.errors),
  );
  return (
    <Dialog title={t.add} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <label class="labelled">
          {t.name}
          <input maxLength={80} {...bind("title")} />
        </label>
        <label class="labelled">
          {t.time({ zone: Intl.DateTimeFormat().resolvedOptions().timeZone })}
          <input type="datetime-local" required {...bind("time")} />
        </label>
        <Choice label={t.repeat} options={t.repeats} value={repeat} onChange={setRepeat} />
        <Choice label={t.rules} options={terms().rulesShort} value={rules} onChange={setRules} />
        <div class="field-pair">
          <label class="labelled">
            {t.rounds}
            <input type="number" min={1} max={15} required {...bind("rounds")} />
          </label>
          <label class="labelled">
            {t.minutes}
            <input type="number" min={1} max={180} required {...bind("minutes")} />
          </label>
        </div>
        {errorAlert}
        <Button kind="primary" type="submit" disabled={busy}>
          {t.confirm}
        </Button>
      </form>
    </Dialog>
  );
}

function describeEvent({ rules, startsAt, every }: ScheduledEvent): string {
  const t = messages().schedule;
  const names = Object.keys(REPEAT_SECONDS) as (keyof typeof REPEAT_SECONDS)[];
  const repeat = names.find((name) => REPEAT_SECONDS[name] === every);
  return [
    formatDate(startsAt, { dateStyle: "full", timeStyle: "short" }),
    repeat ? t.repeats[repeat] : t.everyHours({ hours: every / 3600 }),
    terms().rulesShort[rules],
  ].join(" · ");
}

export function Schedule(): JSX.Element {
  const t = messages().schedule;
  const [version, refresh] = useVersion();
  const [isAdding, setAdding] = useState(false);
  const { value, error } = useHostData<{ events: ScheduledEvent[] }>("/schedule", version);
  const close = () => {
    setAdding(false);
    refresh();
  };
  return (
    <section class="card stack">
      <h2>{t.title}</h2>
      <p class="muted">{t.hint}</p>
      <FetchError error={error} />
      <ul class="admin-list">
        {value?.events.map((event) => (
          <EntityCard
            key={event.id}
            entity={{ kind: "tournament", id: event.id, title: event.title }}
            details={<p>{describeEvent(event)}</p>}
            onChange={refresh}
          />
        ))}
      </ul>
      <Button icon="calendar" onClick={() => setAdding(true)}>
        {t.add}
      </Button>
      {isAdding && <NewEventDialog onClose={close} />}
    </section>
  );
}
