// A player or a page as the host sees it, with what can be done to it.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/admin";
import { callAsHost } from "../../features/host/session";
import { Action, reportError } from "../../features/players/actions";
import { language } from "../../platform/i18n/language";
import { pageLink } from "../../platform/links";
import { Button } from "../../ui/controls/button";
import { Confirm } from "../../ui/controls/dialog";

export interface FoundEntity {
  kind: string;
  id: string;
  title: string;
  names?: Record<string, string>;
  banned?: boolean;
  bot?: boolean;
}

const PAGE_PREFIXES: Record<string, string> = {
  room: "/r/",
  player: "/p/",
  tournament: "/t/",
  study: "/s/",
  class: "/c/",
  problem: "/problem/",
};

/** Looks a server's code up in a group of messages, and shows an unknown code as it is. */
export function translateCode(group: Readonly<Record<string, string>>, code: string): string {
  return group[code] ?? code;
}

export async function performAction(body: object, onDone: () => void): Promise<void> {
  // Also after a failure, which may mean that the list is out of date.
  await callAsHost("/actions", { body }).finally(onDone);
}

interface EntityCardProps {
  entity: FoundEntity;
  onChange: () => void;
  details?: ComponentChildren;
  /** More buttons. */
  children?: ComponentChildren;
}

export function EntityCard({ entity, onChange, details, children }: EntityCardProps): JSX.Element {
  const t = messages();
  const { kind, id, banned } = entity;
  const [pending, setPending] = useState<"ban" | "remove">();
  const name = entity.names?.[language()] ?? (entity.title || id);
  const prefix = PAGE_PREFIXES[kind];
  const perform = (type: string) => performAction({ type, kind, id }, onChange);
  return (
    <li class="card admin-item">
      <strong>{prefix ? <a href={pageLink(prefix + id)}>{name}</a> : name}</strong>
      <p class="muted">
        {translateCode(t.kinds, entity.bot ? "bot" : kind)} · {id}{" "}
        {banned && <span class="tag attention">{t.banned}</span>}
      </p>
      {details}
      <div class="row">
        {children}
        {banned === false && <Button onClick={() => setPending("ban")}>{t.ban.action}</Button>}
        {banned && <Action run={() => perform("unban")}>{t.unban}</Action>}
        <Button icon="trash" onClick={() => setPending("remove")}>
          {t.remove.action}
        </Button>
      </div>
      {pending && (
        <Confirm
          title={t[pending].title({ name })}
          action={t[pending].action}
          onConfirm={() => perform(pending).catch(reportError)}
          onClose={() => setPending(undefined)}
        >
          {t[pending].warning}
        </Confirm>
      )}
    </li>
  );
}

/** A counter to pass to useHostData, and a function that makes it fetch again. */
export function useVersion(): [number, () => void] {
  const [version, setVersion] = useState(0);
  return [version, () => setVersion((previous) => previous + 1)];
}
