import type { JSX } from "preact";
import messages from "#locales/admin";
import { FetchError, useHostData } from "../../features/host/session";
import { formatDate, locale } from "../../platform/i18n/language";

const POLL_MS = 10_000;
const LOW_DISK_BYTES = 1e9;
const OLD_BACKUP_MS = 2 * 86_400_000;

interface SiteStatus {
  healthy: boolean;
  online: number;
  openRooms: number;
  players: number;
  databaseBytes: number;
  freeBytes: number | null;
  days: { start: number; games: number }[];
  /** Null with PostgreSQL, which Makhos does not back up by itself. */
  backups: { lastAt: number; count: number; bytes: number } | null;
}

function formatBytes(bytes: number): string {
  const [unit, size] = bytes < 1e9 ? ["megabyte", 1e6] : ["gigabyte", 1e9];
  const options = { style: "unit", unit, maximumFractionDigits: 1 } as const;
  return new Intl.NumberFormat(locale(), options).format(bytes / size);
}

function GamesByDay({ days }: Pick<SiteStatus, "days">): JSX.Element {
  const t = messages().overview;
  const max = Math.max(...days.map(({ games }) => games));
  return (
    <section class="card stack">
      <h2>{t.gamesByDay}</h2>
      {max ? (
        <ol class="admin-days">
          {days.map(({ start, games }) => (
            <li key={start}>
              <span>{games || ""}</span>
              <span class="admin-bar" style={{ height: `${(5 * games) / max}rem` }} />
              <time class="muted" title={formatDate(start, { dateStyle: "long" })}>
                {new Date(start).getDate()}
              </time>
            </li>
          ))}
        </ol>
      ) : (
        <p class="muted">{t.noGames}</p>
      )}
    </section>
  );
}

function Storage({ databaseBytes, freeBytes, backups }: SiteStatus): JSX.Element {
  const t = messages().overview;
  const lastAt = backups?.lastAt;
  return (
    <section class="card stack">
      <h2>{t.storage}</h2>
      <p>{t.database({ size: formatBytes(databaseBytes) })}</p>
      {freeBytes !== null && (
        <p class={freeBytes < LOW_DISK_BYTES ? "notice bad" : ""}>
          {t.free({ size: formatBytes(freeBytes) })}
        </p>
      )}
      {backups && lastAt ? (
        <p class={Date.now() - lastAt > OLD_BACKUP_MS ? "notice bad" : ""}>
          {t.backup({
            time: formatDate(lastAt, { dateStyle: "medium", timeStyle: "short" }),
            number: backups.count,
            size: formatBytes(backups.bytes),
          })}
        </p>
      ) : (
        <p>{backups === null ? t.ownBackups : t.noBackup}</p>
      )}
    </section>
  );
}

export function Overview(): JSX.Element {
  const t = messages().overview;
  const path = `/status?offset=${-new Date().getTimezoneOffset()}`;
  const { value: status, error } = useHostData<SiteStatus>(path, undefined, POLL_MS);
  if (!status || error) return <FetchError error={error} />;
  return (
    <>
      <p class={status.healthy ? "notice good" : "notice bad"} role="status">
        {status.healthy ? t.healthy : t.unhealthy}
      </p>
      <dl class="admin-figures">
        {(["online", "openRooms", "players"] as const).map((name) => (
          <div key={name} class="card">
            <dt class="muted">{t[name]}</dt>
            <dd>{status[name].toLocaleString(locale())}</dd>
          </div>
        ))}
      </dl>
      <GamesByDay days={status.days} />
      <Storage {...status} />
    </>
  );
}
