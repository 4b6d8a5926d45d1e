// The More tab: printing, files, links, settings, the log, and ending the event.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import events from "#locales/events";
import messages from "#locales/tournament";
import { ExpiryNote } from "../../features/expiry/expiry-note";
import { ReportButton } from "../../features/players/report";
import { forgetEvent } from "../../features/tournaments/tournaments.section";
import type { Role } from "../../features/tournaments/types";
import { formatDate, language } from "../../platform/i18n/language";
import { say } from "../../platform/i18n/messages";
import { link, pageLink } from "../../platform/links";
import { request, requestWithRetry } from "../../platform/network/http";
import { Button } from "../../ui/controls/button";
import { Confirm, Dialog } from "../../ui/controls/dialog";
import { useSubmission } from "../../ui/controls/submission";
import { saveStandingsWorkbook } from "./export-standings";
import {
  type Chosen,
  FormatFields,
  RulesChoice,
  RunningFields,
  TextField,
  VenueChoice,
} from "./fields";
import { SharedLink } from "./shared-link";
import { listSheets } from "./sheets";
import { describeRejection, type Live, notifyOnError } from "./use-event";

interface DialogProps {
  live: Live;
  onClose: () => void;
}

function SettingsDialog({ live, onClose }: DialogProps): JSX.Element {
  const t = messages();
  const { event } = live;
  const [settings, setSettings] = useState<Partial<Chosen & { title: string }>>({});
  const onChange = (change: typeof settings) => setSettings({ ...settings, ...change });
  const chosen = { ...event, rounds: event.fixedRounds, ...settings };
  const save = useSubmission(
    () => live.act({ type: "settings", settings }).then(onClose),
    describeRejection,
  );
  return (
    <Dialog title={t.manage.settings} onClose={onClose}>
      <TextField
        label={t.settings.title}
        value={chosen.title}
        onChange={(title) => onChange({ title })}
      />
      {event.status === "waiting" && <RulesChoice {...{ chosen, onChange }} />}
      <VenueChoice {...{ chosen, onChange }} />
      {event.status === "waiting" && <FormatFields {...{ chosen, onChange }} />}
      <RunningFields {...{ chosen, onChange }} />
      {save.errorAlert}
      <Button kind="primary" onClick={save.onSubmit}>
        {t.save}
      </Button>
    </Dialog>
  );
}

interface Entry {
  seq: number;
  type: keyof ReturnType<typeof messages>["log"];
  by: Role | "server";
  at: number;
  round?: number;
  board?: number;
  player?: string;
  name?: string;
  players?: (string | { name?: string })[];
  absent?: string[];
  results?: string[];
  was?: string[];
}

function LogDialog({ live, onClose }: DialogProps): JSX.Element {
  const t = messages();
  const [entries, setEntries] = useState<Entry[]>([]);
  const load = (before = "") =>
    notifyOnError(
      request<{ log: Entry[] }>(`/tournaments/${live.event.id}/log${before}`).then(({ log }) =>
        setEntries([...entries, ...log]),
      ),
    );
  useEffect(() => void load(), []);
  const getName = (it: string | { name?: string }) =>
    typeof it === "object"
      ? (it.name ?? t.players.removed)
      : it === "draw"
        ? t.board.draw
        : (live.player(it)?.label ?? (it === "none" ? t.board.neither : t.players.removed));
  const list = (items: Entry["players"]) => items?.map(getName).join(", ") || "–";
  const describe = (entry: Entry) => {
    const names =
      entry.name ??
      list(entry.player ? [entry.player] : (entry.players ?? entry.absent ?? entry.results));
    const type = entry.type === "result" && entry.was?.length ? "correction" : entry.type;
    return say(t.log[type], { ...entry, names, was: list(entry.was) });
  };
  const oldest = entries[entries.length - 1]?.seq ?? 1;
  return (
    <Dialog title={t.manage.log} onClose={onClose}>
      <ol class="entrants log">
        {entries
          .filter(({ type }) => type in t.log)
          .map((entry) => (
            <li key={entry.seq}>
              {describe(entry)}
              <span class="muted">
                {formatDate(entry.at, { dateStyle: "short", timeStyle: "medium" })}
                {entry.by !== "server" && ` · ${events().role[entry.by]}`}
              </span>
            </li>
          ))}
      </ol>
      {oldest > 1 && <Button onClick={() => load(`?before=${oldest}`)}>{t.manage.older}</Button>}
    </Dialog>
  );
}

