// The little of a service worker's globals that is used. TypeScript's own library for them
// cannot be loaded beside the DOM's.

interface Extendable {
  waitUntil(work: Promise<unknown>): void;
}

interface Events {
  install: Extendable;
  activate: Extendable;
  message: Extendable & { data: unknown };
  fetch: Extendable & { request: Request; respondWith(response: Promise<Response>): void };
  push: Extendable & { data: { json(): unknown } | null };
  pushsubscriptionchange: Extendable & {
    oldSubscription?: PushSubscription | null;
    newSubscription?: PushSubscription | null;
  };
  notificationclick: Extendable & { notification: Notification };
}

interface WindowClient {
  url: string;
  focus(): Promise<unknown>;
}

interface Scope {
  registration: Pick<ServiceWorkerRegistration, "scope" | "pushManager" | "showNotification">;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { type: "window"; includeUncontrolled: boolean }): Promise<WindowClient[]>;
    openWindow(url: string): Promise<unknown>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<Name extends keyof Events>(
    name: Name,
    listener: (event: Events[Name]) => void,
  ): void;
}

export const scope = self as unknown as Scope;
