// One tab's connection to a room. The seat is whatever the server says that the token holds: a
// stored seat number is never trusted, since the seat may have been freed and taken since.

import { nickname } from "../../features/players/card";
import { describeRoomError } from "../../features/rooms/describe";
import {
  markSeatLost,
  playerName,
  savedSeat,
  saveSeat,
  storeFinishedGame,
} from "../../features/rooms/rooms.section";
import {
  type Action,
  isLiveGame,
  type Phrase,
  type Room,
  type RoomEvent,
  SIDES,
} from "../../features/rooms/types";
import {
  getUnsentMove,
  setUnsentMove,
  type UnsentMove,
} from "../../features/rooms/unsent-moves.section";
import type { Side } from "../../platform/core/types";
import {
  ApiError,
  asApiError,
  Outbox,
  request,
  requestWithRetry,
} from "../../platform/network/http";
import { type Following, follow } from "../../platform/network/stream";
import { awaitedRoom, playerToken, session } from "../../platform/players/player.section";
import type { Player } from "../../platform/players/types";
import { randomId } from "../../platform/storage/section";
import { signalChange } from "../../platform/storage/signal";
import { notify } from "../../ui/shell/notices";

const HIDDEN_URGENT_MS = 3000;
// The timeout while a clock runs, short enough for a retry to count.
const URGENT_REPLY_MS = 5000;

export interface Listeners {
  /** The last event that a player has already been shown, for those that came while away. */
  seen: number;
  /** Each event once, after the state that follows from it. */
  onEvent: (event: RoomEvent) => void;
  onRoom: (room: Room, before: Room | undefined) => void;
}

export class Connection {
  room: Room | undefined;
  /** When the room arrived, by performance.now(). */
  receivedAt = 0;
  /** Why the last read of the room failed. */
  error: ApiError | undefined;
  /** When reads began to fail, by performance.now(). */
  lostAt = 0;
  /** Set once the server has confirmed it. */
  seat: { token: string; number: number; byPlayer: boolean } | undefined;
  /** Shown on the board already, until the server's state has it or refuses it. */
  unsent: (UnsentMove & { at: number }) | undefined;
  /** The room may be full already, and this browser not yet know that it has a seat. */
  joining = false;
  readonly outbox = new Outbox();
  private readonly pendingActions = new Set<Action | Phrase>();
  /** Each player of the site who sits here, by id. Null if deleted. */
  readonly players = new Map<string, Player | null | undefined>();
  private positionShownAt = 0;
  private lastEventSeq: number | undefined;
  private events: RoomEvent[] = [];
  private streamToken: string | undefined;
  private readonly following: Following;

  /** The tokens may hold a seat; the first that does is used. */
  constructor(
    readonly id: string,
    private readonly tokens: string[],
    private readonly listeners: Listeners,
  ) {
    this.following = follow({
      read: (waitMs) => this.read(waitMs),
      urgent: () => this.clockRuns,
      stream: () => {
        this.events = [];
        this.streamToken = this.seat?.token;
        return { path: `/rooms/${id}/events?after=${this.lastEventSeq}`, token: this.streamToken };
      },
      onMessage: (type, data) =>
        type === "state" ? this.onStreamState(data as Room) : this.events.push(data as RoomEvent),
      onError: (error) => {
        if (!this.error) this.lostAt = performance.now();
        this.error = error;
        signalChange();
      },
      hiddenMs: () => this.getHiddenPollMs(),
    });
  }

  get side(): Side | undefined {
    return (this.seat && this.room?.you) ?? undefined;
  }

  /** 0 keeps the stream open, so that a player in another tab does not forfeit as absent. */
  private getHiddenPollMs(): number | undefined {
    const { room } = this;
    if (room?.status !== "playing") return HIDDEN_URGENT_MS;
    if (!isLiveGame(room)) return undefined;
    return this.seat && room.kind !== "friend" ? 0 : HIDDEN_URGENT_MS;
  }