export function Manage({ live }: { live: Live }): JSX.Element {
  const t = messages().manage;
  const { event, token } = live;
  const [open, setOpen] = useState<
    "settings" | "log" | "finish" | "remove" | keyof typeof t.links
  >();
  const onClose = () => setOpen(undefined);
  const isOrganiser = event.you.role === "organiser";
  const openCount = event.rounds.flatMap(({ pairings }) =>
    pairings.filter(({ over }) => !over),
  ).length;
  const links = isOrganiser ? (["watch", "helper", "organiser"] as const) : (["watch"] as const);
  const shown = links.find((kind) => kind === open);
  const remove = async () => {
    await requestWithRetry(`/tournaments/${event.id}`, { method: "DELETE", token });
    forgetEvent(event.id);
    location.replace(pageLink("/tournament"));
  };
  return (
    <section class="stack manage">
      <h2>{t.print}</h2>
      <div>
        {listSheets(event).map((sheet) => (
          <Button key={sheet} href={pageLink(`/t/${event.id}`, { print: sheet })}>
            {messages().sheets[sheet]}
          </Button>
        ))}
      </div>
      <h2>{t.share}</h2>
      <div>
        {links.map((kind) => (
          <Button
            key={kind}
            icon={kind === "organiser" ? "lock" : "share"}
            onClick={() => setOpen(kind)}
          >
            {t.links[kind].name}
          </Button>
        ))}
        <Button icon="download" onClick={() => notifyOnError(saveStandingsWorkbook(live))}>
          {t.xlsx}
        </Button>
        {(["csv", "pdn"] as const).map((kind) => (
          <Button
            key={kind}
            icon="download"
            href={link(`/api/v1/tournaments/${event.id}/${kind}?lang=${language()}`)}
          >
            {t[kind]}
          </Button>
        ))}
      </div>
      <h2>{t.event}</h2>
      <div>
        <Button icon="list" onClick={() => setOpen("log")}>
          {t.log}
        </Button>
        {!isOrganiser && !event.startsAt && <ReportButton path={`/t/${event.id}`} />}
        {isOrganiser && (
          <>
            <Button icon="settings" onClick={() => setOpen("settings")}>
              {t.settings}
            </Button>
            {event.status === "playing" && (
              <Button icon="resign" onClick={() => setOpen("finish")}>
                {t.finish}
              </Button>
            )}
            {event.endedEarly && (
              <Button icon="again" onClick={() => notifyOnError(live.act({ type: "resume" }))}>
                {t.resume}
              </Button>
            )}
            <Button icon="trash" onClick={() => setOpen("remove")}>
              {t.remove}
            </Button>
          </>
        )}
      </div>
      {isOrganiser && <ExpiryNote path={`/tournaments/${event.id}`} token={token} />}
      {shown && (
        <Dialog title={t.links[shown].name} onClose={onClose}>
          <SharedLink
            live={live}
            link={shown === "watch" ? undefined : shown}
            label={t.links[shown].name}
            about={t.links[shown].about}
          />
        </Dialog>
      )}
      {open === "settings" && <SettingsDialog live={live} onClose={onClose} />}
      {open === "log" && <LogDialog live={live} onClose={onClose} />}
      {open === "finish" && (
        <Confirm
          title={t.finish}
          action={t.finish}
          onClose={onClose}
          onConfirm={() => notifyOnError(live.act({ type: "finish" }))}
        >
          {t.finishWarning} {openCount > 0 && t.finishOpen({ count: openCount })}
        </Confirm>
      )}
      {open === "remove" && (
        <Confirm
          title={t.remove}
          action={t.remove}
          onClose={onClose}
          onConfirm={() => notifyOnError(remove())}
        >
          {t.removeWarning}
        </Confirm>
      )}
    </section>
  );
}
