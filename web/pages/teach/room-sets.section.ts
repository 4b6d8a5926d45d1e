// A teacher's sets of rooms. The server knows each room, but not that they belong together.

import * as v from "valibot";
import { isCode } from "../../features/rooms/rooms.section";
import type { RoomOptionsSummary } from "../../features/rooms/types";
import { RULES } from "../../platform/core/types";
import type { TimeControl } from "../../platform/players/types";
import {
  defineSection,
  INTEGER,
  isRecord,
  mergeById,
  readWith,
  TIME,
} from "../../platform/storage/section";

export interface RoomSet extends RoomOptionsSummary {
  /** Random and secret. Each room's token derives from it, so its creation is idempotent. */
  id: string;
  title: string;
  time: number;
  /** The requested room count. `rooms` is shorter until all have been created. */
  size: number;
  rooms: string[];
}

const ROOM_SET = v.object({
  id: v.string(),
  title: v.string(),
  time: TIME,
  size: INTEGER,
  rules: v.picklist(RULES),
  clock: v.nullable(
    v.custom<TimeControl>(
      (clock) => isRecord(clock) && Number.isInteger(clock.seconds ?? clock.days),
    ),
  ),
  fen: v.nullable(v.string()),
  rooms: v.array(v.custom<string>(isCode)),
});

const section = defineSection<RoomSet[]>({
  name: "classes",
  // Version 1 also listed rooms as gone, which a server on the wrong database could make untrue.
  version: 2,
  initial: [],
  read: readWith<RoomSet[]>(v.array(ROOM_SET)),
  // Each id is a secret: the rooms' tokens derive from it.
  redact: () => undefined,
  shared: true,
  merge: (mine, theirs) =>
    mergeById(mine, theirs, (own, other) => (other.rooms.length > own.rooms.length ? other : own)),
});

/** The creator's token of the room at `index`. */
export function getRoomToken({ id }: RoomSet, index: number): string {
  return `${id}-${index}`;
}

/** Newest first. */
export function listRoomSets(): readonly RoomSet[] {
  return section.get();
}

export function addRoomSet(roomSet: RoomSet): void {
  section.update((roomSets) => [roomSet, ...roomSets]);
}

export function updateRoomSet(id: string, change: (roomSet: RoomSet) => Partial<RoomSet>): void {
  section.update((roomSets) =>
    roomSets.map((roomSet) => (roomSet.id === id ? { ...roomSet, ...change(roomSet) } : roomSet)),
  );
}

export function removeRoomSet(id: string): void {
  section.update((roomSets) => roomSets.filter((roomSet) => roomSet.id !== id));
}
