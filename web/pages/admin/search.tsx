import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/admin";
import { FetchError, useHostData } from "../../features/host/session";
import { formatQuery } from "../../platform/links";
import { Button } from "../../ui/controls/button";
import { EntityCard, type FoundEntity, useVersion } from "./entities";

export function Search(): JSX.Element {
  const t = messages().search;
  const [typed, setTyped] = useState("");
  const [query, setQuery] = useState("");
  const [version, refresh] = useVersion();
  const path = `/search${formatQuery({ q: query })}`;
  const { value, error } = useHostData<{ results: FoundEntity[] }>(path, version);
  const submit = (event: Event) => {
    event.preventDefault();
    setQuery(typed.trim());
    refresh();
  };
  return (
    <>
      <form class="field-and-button" onSubmit={submit}>
        <label class="labelled">
          {t.label}
          <input
            class="field"
            type="search"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <Button kind="primary" type="submit">
          {t.action}
        </Button>
      </form>
      <FetchError error={error} />
      {value?.results.length === 0 && <p class="muted">{query ? t.noMatch : t.empty}</p>}
      <ul class="admin-list">
        {value?.results.map((entity) => (
          <EntityCard key={entity.kind + entity.id} entity={entity} onChange={refresh} />
        ))}
      </ul>
    </>
  );
}
