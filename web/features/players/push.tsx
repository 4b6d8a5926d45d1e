// The choice to be notified of one's turn in slow games. It holds for one device.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/players";
import { language } from "../../platform/i18n/language";
import { ApiError, request } from "../../platform/network/http";
import { askMe } from "../../platform/players/me";
import type { Me } from "../../platform/players/types";
import { Toggle } from "../../ui/controls/choice";
import { describePlayerError } from "./card";

async function pushManager(): Promise<PushManager> {
  return (await navigator.serviceWorker.ready).pushManager;
}

async function subscribe(): Promise<void> {
  // First of all, since Safari asks only in answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") throw new Error("not allowed");
  const { key } = await request<{ key: string }>("/push");
  const manager = await pushManager();
  // One that was subscription with another key would refuse this one.
  await (await manager.getSubscription())?.unsubscribe();
  const subscription = await manager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: key,
  });
  await askMe("/me/push", { body: { ...subscription.toJSON(), language: language() } }).catch(
    async (error) => {
      await subscription.unsubscribe();
      throw error;
    },
  );
}

async function unsubscribe(): Promise<void> {
  await askMe("/me/push", { method: "DELETE" });
  await (await (await pushManager()).getSubscription())?.unsubscribe();
}

export function PushToggle({ me }: { me: Me }): JSX.Element {
  const t = messages().push;
  const supported = "PushManager" in window && "serviceWorker" in navigator;
  const [subscribed, setSubscribed] = useState(false);
  const [change, setChange] = useState<{ pending?: boolean; error?: unknown }>({});
  useEffect(() => {
    if (!supported) return;
    pushManager()
      .then((manager) => manager.getSubscription())
      .then(
        (found) => setSubscribed(found !== null),
        () => undefined,
      );
  }, [change]);
  if (!supported) return <p class="muted">{t.unsupported}</p>;

  const choose = (on: boolean) => {
    if (change.pending !== undefined) return setChange({ ...change });
    setChange({ pending: on });
    (on ? subscribe() : unsubscribe()).then(
      () => {
        setSubscribed(on);
        setChange({});
      },
      (error) => setChange({ error }),
    );
  };
  const { pending, error } = change;
  const rejection = Notification.permission === "granted" ? t.failed : t.blocked;
  return (
    <div class="card">
      <Toggle label={t.label} checked={pending ?? (subscribed && me.push)} onChange={choose} />
      <p class={error ? "notice bad" : "muted"} role="status">
        {error instanceof ApiError ? describePlayerError(error) : error ? rejection : t.about}
      </p>
    </div>
  );
}
