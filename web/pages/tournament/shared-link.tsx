import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/tournament";
import { ReachNotice } from "../../features/rooms/host";
import { randomId } from "../../platform/storage/section";
import { Button } from "../../ui/controls/button";
import { CopyField } from "../../ui/controls/copy-field";
import { Confirm } from "../../ui/controls/dialog";
import { QrCode } from "../../ui/controls/qr";
import { buildEventLink, type Live, notifyOnError } from "./use-event";

interface SharedLinkProps {
  live: Live;
  /** "join", "helper", "organiser" or a player's id. Without it the link only watches. */
  link?: string | undefined;
  label: string;
  about: string;
}

export function SharedLink({ live, link, label, about }: SharedLinkProps): JSX.Element {
  const t = messages().manage;
  const [isReplacing, setReplacing] = useState(false);
  const isOwn = link === "organiser";
  const url = buildEventLink(live, isOwn ? live.token : link && live.event.you.tokens?.[link]);
  const replaceLink = () =>
    notifyOnError(live.act({ type: "replace-link", link, ...(isOwn && { token: randomId(16) }) }));
  return (
    <>
      <div class="scan">
        <QrCode text={url} label={label} />
        <p>{about}</p>
      </div>
      <CopyField label={label} text={url} />
      <ReachNotice host={live.host} />
      {link && (
        <Button kind="quiet" icon="again" onClick={() => setReplacing(true)}>
          {t.replaceLink}
        </Button>
      )}
      {isReplacing && (
        <Confirm
          title={t.replaceLink}
          action={t.replaceLink}
          onClose={() => setReplacing(false)}
          onConfirm={replaceLink}
        >
          {t.replaceLinkWarning}
        </Confirm>
      )}
    </>
  );
}
