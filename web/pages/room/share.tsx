// Sharing a room, its game, or one's own seat in it.
import type { JSX } from "preact";
import messages from "#locales/room";
import roomMessages from "#locales/rooms";
import { showCode } from "../../features/rooms/code";
import { roomLink } from "../../features/rooms/host";
import { ShareGame } from "../../features/rooms/share-game";
import { ShareLink } from "../../features/rooms/share-link";
import type { Room } from "../../features/rooms/types";
import type { KnownHost } from "../../platform/network/host";
import { Button } from "../../ui/controls/button";
import { CopyField } from "../../ui/controls/copy-field";
import { Dialog } from "../../ui/controls/dialog";
import { QrCode } from "../../ui/controls/qr";
import type { Connection } from "./connection";

interface ShareProps {
  id: string;
  host: KnownHost;
  /** The words that go with the link. */
  message: string;
}

export function ShareRoom({ id, host, message }: ShareProps): JSX.Element {
  const t = messages().share;
  const url = roomLink(host, id);
  return (
    <>
      <ShareLink host={host} url={url} label={t.link} message={message} />
      <div class="scan">
        <QrCode text={url} label={roomMessages().qrFor({ code: showCode(id) })} />
        <div>
          <p class="muted">{roomMessages().roomCode}</p>
          <p class="room-code">{showCode(id)}</p>
          <p class="muted">{t.scanOrType}</p>
        </div>
      </div>
    </>
  );
}

/** The token is in the fragment, which no server or proxy sees. */
export function SeatLink(props: { id: string; host: KnownHost; token: string }): JSX.Element {
  const t = messages().seatLink;
  const url = `${roomLink(props.host, props.id)}#seat=${encodeURIComponent(props.token)}`;
  return (
    <details
      class="seat-link divided"
      onToggle={(event) => event.currentTarget.scrollIntoView({ block: "nearest" })}
    >
      <summary>{t.title}</summary>
      <div class="stack">
        <p class="muted">{t.how}</p>
        <p class="notice">{t.warning}</p>
        <CopyField label={t.label} text={url} />
        {/ Line\//.test(navigator.userAgent) && <Button href={url}>{t.leaveLine}</Button>}
      </div>
    </details>
  );
}

interface ShareDialogProps {
  connection: Connection;
  room: Room;
  host: KnownHost;
  onClose: () => void;
}

export function ShareDialog(props: ShareDialogProps): JSX.Element {
  const { connection, room, host, onClose } = props;
  const t = messages().share;
  return (
    <Dialog title={t.title} onClose={onClose}>
      <ShareGame game={room} bottom={connection.side}>
        {room.status !== "waiting" && <p class="muted">{t.toWatch}</p>}
        <ShareRoom id={room.id} host={host} message={t.watchUs} />
        {connection.seat?.byPlayer === false && (
          <SeatLink id={room.id} host={host} token={connection.seat.token} />
        )}
      </ShareGame>
    </Dialog>
  );
}
