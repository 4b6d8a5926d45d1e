// Notifies the player of events: sounds, notices, speech bubbles and the tab's title.

import messages from "#locales/room";
import terms from "#locales/terms";
import {
  isLiveGame,
  OFFERS,
  type Offer,
  type Phrase,
  type Room,
  type RoomEvent,
} from "../../features/rooms/types";
import { opponent, type Side } from "../../platform/core/types";
import { showTime } from "../../platform/i18n/duration";
import { signalChange } from "../../platform/storage/signal";
import { TabValue } from "../../platform/storage/tab";
import { playSound } from "../../ui/board/sound";
import { announce, notify } from "../../ui/shell/notices";

const VISIBLE_MS = 7000;
// A tab that has never shown this room leaves out what was said longer ago than this.
const FRESH_MS = 5 * 60_000;
const TICK_MS = 250;
const QUEUED_VISIBLE_MS = 2500;

interface Bubble {
  seq: number;
  phrase: Phrase;
  shownMs: number;
}

/** Something that is shown for a few seconds. */
class Transient<T> {
  constructor(public value: T | undefined) {
    setTimeout(() => {
      this.value = undefined;
      signalChange();
    }, VISIBLE_MS);
  }
}

export class RoomNotification {
  /** By seat, what is yet to be read of each player's phrases. The first is showing. */
  readonly bubbles: Bubble[][] = [[], []];
  /** The other player's last phrase that has had its time on the screen. */
  readonly seen: TabValue<number>;
  private openedAt = 0;
  /** What has just become of an offer. */
  answer: Transient<Offer | "taken-back"> | undefined;
  /** The friend joined while the tab was hidden, and it has not been shown since. */
  private joinedUnseen = false;

  constructor(id: string | undefined) {
    this.seen = new TabValue(`seen-${id}`);
    setInterval(() => this.ageBubbles(), TICK_MS);
    document.addEventListener("visibilitychange", () => {
      this.joinedUnseen = false;
      signalChange();
    });
  }

  /** A phrase's time passes only while it can be seen. */
  private ageBubbles(): void {
    if (document.hidden || document.querySelector("dialog[open]")) return;
    for (const waiting of this.bubbles) {
      const [first, second] = waiting;
      if (!first) continue;
      first.shownMs += TICK_MS;
      if (first.shownMs < (second ? QUEUED_VISIBLE_MS : VISIBLE_MS)) continue;
      waiting.shift();
      if (first.seq) this.seen.set(first.seq);
      signalChange();
    }
  }

  onRoom(room: Room, before: Room | undefined, side: Side | undefined): void {
    if (!before) this.openedAt = room.seq;
    if (before?.you && !room.you) notify(messages().seatFreed);
    if (!before || !side) return;
    if (before.you && before.status === "waiting" && room.status !== "waiting") {
      this.joinedUnseen = document.hidden;
      playSound("alert");
      announce(describeJoin(room, side));
    } else if (room.result && !before.result) {
      playSound(room.result === "draw" ? "draw" : room.result === side ? "win" : "loss");
    } else if (
      room.seq > before.seq &&
      getPendingAction(room, side) !== getPendingAction(before, side)
    ) {
      const action = getPendingAction(room, side);
      if (action === "offer" || (action && document.hidden)) playSound("alert");
    } else if (getForfeitMs(room) !== undefined && getForfeitMs(before) === undefined) {
      playSound("alert");
    }
  }

  onEvent(event: RoomEvent, room: Room, side: Side | undefined): void {
    if (!event.side) return;
    // Each rematch swaps the sides.
    const speaker = (room.game - event.game) % 2 ? opponent(event.side) : event.side;
    const player = room.players[speaker];
    const theirs = side && speaker !== side;
    const live = event.seq > this.openedAt;
    const missed = theirs && (this.seen.get() !== undefined || room.now - event.at < FRESH_MS);
    if (event.phrase && player && (live || missed)) {
      this.bubbles[player.seat]?.push({
        seq: theirs ? event.seq : 0,
        phrase: event.phrase,
        shownMs: 0,
      });
      announce(`${player.name ?? terms().side[speaker]}: ${messages().phrases[event.phrase]}`);
    }
    if (event.phrase || !live || event.game !== room.game) return;
    const declined = OFFERS.find((offer) => theirs && event.type === `decline-${offer}`);
    const answer = event.type === "accept-takeback" ? "taken-back" : declined;
    this.answer = answer && new Transient(answer);
  }

  /** What the tab's title should begin with. */
  getTitlePrefix(room: Room, side: Side | undefined): string | undefined {
    if (!side) return undefined;
    const forfeitMs = document.hidden ? getForfeitMs(room) : undefined;
    if (forfeitMs !== undefined) {
      return `🔔 ${terms().yourTurn} · ${messages().comeBack({ time: showTime(forfeitMs) })}`;
    }
    const action = getPendingAction(room, side);
    const text = this.joinedUnseen
      ? describeJoin(room, side)
      : action &&
        (action === "turn"
          ? terms().yourTurn
          : messages().isAnswerRequested({ who: messages().who[room.kind] }));
    return text && document.hidden ? `🔔 ${text}` : text;
  }
}

/** The time until this player can lose for being absent, if the server counts them as absent. */
function getForfeitMs(room: Room): number | undefined {
  return isLiveGame(room) && room.turn === room.you ? (room.claimIn ?? undefined) : undefined;
}

/** What the room is waiting on this side for. */
function getPendingAction(room: Room, side: Side): "offer" | "turn" | undefined {
  if (OFFERS.some((offer) => room.offers[offer] === opponent(side))) return "offer";
  return room.status === "playing" && room.turn === side ? "turn" : undefined;
}

function describeJoin(room: Room, side: Side): string {
  return messages().joined({ name: room.players[opponent(side)]?.name ?? messages().friend });
}
