// Moves that the server has not acknowledged. They outlive a reload, and stay on this device.
import * as v from "valibot";
import { defineSection, INTEGER, readWith } from "../../platform/storage/section";

export interface UnsentMove {
  game: number;
  ply: number;
  move: string;
  seq: number;
  key: string;
  /** How long the player took, so that the server can tell it from the network's delay. */
  spent?: number | undefined;
}

/** By room code. */
type UnsentMoves = Record<string, UnsentMove>;

const UNSENT_MOVE = v.object({
  game: INTEGER,
  ply: INTEGER,
  move: v.string(),
  seq: INTEGER,
  key: v.string(),
  spent: v.optional(INTEGER),
});

const SEATS_VERSION_1 = v.object({
  seats: v.array(v.object({ id: v.string(), unsent: v.optional(UNSENT_MOVE) })),
});

function readFromSeats(data: unknown): UnsentMoves {
  const { success, output } = v.safeParse(SEATS_VERSION_1, data);
  const seats = success ? output.seats : [];
  return Object.fromEntries(seats.flatMap(({ id, unsent }) => (unsent ? [[id, unsent]] : [])));
}

const section = defineSection<UnsentMoves>({
  name: "unsentMoves",
  version: 1,
  initial: {},
  read: readWith<UnsentMoves>(v.record(v.string(), UNSENT_MOVE)),
  formerly: { name: "rooms", read: readFromSeats },
  redact: () => undefined,
  merge: (mine, theirs) => ({ ...theirs, ...mine }),
});

export function getUnsentMove(roomId: string): UnsentMove | undefined {
  return section.get()[roomId];
}

export function setUnsentMove(roomId: string, move: UnsentMove | undefined): void {
  if (!move && !getUnsentMove(roomId)) return;
  section.update(({ [roomId]: _previous, ...rest }) => (move ? { ...rest, [roomId]: move } : rest));
}