  /** Whether a delay of seconds can lose the game. */
  private get clockRuns(): boolean {
    const { clock, startIn } = this.room ?? {};
    return Boolean(clock?.running || startIn) && !clock?.days;
  }

  /** The nicknames of the sides that the site's players hold. */
  get nicknames(): Partial<Record<Side, string>> {
    const known = SIDES.flatMap((side) => {
      const card = this.playerAt(side);
      return card === undefined ? [] : [[side, nickname(card)]];
    });
    return Object.fromEntries(known);
  }

  playerAt(side: Side): Player | null | undefined {
    return this.players.get(this.room?.players[side]?.player ?? "");
  }

  get reconnecting(): boolean {
    return this.error !== undefined || this.outbox.stuck || this.room?.paused === true;
  }

  async join(): Promise<void> {
    // Saved first, so that a lost reply or a closed tab cannot lose the seat.
    const token = savedSeat(this.id)?.token ?? randomId(24);
    if (!savedSeat(this.id)) saveSeat({ id: this.id, token, seat: null, listed: false });
    this.joining = true;
    try {
      await requestWithRetry(`/rooms/${this.id}/join`, { body: { name: playerName(), token } });
    } finally {
      this.tokens.unshift(token);
      await this.refresh();
      this.joining = false;
      this.following.restart();
      signalChange();
    }
  }

  play(move: string): void {
    if (!this.room || this.unsent) return;
    const { game, seq, moves } = this.room;
    const spent = Math.round(performance.now() - this.positionShownAt);
    this.sendMove({ game, seq, move, ply: moves.length + 1, key: randomId(12), spent });
  }

  /** A second tap while the first is on its way does nothing. */
  async act(type: Action, phrase?: Phrase): Promise<void> {
    const name = phrase ?? type;
    if (this.pendingActions.has(name)) return;
    this.pendingActions.add(name);
    this.updateAwaitedRoom();
    await this.post("actions", { type, phrase, seq: this.room?.seq }, randomId(12));
    this.pendingActions.delete(name);
    this.updateAwaitedRoom();
  }

  private async post(route: string, body: object, key: string): Promise<void> {
    if (!this.seat) return;
    const { token } = this.seat;
    const waitMs = this.clockRuns ? URGENT_REPLY_MS : undefined;
    const call = { token, body, key, waitMs };
    const answer = await this.outbox.send<Room>(`/rooms/${this.id}/${route}`, call);
    if (answer instanceof ApiError) {
      notify(describeRoomError(answer));
      await this.refresh();
    } else if (answer.seq > (this.room?.seq ?? 0)) {
      this.applyState(answer);
    }
  }

  private async sendMove(unsent: UnsentMove): Promise<void> {
    const { ply, move, seq, key, spent } = unsent;
    this.unsent = { ...unsent, at: performance.now() };
    setUnsentMove(this.id, unsent);
    await this.post("moves", { ply, move, seq, spent }, key);
    if (this.unsent?.key === key) this.clearUnsentMove();
  }

  private clearUnsentMove(): void {
    this.unsent = undefined;
    setUnsentMove(this.id, undefined);
  }

  /** Reads the state without waiting for the stream. A failure here also fails the stream. */
  private refresh(): Promise<void> {
    return this.read().catch(() => undefined);
  }

