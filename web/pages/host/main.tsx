// The page that `makhos start` opens: how the class joins, who has, and what to check if nobody can.
import "../../ui/styles/forms.css";
import "./host.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/launcher";
import { callAsHost, HostGate, useHostData } from "../../features/host/session";
import { reportError } from "../../features/players/actions";
import { pageLink } from "../../platform/links";
import { sharedLink } from "../../platform/network/host";
import { Button } from "../../ui/controls/button";
import { Confirm } from "../../ui/controls/dialog";
import { QrCode } from "../../ui/controls/qr";
import { mountPage } from "../../ui/shell/mount";

const POLL_MS = 2000;
const CHECKLIST_DELAY_MS = 45_000;
const ACTIVE_SECONDS = 300;

interface Network {
  urls: string[];
  devices: { address: string; system: string; idleSeconds: number }[];
  port: number;
  usualPort: number;
}

function Invitation({ urls }: Pick<Network, "urls">): JSX.Element {
  const t = messages();
  const [chosen, setChosen] = useState<string>();
  const origin = urls.find((url) => url === chosen) ?? urls[0];
  const { memberCode } = useHostData<{ memberCode: string | null }>("/settings").value ?? {};
  if (!origin) {
    return (
      <p class="notice bad" role="alert">
        {t.noNetwork}
      </p>
    );
  }
  const path = memberCode ? `/join#${memberCode}` : "/";
  return (
    <section class="card invitation" aria-label={t.scan}>
      <h2>{t.scan}</h2>
      <QrCode text={sharedLink({ rooms: true, origin, reach: "public" }, path)} label={origin} />
      <p class="muted">{t.orType}</p>
      <p class="room-code">{origin.replace("http://", "")}</p>
      {memberCode && <p>{t.memberCode({ code: memberCode })}</p>}
      {urls.length > 1 && (
        <label class="labelled">
          {t.otherAddress}
          <select
            class="field"
            value={origin}
            onChange={(event) => setChosen(event.currentTarget.value)}
          >
            {urls.map((url) => (
              <option key={url}>{url}</option>
            ))}
          </select>
        </label>
      )}
    </section>
  );
}

function Devices({ devices }: Pick<Network, "devices">): JSX.Element {
  const t = messages();
  return (
    <section class="card stack">
      <h2 aria-live="polite">
        {devices.length ? t.connected({ count: devices.length }) : t.waiting}
      </h2>
      {devices.length ? (
        <ul class="devices">
          {devices.map(({ address, system, idleSeconds }) => (
            <li key={address} class={idleSeconds < ACTIVE_SECONDS ? "" : "muted"}>
              <strong>{system || t.unknownDevice}</strong> {address}
              {idleSeconds >= ACTIVE_SECONDS &&
                ` · ${t.idle({ count: Math.floor(idleSeconds / 60) })}`}
            </li>
          ))}
        </ul>
      ) : (
        <p class="muted">{t.waitingHint}</p>
      )}
    </section>
  );
}

function Checklist({ urls, devices }: Network): JSX.Element {
  const t = messages().checks;
  const [isOverdue, setOverdue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setOverdue(true), CHECKLIST_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <details class="card checklist" open={!devices.length && (isOverdue || !urls.length)}>
      <summary>{t.title}</summary>
      <ol>
        {[t.network, t.firewall, t.hotspot].map(({ title, text }) => (
          <li key={title}>
            <strong>{title}</strong>
            <p>{text}</p>
          </li>
        ))}
      </ol>
    </details>
  );
}

function Launcher(): JSX.Element {
  const t = messages();
  const { value: network, error } = useHostData<Network>("/network", undefined, POLL_MS);
  const [isConfirming, setConfirming] = useState(false);
  if (error?.code === "no-launcher") {
    return <Button href={pageLink("/admin")}>{t.tray.admin}</Button>;
  }
  if (error?.passing) {
    return (
      <p class="notice" role="status">
        {t.stopped}
      </p>
    );
  }
  if (!network) return <p role="status">{t.waiting}</p>;
  const { port, usualPort } = network;
  return (
    <div class="launcher-panels">
      <Invitation urls={network.urls} />
      <div class="stack">
        {port !== usualPort && (
          <p class="notice">{t.portTaken({ port: `${port}`, usual: `${usualPort}` })}</p>
        )}
        <Devices devices={network.devices} />
        <Checklist {...network} />
        <div class="launcher-links">
          <Button kind="primary" icon="friend" href={pageLink("/teach")}>
            {t.teach}
          </Button>
          <Button icon="trophy" href={pageLink("/tournament")}>
            {t.tournament}
          </Button>
          <Button icon="settings" href={pageLink("/admin")}>
            {t.tray.admin}
          </Button>
          <Button icon="close" onClick={() => setConfirming(true)}>
            {t.tray.stop}
          </Button>
        </div>
        <p class="muted">{t.staysOn}</p>
      </div>
      {isConfirming && (
        <Confirm
          title={t.tray.stop}
          action={t.tray.stop}
          onConfirm={() => callAsHost("/stop", { body: {} }).catch(reportError)}
          onClose={() => setConfirming(false)}
        >
          {t.stopWarning}
        </Confirm>
      )}
    </div>
  );
}

function LauncherPage(): JSX.Element {
  return (
    <div class="column stack launcher">
      <h1>{messages().title}</h1>
      <HostGate>
        <Launcher />
      </HostGate>
    </div>
  );
}

mountPage(LauncherPage, () => messages().title);
