import "../../ui/styles/forms.css";
import "../../features/players/players.css";
import "./room.css";
import "./lobby.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/room";
import roomMessages from "#locales/rooms";
import { readCode, showCode } from "../../features/rooms/code";
import { describeRoomError } from "../../features/rooms/describe";
import { isToken, savedSeat } from "../../features/rooms/rooms.section";
import type { Room } from "../../features/rooms/types";
import { type GameText, isSide, type Side } from "../../platform/core/types";
import { language } from "../../platform/i18n/language";
import { link, pageLink, reviewLink } from "../../platform/links";
import { useHost } from "../../platform/network/host";
import type { ApiError } from "../../platform/network/http";
import { useFetched } from "../../platform/network/use-fetched";
import { playerToken } from "../../platform/players/player.section";
import type { SavedGame } from "../../platform/storage/games.section";
import { replaceUrl } from "../../platform/storage/history";
import { Button } from "../../ui/controls/button";
import { mountPage } from "../../ui/shell/mount";
import { notify } from "../../ui/shell/notices";
import { Connection } from "./connection";
import { Game } from "./game";
import { Invitation, Waiting } from "./lobby";
import { RoomNotification } from "./notifications";

const RESULT_SHOWN_MS = 6000;

const id = readCode(location.pathname);
const linkedToken = new URLSearchParams(location.hash.slice(1)).get("seat");
const notifications = new RoomNotification(id);

/** Leaves in the address bar only what is safe to copy from it, and says if a seat link failed. */
function cleanUrl({ id, seat }: Connection): void {
  const query = new URLSearchParams(location.search);
  query.delete("openExternalBrowser");
  query.delete("hl");
  replaceUrl(link(`/r/${id}`) + (`${query}` && `?${query}`));
  if (linkedToken === null || linkedToken === seat?.token) return;
  notify(seat ? messages().seatLink.otherSeat : messages().seatLink.invalid);
}

/** The next round's board is handed out there, and whoever lingered here would forfeit it. */
function redirectToTournament(room: Room | undefined): void {
  if (room?.tournament) location.replace(pageLink(`/t/${room.tournament}`));
}

function connect(id: string): Connection {
  // A seat that this browser holds comes first, since replacing it would lose it.
  const tokens = [savedSeat(id)?.token, linkedToken, playerToken()].filter(isToken);
  const created: Connection = new Connection(id, tokens, {
    seen: notifications.seen.get() ?? 0,
    onRoom(room, before) {
      if (!before) cleanUrl(created);
      notifications.onRoom(room, before, created.side);
      const justEnded = before?.status === "playing" && room.status === "finished";
      if (justEnded && created.side) setTimeout(() => redirectToTournament(room), RESULT_SHOWN_MS);
    },
    onEvent: (event) => created.room && notifications.onEvent(event, created.room, created.side),
  });
  return created;
}

const requestedGame = Number(new URLSearchParams(location.search).get("game"));
// Created by the first render, since the seats are not loaded from storage before it.
let connection: Connection | undefined;

function Missing({ why }: { why: string }): JSX.Element {
  return (
    <div class="column stack">
      <h1>{messages().missing}</h1>
      <p>{why}</p>
      <div class="row">
        <Button kind="primary" icon="friend" href={pageLink("/friend")}>
          {messages().toFriendPage}
        </Button>
      </div>
    </div>
  );
}

interface Played
  extends GameText,
    Pick<SavedGame, "result">,
    Pick<Room, "reason">,
    Record<Side, string | null> {
  game: number;
  startedAt: number;
}

/** Passes on to the review of one of the room's games. */
function PastGame({ id, number }: { id: string; number: number }): JSX.Element {
  const { value, error } = useFetched<{ games: Played[] }>(`/rooms/${id}/games?lang=${language()}`);
  const played = value?.games.find(({ game }) => game === number);
  useEffect(() => {
    if (!played) return;
    const { black, red, reason, startedAt: time } = played;
    const side = new URLSearchParams(location.search).get("side");
    const record = {
      id: `room-${id}-${number}`,
      side: isSide(side) ? side : null,
      reason: reason === "called-off" ? null : reason,
      names: { ...(black && { black }), ...(red && { red }) },
    };
    location.replace(reviewLink({ ...played, ...record, time }));
  }, [played]);
  if (error && !error.passing) return <Missing why={describeRoomError(error)} />;
  if (value && !played) return <Missing why={messages().noSuchGame({ number })} />;
  return <Opening id={id} error={error} />;
}

function Opening({ id, error }: { id: string; error: ApiError | undefined }): JSX.Element {
  const t = messages();
  return (
    <div class="column">
      <h1 class="visually-hidden">{t.room({ code: showCode(id) })}</h1>
      <p class={error ? "notice" : "muted"} role="status">
        {error?.status === 429 ? describeRoomError(error) : error ? t.cannotOpen : t.opening}
      </p>
    </div>
  );
}

function RoomPage(): JSX.Element {
  if (id && !requestedGame) connection ??= connect(id);
  const host = useHost();
  const [watching, setWatching] = useState(new URLSearchParams(location.search).has("watch"));
  const gone = connection?.error?.status === 404;
  // Undoing a round deletes its rooms.
  useEffect(() => (gone ? redirectToTournament(connection?.room) : undefined), [gone]);
  if (id && requestedGame) return <PastGame id={id} number={requestedGame} />;
  if (!connection) return <Missing why={roomMessages().errors["bad-code"]} />;
  const { room, error, side } = connection;
  if (gone) return <Missing why={describeRoomError(error)} />;
  if (!room) return <Opening id={connection.id} error={error} />;
  const props = { connection, room, host };
  const waiting = room.status === "waiting";
  if (!side && (connection.joining || (waiting && !watching))) {
    return <Invitation {...props} onWatch={() => setWatching(true)} />;
  }
  return side && waiting ? (
    <Waiting {...props} side={side} />
  ) : (
    <Game {...props} notifications={notifications} />
  );
}

function title(): string {
  const prefix = connection?.room && notifications.getTitlePrefix(connection.room, connection.side);
  return [prefix, id ? messages().room({ code: showCode(id) }) : messages().missing]
    .filter(Boolean)
    .join(" · ");
}

// A seat link opened over this very room changes only the fragment.
addEventListener("hashchange", () => location.reload());
mountPage(RoomPage, title);
