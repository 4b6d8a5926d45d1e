// Keeps a list of rooms fresh by asking now and then, since a stream each would use up the
// browser's connections.
import { useEffect, useRef, useState } from "preact/hooks";
import { pause, request } from "../../platform/network/http";
import type { Room } from "./types";

const REFRESH_MS = 5000;
const MAX_IDS_PER_REQUEST = 50;
const MAX_RETRY_INTERVAL_ROUNDS = 64;

export type Found = Room | "gone";

export interface RoomList {
  found: Readonly<Record<string, Found>>;
  /** The last round of asking failed. */
  stale: boolean;
}

export function useRooms(
  ids: readonly string[],
  onFound?: (room: Room) => void,
  everyMs = REFRESH_MS,
): RoomList {
  const [list, setList] = useState<RoomList>({ found: {}, stale: false });
  const latest = useRef(onFound);
  latest.current = onFound;
  const joined = ids.join(" ");

  useEffect(() => {
    let requested = true;
    const gone = new Set<string>();
    let round = 0;
    const fetchAll = async () => {
      const all = joined.split(" ");
      const pendingIds = all.filter((id) => !gone.has(id));
      // A missing room is back when the server is on the right database again. But asking for one
      // counts as a guess, so just one is tried, in rounds 2, 4, 8 and so on.
      round++;
      const missingId = all.find((id) => gone.has(id));
      const retriesMissing =
        Number.isInteger(Math.log2(round)) || round % MAX_RETRY_INTERVAL_ROUNDS === 0;
      if (missingId && retriesMissing) pendingIds.push(missingId);
      while (pendingIds.length) {
        const query = `/rooms?ids=${pendingIds.splice(0, MAX_IDS_PER_REQUEST).join(",")}`;
        const { rooms, missing } = await request<{ rooms: Room[]; missing: string[] }>(query);
        const found: Record<string, Found> = {};
        for (const room of rooms) found[room.id] = room;
        for (const id of missing) found[id] = "gone";
        setList((known) => ({ found: { ...known.found, ...found }, stale: false }));
        for (const id of missing) gone.add(id);
        for (const room of rooms) {
          latest.current?.(room);
          if (!gone.delete(room.id)) continue;
          pendingIds.push(...gone);
          gone.clear();
        }
      }
    };
    const follow = async () => {
      while (requested && joined) {
        if (!document.hidden)
          await fetchAll().catch(() => setList((known) => ({ ...known, stale: true })));
        await pause(everyMs);
      }
    };
    follow();
    return () => {
      requested = false;
    };
  }, [joined]);

  return list;
}