  private async read(waitMs?: number): Promise<void> {
    const token = this.seat?.token ?? this.tokens[0];
    const known = this.room;
    try {
      const room = await request<Room>(`/rooms/${this.id}`, { token, waitMs });
      // A join finished while this request, with another token, was in flight.
      if (this.seat && this.seat.token !== token) return;
      if (!room.you && this.tokens[0] === token && this.tokens.length > 1) {
        this.tokens.shift();
        return await this.read(waitMs);
      }
      const isNewSeat = !this.seat && this.takeSeat(room, token);
      // A lower seq is right if no other reply came between: the host has restored a backup.
      if (this.room === known || room.seq > (this.room?.seq ?? 0)) this.applyState(room);
      const unsent = isNewSeat && getUnsentMove(this.id);
      if (unsent) this.sendMove(unsent);
    } catch (error) {
      if (asApiError(error).status !== 401 || !token) throw error;
      this.seat = undefined;
      this.clearUnsentMove();
      if (token === playerToken()) session().isRejected = true;
      if (token === savedSeat(this.id)?.token) markSeatLost(this.id);
      if (awaitedRoom.get()?.token === token) awaitedRoom.set(undefined);
      if (this.tokens[0] === token) this.tokens.shift();
      await this.read(waitMs);
    }
  }

  /** Records the seat that `room`, the reply to a request with `token`, says that it holds. */
  private takeSeat(room: Room, token: string | undefined): boolean {
    const occupant = room.you && room.players[room.you];
    if (!occupant || !token) return false;
    const { seat } = occupant;
    const byPlayer = token === playerToken();
    this.seat = { token, number: seat, byPlayer };
    // A tournament's page links to its own games.
    const listed = room.kind === "friend";
    // Seats are synced to the player's other devices, which must never get this device's token.
    if (!byPlayer) saveSeat({ id: this.id, token, seat, listed });
    return true;
  }

  private loadPlayers(room: Room, again: boolean): void {
    for (const id of SIDES.flatMap((side) => room.players[side]?.player ?? [])) {
      if (this.players.has(id) && !again) continue;
      this.players.set(id, this.players.get(id));
      requestWithRetry<Player>(`/players/${id}`)
        .then(
          (player) => this.players.set(id, player),
          (error) =>
            asApiError(error).passing ? this.players.delete(id) : this.players.set(id, null),
        )
        .then(() => {
          storeFinishedGame(room, this.nicknames);
          signalChange();
        });
    }
  }

  /** Makes the tab's other pages watch this room while a timed game may begin in it. */
  private updateAwaitedRoom(): void {
    const { id, room, seat, side } = this;
    if (!room || !seat) return;
    const rematch = room.offers.rematch === side || this.pendingActions.has("offer-rematch");
    const timedWait = room.status === "waiting" && room.clock && !room.clock.days;
    const game = room.game + (room.status === "finished" ? 1 : 0);
    if (rematch || timedWait) awaitedRoom.set({ id, game, token: seat.token });
    else if (awaitedRoom.get()?.id === id) awaitedRoom.set(undefined);
  }

  private applyState(room: Room): void {
    const before = this.room;
    this.room = room;
    this.receivedAt = performance.now();
    if (room.fen !== before?.fen) this.positionShownAt = this.receivedAt;
    this.lastEventSeq = Math.min(
      this.lastEventSeq ?? (this.seat ? this.listeners.seen : room.seq),
      room.seq,
    );
    if (this.unsent && !awaitsMove(room, this.unsent)) this.clearUnsentMove();
    storeFinishedGame(room, this.nicknames);
    this.loadPlayers(room, room.rated && Boolean(before && room.result && !before.result));
    this.updateAwaitedRoom();
    this.listeners.onRoom(room, before);
    signalChange();
  }

  /** A stream sends events in batches, each followed by the state that they lead to. */
  private onStreamState(state: Room): void {
    if (this.streamToken !== this.seat?.token) return void this.following.restart();
    if (state.seq >= (this.room?.seq ?? 0)) this.applyState(state);
    this.lastEventSeq = state.seq;
    for (const event of this.events.splice(0)) {
      this.listeners.onEvent(event);
      if (event.type === "free-seat") this.following.restart();
    }
    signalChange();
  }
}

/** Whether the room is still where it was when this move was made. */
export function awaitsMove(room: Room, unsent: UnsentMove): boolean {
  return (
    room.status === "playing" && room.game === unsent.game && room.moves.length + 1 === unsent.ply
  );
}
