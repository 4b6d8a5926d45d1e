// Follows a class's stream: its revision, and the live question or race.
import { useEffect, useReducer, useState } from "preact/hooks";
import type { LiveState } from "../../features/classes/types";
import { type ApiError, request } from "../../platform/network/http";
import { follow } from "../../platform/network/stream";
import { playerToken } from "../../platform/players/player.section";

export interface Live {
  state?: LiveState | undefined;
  /** The server's clock minus this device's, in ms. */
  clockOffset: number;
  error?: ApiError | undefined;
}

export function useLive(classId: string): Live {
  const [live, setLive] = useState<Live>({ clockOffset: 0 });
  const token = playerToken();
  useEffect(() => {
    const receive = (state: LiveState) => setLive({ state, clockOffset: state.now - Date.now() });
    return follow({
      read: async (waitMs) =>
        receive(await request<LiveState>(`/classes/${classId}/activity`, { token, waitMs })),
      stream: () => ({ path: `/classes/${classId}/events`, token }),
      onMessage: (type, data) => type === "state" && receive(data as LiveState),
      onError: (error) => setLive((previous) => ({ ...previous, error })),
    }).stop;
  }, [classId, token]);
  return live;
}

const TICK_MS = 250;

/** The server's time, rendering again several times a second until `endsAt` has passed. */
export function useServerTime({ clockOffset }: Live, endsAt: number): number {
  const [, render] = useReducer<number, void>((count) => count + 1, 0);
  const now = Date.now() + clockOffset;
  const isRunning = now <= endsAt;
  useEffect(() => {
    const timer = isRunning ? setInterval(() => render(), TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  return now;
}

export function formatCountdown(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
