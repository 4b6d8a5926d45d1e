// The server's endgame tables, and the button that builds seven pieces.
import type { JSX } from "preact";
import messages from "#locales/admin";
import terms from "#locales/terms";
import { callAsHost, FetchError, useHostData } from "../../features/host/session";
import { Action } from "../../features/players/actions";
import type { Rules } from "../../platform/core/types";
import { useVersion } from "./entities";

const POLL_MS = 5000;

interface TableBuild {
  rules: Rules;
  pieces: number;
  building: { pieces: number; percent: number } | null;
  canBuild: boolean;
  error: "memory" | "disk" | "failed" | null;
}

function RuleSetTables({
  build,
  onChange,
}: {
  build: TableBuild;
  onChange: () => void;
}): JSX.Element {
  const t = messages().tables;
  const { rules, pieces, building, canBuild, error } = build;
  const start = () => callAsHost("/tables", { body: { rules } }).finally(onChange);
  return (
    <li class="admin-item">
      <p>
        <strong>{terms().rules[rules]}</strong> {t.installed({ pieces })}
      </p>
      {building && (
        <label class="labelled">
          {t.building(building)}
          <progress max={100} value={building.percent} />
        </label>
      )}
      {error && <p class="muted">{t.errors[error]}</p>}
      {canBuild && building?.pieces !== 7 && <Action run={start}>{t.build}</Action>}
    </li>
  );
}

export function Tables(): JSX.Element {
  const t = messages().tables;
  const [version, refresh] = useVersion();
  const { value, error } = useHostData<{ tables: TableBuild[] }>("/tables", version, POLL_MS);
  return (
    <section class="card stack">
      <h2>{t.title}</h2>
      <p class="muted">{t.hint}</p>
      <FetchError error={error} />
      <ul class="admin-list">
        {value?.tables.map((build) => (
          <RuleSetTables key={build.rules} build={build} onChange={refresh} />
        ))}
      </ul>
    </section>
  );
}
