// The ways to hand a link to someone: LINE, the share sheet and the clipboard.
import type { JSX } from "preact";
import messages from "#locales/rooms";
import type { KnownHost } from "../../platform/network/host";
import { Button } from "../../ui/controls/button";
import { CopyField } from "../../ui/controls/copy-field";
import { ReachNotice } from "./host";

interface ShareLinkProps {
  host: KnownHost;
  url: string;
  label: string;
  /** The words that go with the link. */
  message: string;
}

export function ShareLink({ host, url, label, message }: ShareLinkProps): JSX.Element {
  const t = messages().share;
  const line = `https://line.me/R/share?text=${encodeURIComponent(`${message}\n${url}`)}`;
  // Closing the sheet rejects, and needs no answer.
  const share = () => navigator.share({ text: message, url }).catch(() => undefined);
  return (
    <>
      <ReachNotice host={host} />
      <div class="row even">
        <a class="button primary" href={line} target="_blank" rel="noopener noreferrer">
          {t.line}
        </a>
        {"share" in navigator && (
          <Button icon="share" onClick={share}>
            {t.sheet}
          </Button>
        )}
      </div>
      <CopyField label={label} text={url} />
    </>
  );
}
