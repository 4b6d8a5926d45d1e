// What waits for the host: reports, and typed text that asks to be listed.
import type { JSX } from "preact";
import messages from "#locales/admin";
import { Action } from "../../features/players/actions";
import { pageLink } from "../../platform/links";
import { EntityCard, type FoundEntity, performAction, translateCode } from "./entities";

interface Report {
  path: string;
  reason: string;
  detail: string;
  count: number;
}

export interface HostQueue {
  reports: { path: string; entity: FoundEntity; reasons: Report[] }[];
  listings: { entity: FoundEntity; content: string }[];
}

/** `detail` is "MATCHES/DECISIONS, RATING, PATH". */
function EngineMatch({ detail }: { detail: string }): JSX.Element {
  const [ratio = "", rating = "", path = ""] = detail.split(", ");
  const [page = "", query = ""] = path.split("?");
  const href = pageLink(page, Object.fromEntries(new URLSearchParams(query)));
  return (
    <a class="admin-detail" href={href}>
      {messages().queue.engineMatch({ ratio, rating })}
    </a>
  );
}

function Reasons({ reasons }: { reasons: Report[] }): JSX.Element {
  const t = messages().queue;
  return (
    <>
      {reasons.map(({ reason, detail, count }) => (
        <p key={reason}>
          <strong>{translateCode(t.reasons, reason)}</strong> ×{count}
          {detail && <EngineMatch detail={detail} />}
        </p>
      ))}
    </>
  );
}

export function Queue({
  queue,
  onChange,
}: {
  queue: HostQueue;
  onChange: () => void;
}): JSX.Element {
  const t = messages().queue;
  const { reports, listings } = queue;
  if (!reports.length && !listings.length) return <p class="muted">{t.empty}</p>;
  return (
    <>
      {reports.length > 0 && <h2>{t.reports}</h2>}
      <ul class="admin-list">
        {reports.map(({ path, entity, reasons }) => (
          <EntityCard
            key={path}
            entity={entity}
            onChange={onChange}
            details={<Reasons reasons={reasons} />}
          >
            <Action icon="check" run={() => performAction({ type: "dismiss", path }, onChange)}>
              {t.dismiss}
            </Action>
          </EntityCard>
        ))}
      </ul>
      {listings.length > 0 && <h2>{t.listings}</h2>}
      <ul class="admin-list">
        {listings.map(({ entity, content }) => {
          const { kind, id } = entity;
          const decide = (type: string) => performAction({ type, kind, id, content }, onChange);
          const details = content !== entity.title && <p class="admin-content">{content}</p>;
          return (
            <EntityCard key={kind + id} entity={entity} onChange={onChange} details={details}>
              <Action kind="primary" icon="check" run={() => decide("approve")}>
                {t.approve}
              </Action>
              <Action run={() => decide("reject")}>{t.reject}</Action>
            </EntityCard>
          );
        })}
      </ul>
    </>
  );
}
