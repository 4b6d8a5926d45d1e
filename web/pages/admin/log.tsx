import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/admin";
import { FetchError, useHostData } from "../../features/host/session";
import { formatDate } from "../../platform/i18n/language";
import { Button } from "../../ui/controls/button";
import { translateCode } from "./entities";

interface AuditEntry {
  id: number;
  at: number;
  action: string;
  target: string;
  detail: string;
}

function describeTarget({ action, target, detail }: AuditEntry): string {
  const t = messages();
  if (action === "set") return `${translateCode(t.log.settings, target)}: ${detail || "–"}`;
  const [kind = "", ...rest] = target.split(" ");
  return [translateCode(t.kinds, kind), ...rest, detail].join(" ");
}

/** The entries older than `before`, with a button for the page after them. */
export function AuditLog({ before = 0 }: { before?: number }): JSX.Element {
  const t = messages().log;
  const { value, error } = useHostData<{ entries: AuditEntry[] }>(`/log?before=${before}`);
  const [showsMore, setShowsMore] = useState(false);
  const lastId = value?.entries.at(-1)?.id ?? 0;
  return (
    <>
      <FetchError error={error} />
      <ul class="admin-list">
        {value?.entries.map((entry) => (
          <li key={entry.id} class="card admin-item">
            <p>
              <strong>{translateCode(t.actions, entry.action)}</strong> {describeTarget(entry)}
            </p>
            <p class="muted">{formatDate(entry.at, { dateStyle: "medium", timeStyle: "short" })}</p>
          </li>
        ))}
      </ul>
      {showsMore && <AuditLog before={lastId} />}
      {!showsMore && lastId > 1 && <Button onClick={() => setShowsMore(true)}>{t.more}</Button>}
    </>
  );
}
