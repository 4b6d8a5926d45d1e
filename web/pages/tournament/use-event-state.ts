// Keeps one event's state current: reads it once, and then applies the changes that the server sends.
import { useEffect, useRef, useState } from "preact/hooks";
import type { TournamentChanges } from "#api/types";
import type { Tournament } from "../../features/tournaments/types";
import { type ApiError, pause, request } from "../../platform/network/http";
import { follow } from "../../platform/network/stream";
import { applyChanges } from "./apply-changes";

const HIDDEN_POLL_MS = 5000;

export interface EventState {
  event: Tournament | undefined;
  /** The server's time less this device's, in ms. */
  skew: number;
  error: ApiError | undefined;
  /** Takes a whole state from an action's reply, unless a later one is known. */
  accept: (event: Tournament) => void;
}

export function useEventState(id: string, token: string | undefined): EventState {
  const [event, setEvent] = useState<Tournament>();
  const [error, setError] = useState<ApiError>();
  const latest = useRef<Tournament>();
  const skew = useRef(0);
  const path = `/tournaments/${id}`;

  const store = (next: Tournament) => {
    latest.current = next;
    setEvent(next);
  };
  const storeWhole = (next: Tournament) => {
    skew.current = next.now - Date.now();
    store(next);
  };

  useEffect(() => {
    let isActive = true;
    let hasOwnState = false; // one that was read with this token
    let isCatchingUp = false;
    let announcedSeq = 0;
    const tryChanges = (changes: TournamentChanges) => {
      const next = latest.current && applyChanges(latest.current, changes);
      if (next && isActive) store(next);
      return next !== undefined;
    };
    const read = async () => {
      const before = latest.current?.seq;
      if (hasOwnState && tryChanges(await request(`${path}/changes?after=${before}`))) return;
      const next = await request<Tournament>(path, { token });
      const current = latest.current?.seq ?? 0;
      // A lower seq with no action in between means that a backup was restored.
      if (isActive && (next.seq >= current || before === current || !hasOwnState)) storeWhole(next);
      hasOwnState = true;
    };
    // A burst of changes costs one read, and the phones of a large hall read less often.
    const catchUp = async () => {
      isCatchingUp = true;
      while (isActive && announcedSeq > (latest.current?.seq ?? 0)) {
        await read().catch(() => {
          announcedSeq = 0;
          following.restart();
        });
        await pause(100 + 8 * (latest.current?.players.length ?? 0));
      }
      isCatchingUp = false;
    };
    const following = follow({
      read: async () => {
        await read();
        announcedSeq = 0;
      },
      stream: () => ({ path: `${path}/events?changes=1` }),
      onMessage: (_, data) => {
        const changes = data as TournamentChanges;
        announcedSeq = Math.max(announcedSeq, changes.seq);
        if (!tryChanges(changes) && !isCatchingUp) catchUp();
      },
      onError: setError,
      hiddenMs: () => HIDDEN_POLL_MS,
    });
    return () => {
      isActive = false;
      following.stop();
    };
  }, [token]);

  const accept = (next: Tournament) => {
    if (next.seq >= (latest.current?.seq ?? 0)) storeWhole(next);
  };
  return { event, skew: skew.current, error, accept };
}
