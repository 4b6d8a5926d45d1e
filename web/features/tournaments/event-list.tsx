// This browser's own events, then those that the host has scheduled and organisers have listed.
import type { JSX } from "preact";
import messages from "#locales/events";
import terms from "#locales/terms";
import { formatDate } from "../../platform/i18n/language";
import { pageLink } from "../../platform/links";
import { useFetched } from "../../platform/network/use-fetched";
import { Icon } from "../../ui/controls/icon";
import { savedEvents } from "./tournaments.section";
import type { Listing } from "./types";

const REFRESH_MS = 30_000;
const OWN_BESIDE_OTHERS = 3;

export function titleOf({ title, startsAt }: { title: string; startsAt?: number | null }): string {
  return title || (startsAt ? messages().open : messages().untitled);
}

export function showStart(time: number): string {
  return formatDate(time, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
}

function EventLink(props: { id: string; title: string; about: string[] }): JSX.Element {
  return (
    <li>
      <a href={pageLink(`/t/${encodeURIComponent(props.id)}`)}>
        <span class="link-text">
          <strong>{props.title}</strong>
          <span class="muted">{props.about.join(" · ")}</span>
        </span>
        <Icon name="next" />
      </a>
    </li>
  );
}

export function EventList({ ownOnly }: { ownOnly?: boolean }): JSX.Element | null {
  const t = messages();
  const path = ownOnly ? undefined : "/tournaments";
  const listed =
    useFetched<{ tournaments: Listing[] }>(path, { everyMs: REFRESH_MS }).value?.tournaments ?? [];
  const own = savedEvents().slice(0, ownOnly ? undefined : OWN_BESIDE_OTHERS);
  const others = listed.filter(({ id }) => !own.some((saved) => saved.id === id));
  if (own.length + others.length === 0) return null;
  return (
    <section class="labelled">
      {!ownOnly && <h2>{t.list}</h2>}
      <ul class="card link-list" aria-label={t.list}>
        {own.map(({ id, title, role, time }) => (
          <EventLink
            key={id}
            id={id}
            title={titleOf({ title })}
            about={[t.role[role], formatDate(time, { dateStyle: "medium" })]}
          />
        ))}
        {others.map((event) => (
          <EventLink
            key={event.id}
            id={event.id}
            title={titleOf(event)}
            about={[
              event.status === "waiting" && event.startsAt
                ? showStart(event.startsAt)
                : t.status[event.status],
              terms().rulesShort[event.rules],
              t.players({ count: event.players }),
              ...(event.startsAt ? [t.rated] : []),
            ]}
          />
        ))}
      </ul>
    </section>
  );
}
