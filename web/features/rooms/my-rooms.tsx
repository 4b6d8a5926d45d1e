import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import messages from "#locales/friend";
import terms from "#locales/terms";
import { opponent, type Side } from "../../platform/core/types";
import { formatDate } from "../../platform/i18n/language";
import { pageLink } from "../../platform/links";
import { useFetched } from "../../platform/network/use-fetched";
import { IconButton } from "../../ui/controls/button";
import { showCode } from "./code";
import {
  changeSeat,
  markSeatLost,
  type SavedSeat,
  savedSeats,
  storeFinishedGame,
} from "./rooms.section";
import type { Room } from "./types";
import { type Found, useRooms } from "./use-rooms";

// Long enough to learn of a game that ended while one was away.
const FINISHED_LISTED_MS = 24 * 3600 * 1000;

/** The room as the seat's token sees it, read again whenever the public state has changed. */
function useOwnRoom({ id, token }: SavedSeat, seq: number | undefined): Room | undefined {
  const path = seq === undefined ? undefined : `/rooms/${id}`;
  const { value: room, error } = useFetched<Room>(path, { token, version: seq });
  const isLost = error?.status === 401 || room?.you === null;
  useEffect(() => {
    if (isLost) return markSeatLost(id);
    if (!room) return;
    storeFinishedGame(room);
    const isOld = room.status === "finished" && room.now - room.updatedAt > FINISHED_LISTED_MS;
    if (isOld) changeSeat(id, { listed: false });
  }, [room, isLost]);
  return room;
}

function describeStatus(room: Room, side: Side): { text: string; urgent?: boolean } {
  const t = messages().standing;
  if (room.status === "waiting") return { text: t.waiting };
  if (room.offers.rematch === opponent(side)) return { text: t.rematch, urgent: true };
  if (room.result === "draw") return { text: terms().result.draw };
  if (room.result) return { text: room.result === side ? t.won : t.lost };
  return room.turn === side ? { text: terms().yourTurn, urgent: true } : { text: t.theirTurn };
}

function RoomRow({ saved, found }: { saved: SavedSeat; found: Found | undefined }): JSX.Element {
  const t = messages();
  const room = useOwnRoom(saved, found === "gone" ? undefined : found?.seq);
  const side = room?.you;
  const state = room && side && describeStatus(room, side);
  const name = side && room?.players[opponent(side)]?.name;
  const title = name ?? showCode(saved.id);
  const day = room && formatDate(room.updatedAt, { day: "numeric", month: "short" });
  return (
    <li>
      <a href={pageLink(`/r/${saved.id}`)}>
        <span class={side ? `piece ${side}-man` : "piece"} />
        <span class="link-text">
          <strong class={name ? undefined : "room-code"}>
            <bdi>{title}</bdi>
          </strong>
          <span class="muted">
            {room
              ? `${terms().rulesShort[room.rules]} · ${day?.replace(" ", "\u00a0")}`
              : found === "gone"
                ? t.notFound
                : "…"}
          </span>
        </span>
        {state && <span class={state.urgent ? "tag attention" : "tag"}>{state.text}</span>}
      </a>
      {(found === "gone" || (room && room.status !== "playing")) && (
        <IconButton
          icon="close"
          label={t.unlist({ room: title })}
          onClick={() => changeSeat(saved.id, { listed: false })}
        />
      )}
    </li>
  );
}

export function MyRooms(): JSX.Element | null {
  const listed = savedSeats().filter((seat) => seat.listed);
  const { found } = useRooms(listed.map(({ id }) => id));
  if (listed.length === 0) return null;
  return (
    <section class="labelled" aria-label={messages().myRooms}>
      <h2>{messages().myRooms}</h2>
      <ul class="card link-list">
        {listed.map((saved) => (
          <RoomRow key={saved.id} saved={saved} found={found[saved.id]} />
        ))}
      </ul>
    </section>
  );
}
