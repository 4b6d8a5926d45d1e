// The host's page.
import "../../ui/styles/forms.css";
import "./admin.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/admin";
import { FetchError, HostGate, signOutHost, useHostData } from "../../features/host/session";
import { Action } from "../../features/players/actions";
import { replaceUrl } from "../../platform/storage/history";
import { Choice } from "../../ui/controls/choice";
import { mountPage } from "../../ui/shell/mount";
import { useVersion } from "./entities";
import { AuditLog } from "./log";
import { Overview } from "./overview";
import { type HostQueue, Queue } from "./queue";
import { Schedule } from "./schedule";
import { Search } from "./search";
import { SiteSettings } from "./settings";
import { Tables } from "./tables";

const TABS = ["overview", "queue", "search", "settings", "log"] as const;
type Tab = (typeof TABS)[number];

const QUEUE_POLL_MS = 30_000;

function readTab(): Tab {
  return TABS.find((tab) => tab === new URLSearchParams(location.search).get("tab")) ?? "overview";
}

function Tabs(): JSX.Element {
  const t = messages();
  const [tab, setTab] = useState(readTab);
  const [version, refresh] = useVersion();
  const { value: queue, error } = useHostData<HostQueue>("/queue", version, QUEUE_POLL_MS);
  const waitingCount = queue ? queue.reports.length + queue.listings.length : 0;
  const selectTab = (next: Tab) => {
    const url = new URL(location.href);
    url.searchParams.set("tab", next);
    replaceUrl(url);
    setTab(next);
    refresh();
  };
  const queueLabel = (
    <>
      {t.tabs.queue} {waitingCount > 0 && <b class="tag attention">{waitingCount}</b>}
    </>
  );
  return (
    <>
      <div class="admin-tabs">
        <Choice
          label={t.title}
          options={{ ...t.tabs, queue: queueLabel }}
          value={tab}
          onChange={selectTab}
        />
      </div>
      {tab === "overview" && <Overview />}
      {tab === "queue" && <FetchError error={error} />}
      {tab === "queue" && queue && <Queue queue={queue} onChange={refresh} />}
      {tab === "search" && <Search />}
      {tab === "settings" && (
        <>
          <SiteSettings />
          <Schedule />
          <Tables />
          <Action kind="quiet" icon="lock" run={signOutHost}>
            {t.signOut}
          </Action>
        </>
      )}
      {tab === "log" && <AuditLog />}
    </>
  );
}

function AdminPage(): JSX.Element {
  return (
    <div class="column stack admin">
      <h1>{messages().title}</h1>
      <HostGate>
        <Tabs />
      </HostGate>
    </div>
  );
}

mountPage(AdminPage, () => messages().title);
