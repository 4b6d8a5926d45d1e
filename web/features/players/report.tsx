// Reports a player or a page to the host: one tap opens the reasons, and a second sends one.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/report";
import { describeError } from "../../platform/network/errors";
import { requestWithRetry } from "../../platform/network/http";
import { playerToken } from "../../platform/players/player.section";
import { Button } from "../../ui/controls/button";
import { Dialog } from "../../ui/controls/dialog";
import { notify } from "../../ui/shell/notices";

const REASONS = ["cheating", "rude", "spam", "private"] as const;

/** `path` is the page's own, such as /p/ID or /t/ID. */
export function ReportButton({ path }: { path: string }): JSX.Element {
  const t = messages();
  const [isOpen, setIsOpen] = useState(false);
  const sendReport = (reason: string) => {
    setIsOpen(false);
    requestWithRetry("/reports", { token: playerToken(), body: { path, reason } }).then(
      () => notify(t.sent),
      (error) => notify(describeError(error)),
    );
  };
  const involvesGames = /^\/[prt]\//.test(path);
  return (
    <>
      <Button kind="quiet" onClick={() => setIsOpen(true)}>
        {t.button}
      </Button>
      {isOpen && (
        <Dialog title={t.title} onClose={() => setIsOpen(false)}>
          <p class="muted">{t.about}</p>
          {REASONS.filter((reason) => involvesGames || reason !== "cheating").map((reason) => (
            <Button key={reason} onClick={() => sendReport(reason)}>
              {t.reasons[reason]}
            </Button>
          ))}
        </Dialog>
      )}
    </>
  );
}
