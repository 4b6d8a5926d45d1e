// Shows push messages, opens their page on a tap, and renews an expired subscription.
import { scope } from "./scope";

/** `title` and `body` are already in the subscriber's language. */
interface PushMessage {
  title: string;
  body: string;
  url: string;
  tag: string;
}

const ROOT = scope.registration.scope;

async function openPage(url: string): Promise<unknown> {
  const windows = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  const existing = windows.find((each) => each.url.split("?")[0] === url);
  return existing ? existing.focus() : scope.clients.openWindow(url);
}

/** The worker has no player token. The old subscription's secrets authenticate the request. */
async function renewSubscription(
  previous: PushSubscription,
  replacement: PushSubscription | null | undefined,
): Promise<void> {
  const current = replacement ?? (await scope.registration.pushManager.subscribe(previous.options));
  await fetch(`${ROOT}api/v1/push/renew`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ previous, current }),
  });
}

scope.addEventListener("push", (event) => {
  if (!event.data) return;
  const { title, body, url, tag } = event.data.json() as PushMessage;
  // Without `renotify`, a message that replaces one with the same tag is silent.
  const options = {
    body,
    tag,
    renotify: true,
    icon: `${ROOT}icon-192.png`,
    data: ROOT + url.slice(1),
  };
  event.waitUntil(scope.registration.showNotification(title, options));
});

scope.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});

scope.addEventListener("pushsubscriptionchange", (event) => {
  const { oldSubscription, newSubscription } = event;
  if (oldSubscription) event.waitUntil(renewSubscription(oldSubscription, newSubscription));
});
