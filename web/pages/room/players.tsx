// The two players side by side: name, clock, score, whether they are here, and what they say.
import type { JSX } from "preact";
import messages from "#locales/room";
import terms from "#locales/terms";
import { BotTag, playerLink, showRating } from "../../features/players/card";
import { Clock } from "../../features/rooms/countdown";
import { showScore } from "../../features/rooms/describe";
import type { Room } from "../../features/rooms/types";
import { opponent, type Side } from "../../platform/core/types";
import { Image } from "../../ui/controls/picture";
import type { Connection } from "./connection";
import type { RoomNotification } from "./notifications";

interface PlayersProps {
  connection: Connection;
  room: Room;
  notifications: RoomNotification;
  /** Counting a move that is on its way. */
  turn: Side;
  first: Side;
}

function PlayerClock({
  connection,
  room,
  side,
}: PlayersProps & { side: Side }): JSX.Element | null {
  if (!room.clock) return null;
  const { unsent, receivedAt } = connection;
  // Out of touch, only one's own clock is known to be running: the other may have moved.
  const known = !connection.error || connection.side === side;
  const runs = room.clock.running === side && !room.paused;
  // Stopped by one's own move, unless that is stuck: the server's clock runs until it arrives.
  const moved = connection.outbox.stuck ? undefined : unsent?.at;
  const stoppedAt = runs ? (moved ?? (known ? undefined : connection.lostAt)) : undefined;
  const spent = stoppedAt === undefined ? 0 : Math.max(0, stoppedAt - receivedAt);
  return (
    <Clock
      label={messages().clockOf({ side: terms().side[side] })}
      ms={room.clock[side] - spent}
      since={runs && stoppedAt === undefined ? receivedAt : undefined}
    />
  );
}

function PlayerCard(props: PlayersProps & { side: Side }): JSX.Element {
  const { connection, room, notifications, turn, side } = props;
  const t = messages();
  const player = room.players[side];
  const own = connection.side === side;
  const away =
    player && !own && !connection.playerAt(side)?.bot && !player.present && !connection.error;
  const fallback = own ? t.you : connection.side ? t.friend : terms().side[side];
  const card = connection.playerAt(side);
  const name = player?.player ? (connection.nicknames[side] ?? "…") : (player?.name ?? fallback);
  const role = card
    ? showRating(card.ratings[room.rules])
    : own && player?.name
      ? t.you
      : terms().side[side];
  const scored = player && (room.game > 1 || (room.result && !card));
  const phrase = player && notifications.bubbles[player.seat]?.[0]?.phrase;
  const active = room.status === "playing" && turn === side;
  return (
    <div class={active ? "player active" : "player"} data-side={side}>
      <span class="player-mark">
        {card && <Image card={card} />}
        <span class={`piece ${side}-man`} />
      </span>
      <span class="player-text">
        {card && room.status === "finished" ? (
          <a class="player-name" href={playerLink(card)}>
            {name}
          </a>
        ) : (
          <bdi class="player-name">{player ? name : t.emptySeat}</bdi>
        )}
        <span class="player-note">
          <BotTag card={card} />
          {away && <span class="away">{t.away}</span>}
          {scored ? (
            <span class="score">
              {away
                ? showScore(player.score)
                : t.points({ score: showScore(player.score), count: Math.ceil(player.score) })}
            </span>
          ) : (
            !away && role
          )}
        </span>
        <PlayerClock {...props} />
      </span>
      {phrase && (
        <span key={phrase} class="bubble" aria-hidden="true">
          {t.phrases[phrase]}
        </span>
      )}
    </div>
  );
}

export function Players(props: PlayersProps): JSX.Element {
  return (
    <div class="players">
      <PlayerCard {...props} side={props.first} />
      <PlayerCard {...props} side={opponent(props.first)} />
    </div>
  );
}
