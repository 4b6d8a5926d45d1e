// The seats that this browser holds, and the name that it plays under.
import * as v from "valibot";
import type { Side } from "../../platform/core/types";
import { findPastGame, type SavedGame, savePastGame } from "../../platform/storage/games.section";
import { defineSection, mergeById, readWith } from "../../platform/storage/section";
import { readCode } from "./code";
import { type Room, SIDES } from "./types";

type Names = NonNullable<SavedGame["names"]>;

export interface SavedSeat {
  /** The room's code. */
  id: string;
  token: string;
  /** Null until the server has confirmed the token. */
  seat: number | null;
  /** Whether "My rooms" shows it. A seat is never deleted. */
  listed: boolean;
}

interface Saved {
  name: string;
  /** Newest first. */
  seats: SavedSeat[];
}

export function isToken(text: unknown): text is string {
  return typeof text === "string" && /^[\w.~+/=-]{16,128}$/.test(text);
}

export function isCode(text: unknown): text is string {
  return typeof text === "string" && readCode(text) === text;
}

const TOKEN = v.custom<string>(isToken);

const SAVED_SEAT = v.object({
  id: v.custom<string>(isCode),
  token: TOKEN,
  seat: v.nullable(v.picklist([0, 1])),
  listed: v.boolean(),
});

const section = defineSection<Saved>({
  name: "rooms",
  version: 1,
  initial: { name: "", seats: [] },
  read: readWith<Saved>(v.object({ name: v.string(), seats: v.array(SAVED_SEAT) })),
  redact: ({ name }) => ({ name, seats: [] }),
  shared: true,
  merge: (mine, theirs) => ({
    name: mine.name || theirs.name,
    seats: mergeById(mine.seats, theirs.seats, (own, other) => (own.seat === null ? other : own)),
  }),
});

export function playerName(): string {
  return section.get().name;
}

export function setPlayerName(name: string): void {
  section.update((saved) => ({ ...saved, name }));
}

export function savedSeats(): readonly SavedSeat[] {
  return section.get().seats;
}

export function savedSeat(id: string): SavedSeat | undefined {
  return savedSeats().find((seat) => seat.id === id);
}

export function saveSeat(seat: SavedSeat): void {
  section.update((saved) => ({ ...saved, seats: mergeById([seat], saved.seats) }));
}

export function changeSeat(id: string, change: Partial<SavedSeat>): void {
  section.update((saved) => ({
    ...saved,
    seats: saved.seats.map((seat) => (seat.id === id ? { ...seat, ...change } : seat)),
  }));
}

/** For a token that the server has rejected. The token stays, in case of a wrong database. */
export function markSeatLost(id: string): void {
  changeSeat(id, { seat: null, listed: false });
}

/** The room's game as a record, for past games and review. Players go by the nicknames given. */
export function recordOf(room: Room, side: Side | undefined, nicknames: Names = {}): SavedGame {
  const { rules, start, moves, result, updatedAt: time } = room;
  const reason = room.reason === "called-off" ? null : room.reason;
  const named = SIDES.map((each) => [each, room.players[each]?.name ?? nicknames[each]]);
  const names = Object.fromEntries(named.filter(([, name]) => name));
  const id = `room-${room.id}-${room.game}`;
  return { id, mode: "room", rules, start, moves, side: side ?? null, result, reason, time, names };
}

/** Adds a finished game to the past games, if the server says in `room.you` that it is ours. */
export function storeFinishedGame(room: Room, nicknames?: Names): void {
  const record = recordOf(room, room.you ?? undefined, nicknames);
  if (!record.side || !room.result || room.moves.length === 0) return;
  // Nicknames arrive after the room does.
  const named = ({ names = {} }: SavedGame) => Object.keys(names).length;
  const kept = findPastGame(record.id);
  if (!kept || named(kept) < named(record)) savePastGame(record);
}
