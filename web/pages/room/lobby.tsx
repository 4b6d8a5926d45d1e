// A room before its game: the invitation that a visitor sees, and the wait of whoever came first.
import type { ComponentChildren, JSX } from "preact";
import networkMessages from "#locales/network";
import messages from "#locales/room";
import roomMessages from "#locales/rooms";
import terms from "#locales/terms";
import { showCode } from "../../features/rooms/code";
import { ballotAt, describeRoomError } from "../../features/rooms/describe";
import { NameField, useRoomSubmission } from "../../features/rooms/forms";
import { describeClock } from "../../features/rooms/time-control";
import type { Room } from "../../features/rooms/types";
import { ruleSet } from "../../platform/core/facts";
import { opponent, type Side } from "../../platform/core/types";
import type { KnownHost } from "../../platform/network/host";
import { asApiError } from "../../platform/network/http";
import { Diagram } from "../../ui/board/diagram";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { notify } from "../../ui/shell/notices";
import type { Connection } from "./connection";
import { SeatLink, ShareRoom } from "./share";

export interface RoomProps {
  connection: Connection;
  room: Room;
  host: KnownHost;
}

function MatchOptions({ room, side }: { room: Room; side: Side }): JSX.Element {
  const t = messages();
  const ballot = ballotAt(room.rules, room.start);
  return (
    <div class="room-terms">
      <Diagram rules={room.rules} fen={room.start} bottom={side} />
      <ul>
        <li>
          <span>
            <strong>{terms().rules[room.rules]}</strong>
            <span class="muted">
              {room.start === ruleSet(room.rules).start
                ? terms().rulesSummary[room.rules]
                : ballot
                  ? `${roomMessages().ballot.numbered(ballot)}: ${ballot.moves}`
                  : t.fromPosition}
            </span>
          </span>
        </li>
        <li>
          <Icon name="clock" />
          {describeClock(room.clock)}
        </li>
        <li>
          <span class={`piece ${side}-man`} />
          {t.youPlay[room.turn === side ? "first" : "second"]({ side: terms().side[side] })}
        </li>
      </ul>
      {!room.clock?.days && <p class="muted">{t.awayRule[room.clock ? "timed" : "untimed"]}</p>}
    </div>
  );
}

function Lobby(props: {
  heading: ComponentChildren;
  kind: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`lobby ${props.kind}`}>
      <div class="lobby-heading">{props.heading}</div>
      {props.children}
    </div>
  );
}

export function Waiting({ connection, room, host, side }: RoomProps & { side: Side }): JSX.Element {
  const t = messages();
  const heading = (
    <>
      <h1>{t.invite}</h1>
      <p class="waiting-line" role="status">
        {connection.reconnecting ? networkMessages().reconnecting : t.waitingForFriend}
      </p>
    </>
  );
  return (
    <Lobby kind="waiting" heading={heading}>
      <div class="card stack">
        <ShareRoom id={room.id} host={host} message={t.share.invitation} />
        <p class="muted">{t.mayLeave}</p>
        {connection.seat && <SeatLink id={room.id} host={host} token={connection.seat.token} />}
      </div>
      <MatchOptions room={room} side={side} />
    </Lobby>
  );
}

export function Invitation({
  connection,
  room,
  onWatch,
}: RoomProps & { onWatch: () => void }): JSX.Element {
  const t = messages();
  const side = room.players.black ? "red" : "black";
  const other = room.players[opponent(side)];
  const { busy, errorAlert, onSubmit } = useRoomSubmission(() =>
    connection.join().catch((error) => {
      // This form goes once the room is full, and would take its message with it.
      if (asApiError(error).code !== "room-full") throw error;
      notify(describeRoomError(error));
    }),
  );
  const heading = (
    <>
      <h1>
        {other?.name ? (
          <>
            <bdi>{other.name}</bdi> {t.invitesYou}
          </>
        ) : (
          t.invited
        )}
      </h1>
      <p class="muted">{t.room({ code: showCode(room.id) })}</p>
    </>
  );
  return (
    <Lobby kind="invitation" heading={heading}>
      <MatchOptions room={room} side={side} />
      <form class="card stack" onSubmit={onSubmit}>
        <NameField />
        {errorAlert}
        <div class="main-action">
          <Button kind="primary" type="submit" icon="play">
            {busy ? t.joining : t.join}
          </Button>
        </div>
        <Button kind="quiet" icon="eye" onClick={onWatch}>
          {t.watch}
        </Button>
      </form>
    </Lobby>
  );
}
