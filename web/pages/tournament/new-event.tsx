// The form for a new event. A rule set, a preset and a roster are enough.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/tournament";
import { NoRooms } from "../../features/rooms/host";
import { EMPTY_ROSTER, type RosterInput, useRoster } from "../../features/roster/use-roster";
import { EventList } from "../../features/tournaments/event-list";
import { saveEvent } from "../../features/tournaments/tournaments.section";
import { pageLink } from "../../platform/links";
import { hasNoServer, useHost } from "../../platform/network/host";
import { requestWithRetry } from "../../platform/network/http";
import { HistoryValue } from "../../platform/storage/history";
import { randomId } from "../../platform/storage/section";
import { settings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";
import { useSubmission } from "../../ui/controls/submission";
import {
  AssociationFields,
  type Chosen,
  FormatFields,
  RulesChoice,
  RunningFields,
  TextField,
  VenueChoice,
} from "./fields";
import { DEFAULTS, listPresets, PRESETS, type Preset } from "./presets";
import { describeRejection } from "./use-event";

interface Draft {
  preset: Preset;
  chosen: Chosen;
  title: string;
  rosterInput: RosterInput;
  token: string;
}

const storedDraft = new HistoryValue<Draft>("draft");

/** Stored with the tab's history, so that a reload loses nothing. */
function useDraft(): [Draft, (change: Partial<Draft>) => void] {
  const [draft, setDraft] = useState<Draft>(
    storedDraft.get() ?? {
      preset: "class",
      chosen: { ...DEFAULTS, ...PRESETS.class, rules: settings().rules, venue: "board" },
      title: "",
      rosterInput: EMPTY_ROSTER,
      token: randomId(16),
    },
  );
  useEffect(() => {
    // Safari limits how often history may change.
    const timer = setTimeout(() => storedDraft.set(draft), 400);
    return () => clearTimeout(timer);
  }, [draft]);
  return [draft, (change) => setDraft((old) => ({ ...old, ...change }))];
}

function Form(): JSX.Element {
  const t = messages();
  const [{ preset, chosen, token, ...typed }, change] = useDraft();
  const roster = useRoster(typed.rosterInput, (rosterInput) => change({ rosterInput }), {
    label: t.roster.label,
    meanings: ["name", "team", "division", "unused"],
    known: chosen.divisions.map((division) => ({ division })),
  });
  const fields = {
    chosen,
    onChange: (part: Partial<Chosen>) => change({ chosen: { ...chosen, ...part } }),
  };
  const players = roster.people;
  const divisions = [
    ...new Set([...chosen.divisions, ...players.map(({ division }) => division)]),
  ].filter(Boolean);
  const selectPreset = (name: Preset, rules = chosen.rules) =>
    change({
      preset: name,
      chosen: { ...chosen, ...DEFAULTS, divisions: chosen.divisions, ...PRESETS[name], rules },
    });
  const selectRules = (part: Partial<Chosen>) =>
    part.rules && !listPresets(part.rules).includes(preset)
      ? selectPreset("class", part.rules)
      : fields.onChange(part);
  // Online, the players need their cards first.
  const canStart = players.length > 1 && chosen.venue === "board";
  const create = (start: boolean) => async () => {
    const title = typed.title.trim();
    // The preset's four rounds are too many for a handful of players.
    const rounds =
      chosen.rounds === PRESETS.class.rounds &&
      preset === "class" &&
      players.length > 0 &&
      players.length < 7
        ? null
        : chosen.rounds;
    const body = { ...chosen, rounds, divisions, title, players, token };
    const { id } = await requestWithRetry<{ id: string }>("/tournaments", { body });
    saveEvent({ id, title, token, role: "organiser", time: Date.now() });
    const pair = { token, body: { type: "pair" }, key: "first" };
    // If this fails, the event's page offers it again.
    if (start) await requestWithRetry(`/tournaments/${id}/actions`, pair).catch(() => undefined);
    return pageLink(`/t/${id}`);
  };
  const starting = useSubmission(create(canStart), describeRejection);
  const waiting = useSubmission(create(false), describeRejection);
  const disabled = roster.isInvalid || starting.busy || waiting.busy;
  return (
    <form class="stack" aria-label={t.create.form} onSubmit={starting.onSubmit}>
      <RulesChoice chosen={chosen} onChange={selectRules} />
      <fieldset class="presets">
        <legend class="visually-hidden">{t.create.preset}</legend>
        {listPresets(chosen.rules).map((each) => (
          <label key={each}>
            <input
              class="covering-input"
              type="radio"
              name="preset"
              checked={each === preset}
              onChange={() => selectPreset(each)}
            />
            <span>
              <strong>{t.presets[each].name}</strong>
              <span class="muted">{t.presets[each].about}</span>
            </span>
          </label>
        ))}
      </fieldset>
      <div class="card stack">
        {preset.startsWith("association") && <AssociationFields {...fields} />}
        {roster.field}
        <TextField
          label={t.settings.title}
          value={typed.title}
          onChange={(title) => change({ title })}
        />
        <VenueChoice {...fields} />
        <details>
          <summary>{t.create.details}</summary>
          <div class="stack">
            <FormatFields {...fields} />
            <RunningFields {...fields} />
          </div>
        </details>
      </div>
      {starting.errorAlert ?? waiting.errorAlert}
      <div class="main-action">
        <Button kind="primary" type="submit" icon={canStart ? "start" : "plus"} disabled={disabled}>
          {canStart ? t.create.start : t.create.create}
        </Button>
      </div>
      {canStart && (
        <Button kind="quiet" disabled={disabled} onClick={waiting.onSubmit}>
          {t.create.wait}
        </Button>
      )}
      <p class="muted">{t.create.privacy}</p>
    </form>
  );
}

export function NewEvent(): JSX.Element {
  const host = useHost();
  return (
    <div class="column stack tournament">
      <div>
        <h1>{messages().title}</h1>
        <p>
          {messages().description} <a href={pageLink("/tournament/guide")}>{messages().guide}</a>
        </p>
      </div>
      <EventList ownOnly />
      {hasNoServer(host) ? <NoRooms /> : <Form />}
    </div>
  );
}
