// Messages that belong to no one place on the page: notices to see, and news for screen readers.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/shell";
import { storageErrors } from "../../platform/storage/local";
import { signalChange } from "../../platform/storage/signal";
import { IconButton } from "../controls/button";

const NOTICE_MS = 6000;
const MAX_ANNOUNCEMENTS = 4;

let notice: string | undefined;
let noticeTimer: ReturnType<typeof setTimeout> | undefined;
let notifications: { id: number; text: string }[] = [];

/** Shows a short message for a few seconds. */
export function notify(text: string | undefined): void {
  clearTimeout(noticeTimer);
  notice = text;
  if (text) noticeTimer = setTimeout(() => notify(undefined), NOTICE_MS);
  signalChange();
}

/** Has a screen reader say this, after whatever it is saying. */
export function announce(text: string): void {
  notifications = [
    ...notifications,
    { id: (notifications[notifications.length - 1]?.id ?? 0) + 1, text },
  ].slice(-MAX_ANNOUNCEMENTS);
  signalChange();
}

function Toast({ text, onClose }: { text: string; onClose: () => void }): JSX.Element {
  return (
    <div class="toast">
      <p>{text}</p>
      <IconButton icon="close" label={messages().close} onClick={onClose} />
    </div>
  );
}

export function Notices(): JSX.Element {
  const [dismissed, setDismissed] = useState<string[]>([]);
  const errors = [...storageErrors].filter((error) => !dismissed.includes(error));
  return (
    <>
      <div class="toasts" aria-live="polite">
        {errors.map((error) => (
          <Toast
            key={error}
            text={messages().storage[error]}
            onClose={() => setDismissed([...dismissed, error])}
          />
        ))}
        {notice && <Toast key={notice} text={notice} onClose={() => notify(undefined)} />}
      </div>
      <div class="visually-hidden" role="log" aria-live="polite">
        {notifications.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
