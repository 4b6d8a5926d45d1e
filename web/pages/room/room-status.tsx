// The line under the board: the one thing that this reader most needs to know now.
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import networkMessages from "#locales/network";
import messages from "#locales/room";
import terms from "#locales/terms";
import { RatingChange } from "../../features/players/card";
import { useCountdown } from "../../features/rooms/countdown";
import type { Room } from "../../features/rooms/types";
import { isCaptureDue } from "../../platform/core/rules";
import { type GameState, opponent, type Side } from "../../platform/core/types";
import { DAY_MS, showTime } from "../../platform/i18n/duration";
import { describeCountdown, describeReason } from "../../platform/i18n/outcome";
import type { FinishedGame } from "../../platform/players/types";
import { Status } from "../../ui/controls/board-layout";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { RulesName } from "../../ui/controls/rules-switch";
import type { Connection } from "./connection";
import { findOfferFrom } from "./controls";
import type { RoomNotification } from "./notifications";

interface RoomStatusProps {
  connection: Connection;
  room: Room;
  notifications: RoomNotification;
  /** The player's own record of a rated game that has ended. */
  rated: FinishedGame | undefined;
  /** Counting a move that is on its way. */
  game: GameState;
  /** The board's explanation of a refused move. */
  note: string | undefined;
  /** Given while an earlier position is shown. */
  onReturn: (() => void) | undefined;
}

interface Line {
  tone?: "note" | "good" | undefined;
  title?: ComponentChildren;
  text?: ComponentChildren;
  action?: { label: string; run: () => void };
}

function getResultLine({ room, rated }: RoomStatusProps, side: Side | undefined): Line | undefined {
  const t = messages();
  const { result, reason } = room;
  if (reason === "called-off") return { tone: "note", title: t.calledOff, text: t.callOffWarning };
  if (!result || !reason) return undefined;
  const own = result === side ? t.youWon : t.youLost;
  const title = side && result !== "draw" ? own : terms().result[result];
  return {
    tone: result === side ? "good" : "note",
    title:
      rated?.change == null ? (
        title
      ) : (
        <>
          {title} <RatingChange change={rated.change} />
        </>
      ),
    text: describeReason(result, reason),
  };
}

function getAwayLine(
  { connection, room }: RoomStatusProps,
  side: Side,
  wait: number,
): Line | undefined {
  if (room.claimIn === null || room.turn === side) return undefined;
  const t = messages();
  const title = t.isAway({ who: t.who[room.kind] });
  if (wait === 0) {
    return { tone: "note", title, action: { label: t.claim, run: () => connection.act("claim") } };
  }
  const countdown = hideFromScreenReaders(
    (room.kind === "friend" ? t.claimIn : t.winIn)({ time: showTime(wait) }),
  );
  return {
    title,
    text: wait > DAY_MS ? t.gameWaits({ count: Math.round(wait / DAY_MS) }) : countdown,
  };
}

/** Hidden from screen readers, which would read the whole line out every second. */
function hideFromScreenReaders(text: string): JSX.Element {
  return <span aria-hidden="true">{text}</span>;
}

function getTurnLine({ room, game }: RoomStatusProps, side: Side | undefined): Line {
  const t = messages();
  if (room.status === "waiting") return { title: t.waitingForPlayers };
  const theirs = side
    ? t.theirTurn({ who: t.who[room.kind] })
    : terms().turnOf({ side: terms().side[game.turn] });
  const clocksWait = room.clock && !room.clock.running && room.moves.length < 2;
  const opening = room.game > 1 && game.played.length === 0 && side ? t.sidesSwapped : undefined;
  const countdown = describeCountdown(room.rules, game.quietPlies);
  const tone = countdown ? "note" : undefined;
  const text = countdown ?? opening ?? (clocksWait ? t.clocksWait : undefined);
  if (game.turn !== side) return { tone, title: theirs, text };
  // A friend's link may be someone's first sight of the game.
  const mustCapture = isCaptureDue(room.rules, game.fen) ? terms().mustCapture : undefined;
  const firstMove = room.game === 1 && game.played.length < 2 ? terms().firstMove : undefined;
  return { tone, title: terms().yourTurn, text: mustCapture ?? text ?? firstMove };
}

function getBaseLine(props: RoomStatusProps, claimWait: number, startWait: number): Line {
  const { connection, room, note } = props;
  const { side, unsent } = connection;
  const ended = getResultLine(props, side);
  if (ended) return ended;
  if (note) return { tone: "note", text: note };
  const away = side && getAwayLine(props, side, claimWait);
  const line = away ?? getTurnLine(props, side);
  const starting = !away && !unsent && room.startIn !== null;
  return starting
    ? { ...line, text: hideFromScreenReaders(messages().startIn({ time: showTime(startWait) })) }
    : line;
}

function chooseLine(props: RoomStatusProps, line: Line): Line {
  const { connection, room, onReturn } = props;
  const { side } = connection;
  const t = messages();
  if (connection.reconnecting) {
    const running = room.clock?.running && !room.paused ? t.clockMayRun : t.gameKept;
    const text = connection.unsent ? t.moveKept : running;
    return { tone: "note", title: networkMessages().reconnecting, text };
  }
  // An offer of a rematch leaves the result where it is.
  const asked = side && findOfferFrom(room, opponent(side));
  const asking = asked && t.offered[asked]({ who: t.who[room.kind] });
  if (asking)
    return asked === "rematch" ? { ...line, text: asking } : { tone: "note", title: asking };
  if (onReturn) return { text: t.lookingBack, action: { label: t.backToGame, run: onReturn } };
  const own = findOfferFrom(room, side);
  if (own && !line.action) {
    const action = { label: t.withdraw, run: () => connection.act(`decline-${own}`) };
    return { ...line, text: line.title ? t.youOffered[own] : line.text, action };
  }
  const answer = props.notifications.answer?.value;
  return answer && line.title ? { ...line, text: t.offerEnded[answer] } : line;
}

export function RoomStatus(props: RoomStatusProps): JSX.Element {
  const { connection, room } = props;
  const { receivedAt, side } = connection;
  const claimWait = useCountdown(room.claimIn ?? 0, room.claimIn ? receivedAt : undefined, 1000);
  const startWait = useCountdown(room.startIn ?? 0, room.startIn ? receivedAt : undefined, 1000);
  // Between strangers, leaving loses without anyone having to ask.
  const forfeits = room.kind !== "friend" && room.claimIn !== null && claimWait === 0;
  useEffect(() => {
    if (forfeits && side && room.turn !== side) connection.act("claim");
  }, [forfeits]);
  const { tone, title, text, action } = chooseLine(props, getBaseLine(props, claimWait, startWait));
  const showsResult = room.result && !connection.reconnecting;
  return (
    <div class={`room-status ${tone ?? "plain"}`}>
      <Status>
        <p>
          {title && <strong>{title}</strong>}
          {text && <span>{text}</span>}
        </p>
        {action && <Button onClick={action.run}>{action.label}</Button>}
      </Status>
      {(!tone || showsResult) && !action && (
        <div class="room-facts">
          <RulesName rules={room.rules} />
          {room.spectators > 0 && (
            <span
              class="spectators"
              role="img"
              aria-label={messages().spectators({ count: room.spectators })}
            >
              <Icon name="eye" />
              {connection.side
                ? room.spectators
                : messages().spectators({ count: room.spectators })}
            </span>
          )}
        </div>
      )}
    </div>
  );
}
