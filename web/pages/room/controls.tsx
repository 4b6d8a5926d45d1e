// The buttons under the board, which follow what the room is waiting for.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/room";
import { ballotAt } from "../../features/rooms/describe";
import { recordOf } from "../../features/rooms/rooms.section";
import { OFFERS, type Offer, type Room } from "../../features/rooms/types";
import { opponent, type Side } from "../../platform/core/types";
import { pageLink, reviewLink } from "../../platform/links";
import { Button, IconButton } from "../../ui/controls/button";
import type { Connection } from "./connection";

const TAP_GUARD_MS = 500;

export type Sheet = "chat" | "share" | "resign" | "offer-draw" | "call-off";

interface ControlsProps {
  connection: Connection;
  room: Room;
  onOpen: (sheet: Sheet) => void;
}

export function findOfferFrom(room: Room, side: Side | undefined): Offer | undefined {
  return side && OFFERS.find((offer) => room.offers[offer] === side);
}

function ReviewButton({ connection, room }: ControlsProps): JSX.Element | null {
  if (!room.result) return null;
  return (
    <Button
      icon={room.kind === "match" ? undefined : "review"}
      href={reviewLink(recordOf(room, connection.side, connection.nicknames))}
    >
      {messages().review}
    </Button>
  );
}

function EventButton({ id }: { id: string }): JSX.Element {
  return (
    <Button kind="primary" href={pageLink(`/t/${id}`)}>
      {messages().toEvent}
    </Button>
  );
}

function SpectatorControls(props: ControlsProps): JSX.Element {
  const { room, onOpen } = props;
  const t = messages();
  const free = room.status === "waiting";
  return (
    <div class="row even">
      {room.result ? (
        <ReviewButton {...props} />
      ) : room.tournament ? (
        <EventButton id={room.tournament} />
      ) : (
        <Button icon="play" href={pageLink(free ? `/r/${room.id}` : "/online")}>
          {free ? t.join : t.findGame}
        </Button>
      )}
      <Button icon="share" onClick={() => onOpen("share")}>
        {t.tools.share}
      </Button>
    </div>
  );
}

function EndControls(props: ControlsProps): JSX.Element {
  const { connection, room, onOpen } = props;
  const t = messages();
  const secondHalf = room.game % 2 === 1 && ballotAt(room.rules, room.start);
  const match = room.kind === "match";
  return (
    <div class="row end-actions">
      {room.tournament ? (
        <EventButton id={room.tournament} />
      ) : (
        room.result && (
          <Button
            kind="primary"
            icon={match || secondHalf ? undefined : "again"}
            disabled={room.offers.rematch !== null}
            onClick={() => connection.act("offer-rematch")}
          >
            {secondHalf ? t.otherSide : t.rematch}
          </Button>
        )
      )}
      {match && <Button href={pageLink("/online")}>{t.newGame}</Button>}
      <ReviewButton {...props} />
      <IconButton icon="chat" label={t.tools.chat} onClick={() => onOpen("chat")} />
    </div>
  );
}

function Answers({ connection, offer }: { connection: Connection; offer: Offer }): JSX.Element {
  const t = messages();
  // These appear where other buttons were, and a tap meant for those must not answer.
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSeen(true), TAP_GUARD_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div class="row even">
      <Button disabled={!seen} onClick={() => connection.act(`decline-${offer}`)}>
        {t.decline}
      </Button>
      <Button
        kind="primary"
        icon="check"
        disabled={!seen}
        onClick={() => connection.act(`accept-${offer}`)}
      >
        {t.accept[offer]}
      </Button>
    </div>
  );
}

export function Controls(props: ControlsProps): JSX.Element {
  const { connection, room, onOpen } = props;
  const { side, unsent } = connection;
  if (!side) return <SpectatorControls {...props} />;
  const t = messages();
  const asked = findOfferFrom(room, opponent(side));
  if (asked) return <Answers key={asked} connection={connection} offer={asked} />;
  if (room.status === "finished") return <EndControls {...props} />;
  const hasMoved = room.moves.length >= (room.turn === side ? 2 : 1);
  const unstarted = room.kind === "match" && room.moves.length < 2;
  const held = connection.reconnecting;
  return (
    <div class="tools">
      {!room.rated && room.kind !== "tournament" && (
        <Button
          kind="tool"
          icon="undo"
          disabled={held || unsent !== undefined || !hasMoved || room.offers.takeback === side}
          onClick={() => connection.act("offer-takeback")}
        >
          {t.tools.takeback}
        </Button>
      )}
      {room.agreedDraws && (
        <Button
          kind="tool"
          icon="draw"
          disabled={held || room.offers.draw === side}
          onClick={() => onOpen("offer-draw")}
        >
          {t.tools.draw}
        </Button>
      )}
      <Button
        kind="tool"
        icon={unstarted ? "close" : "resign"}
        disabled={held}
        onClick={() => onOpen(unstarted ? "call-off" : "resign")}
      >
        {unstarted ? t.tools.callOff : t.tools.resign}
      </Button>
      <Button kind="tool" icon="chat" disabled={held} onClick={() => onOpen("chat")}>
        {t.tools.chat}
      </Button>
      <Button kind="tool" icon="share" onClick={() => onOpen("share")}>
        {t.tools.share}
      </Button>
    </div>
  );
}
