// The ways back to a player: other devices, and a recovery code.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/account";
import { Action, reportError } from "../../features/players/actions";
import { nickname } from "../../features/players/card";
import { useCountdown } from "../../features/rooms/countdown";
import { ReachNotice } from "../../features/rooms/host";
import { showTime } from "../../platform/i18n/duration";
import { formatDate } from "../../platform/i18n/language";
import { type KnownHost, sharedLink } from "../../platform/network/host";
import { useFetched } from "../../platform/network/use-fetched";
import { signOut } from "../../platform/players/account";
import { callAsMe } from "../../platform/players/me";
import { playerToken } from "../../platform/players/player.section";
import type { Device, Me } from "../../platform/players/types";
import { Button } from "../../ui/controls/button";
import { CopyField } from "../../ui/controls/copy-field";
import { Confirm, Dialog } from "../../ui/controls/dialog";
import { QrCode } from "../../ui/controls/qr";
import { saveFile } from "../../ui/controls/save-file";
import { notify } from "../../ui/shell/notices";

const WATCHING_MS = 2000;

interface Link {
  code: string;
  expiresIn: number;
  /** By performance.now(). */
  madeAt: number;
  /** When the last device before it signed in. */
  newestBefore: number;
}

function LinkDialog(props: { link: Link; host: KnownHost; onClose: () => void }): JSX.Element {
  const { link, host, onClose } = props;
  const t = messages().devices;
  const left = useCountdown(link.expiresIn, link.madeAt, 1000);
  const url = sharedLink(host, `/me#code=${link.code}`);
  return (
    <Dialog title={t.add} onClose={onClose}>
      {left ? (
        <>
          <ReachNotice host={host} />
          <p>{t.how}</p>
          <div class="sign-in-code">
            <QrCode text={url} label={t.qr} />
            <p class="room-code">{link.code}</p>
            <p class="muted" role="timer">
              {t.expires({ time: showTime(left) })}
            </p>
          </div>
          <CopyField label={t.link} text={url} />
          <p class="notice">{t.private}</p>
        </>
      ) : (
        <p class="notice">{t.expired}</p>
      )}
    </Dialog>
  );
}

export function Devices({ me, host }: { me: Me; host: KnownHost }): JSX.Element {
  const t = messages().devices;
  const [link, setLink] = useState<Link>();
  const [leaving, setLeaving] = useState<Device>();
  const [changes, setChanges] = useState(0);
  const how = { token: playerToken(), version: changes, ...(link && { everyMs: WATCHING_MS }) };
  const devices = useFetched<{ devices: Device[] }>("/me/devices", how).value?.devices ?? [];
  const newest = devices[devices.length - 1];
  useEffect(() => {
    if (!link || !newest || newest.createdAt <= link.newestBefore) return;
    setLink(undefined);
    notify(t.added);
  }, [newest?.id]);

  const makeLink = async () => {
    const made = await callAsMe<Link>("/me/link", { body: {} });
    setLink({ ...made, madeAt: performance.now(), newestBefore: newest?.createdAt ?? Infinity });
  };
  const removeDevice = async ({ id, current }: Device) => {
    if (current) await signOut();
    else await callAsMe(`/me/devices/${id}`, { method: "DELETE" });
    setChanges((count) => count + 1);
  };
  const lastWayIn = devices.length === 1 && !me.recovery;
  return (
    <section class="card stack" aria-label={t.title}>
      <h2>{t.title}</h2>
      {devices.map((device) => (
        <div key={device.id} class="offer">
          <span class="link-text">
            <strong>{device.device ?? t.unnamed}</strong>
            <span class="muted">
              {device.current ? t.current : formatDate(device.createdAt, { dateStyle: "medium" })}
            </span>
          </span>
          <Button onClick={() => setLeaving(device)}>{t.signOut}</Button>
        </div>
      ))}
      <Action icon="plus" run={makeLink}>
        {t.add}
      </Action>
      {link && <LinkDialog link={link} host={host} onClose={() => setLink(undefined)} />}
      {leaving && (
        <Confirm
          title={leaving.current ? t.signOutThis : t.signOutThat}
          action={t.signOut}
          onConfirm={() => removeDevice(leaving).catch(reportError)}
          onClose={() => setLeaving(undefined)}
        >
          {lastWayIn ? t.lastWayIn : t.signOutWarning}{" "}
          {leaving.madeRecovery && devices.length > 1 && t.endsRecovery}
        </Confirm>
      )}
    </section>
  );
}

export function Recovery({ me }: { me: Me }): JSX.Element {
  const t = messages().recovery;
  const [code, setCode] = useState<string>();
  const [replacing, setReplacing] = useState(false);
  const make = async () =>
    setCode((await callAsMe<{ code: string }>("/me/recovery", { body: {} })).code);
  const save = () => {
    const text = `${t.title}: ${nickname(me)}\n${code}\n${sharedLink(undefined, "/me")}\n`;
    saveFile("makhos-recovery.txt", text, "text/plain");
  };
  return (
    <section class="card stack" aria-label={t.title}>
      <div>
        <h2>{t.title}</h2>
        <p class="muted">{me.recovery ? t.made : t.why}</p>
      </div>
      {me.recovery ? (
        <Button onClick={() => setReplacing(true)}>{t.replace}</Button>
      ) : (
        <Action kind="primary" icon="lock" run={make}>
          {t.make}
        </Action>
      )}
      {replacing && (
        <Confirm
          title={t.replace}
          action={t.replace}
          onConfirm={() => make().catch(reportError)}
          onClose={() => setReplacing(false)}
        >
          {t.replaceWarning}
        </Confirm>
      )}
      {code && (
        <Dialog title={t.title} onClose={() => setCode(undefined)}>
          <p>{t.keep}</p>
          <div class="sign-in-code">
            <p class="room-code">{code}</p>
          </div>
          <CopyField label={t.title} text={code} />
          <Button kind="primary" icon="download" onClick={save}>
            {t.save}
          </Button>
        </Dialog>
      )}
    </section>
  );
}
