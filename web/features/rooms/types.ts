// What the server says of a room, generated from api/openapi.json.
import type { Event, Phrase, Room } from "#api/types";
import type { Rules } from "../../platform/core/types";
import type { TimeControl } from "../../platform/players/types";

export type { Phrase, Player, Room } from "#api/types";
export type RoomEvent = Event;

export const PHRASES = [
  "hello",
  "good-luck",
  "nice-move",
  "oops",
  "thinking",
  "be-right-back",
  "thanks",
  "well-played",
  "good-game",
  "bye",
] as const satisfies Phrase[];

export const OFFERS = ["draw", "takeback", "rematch"] as const;
export type Offer = (typeof OFFERS)[number];

export type Action =
  "resign" | "claim" | "call-off" | "say" | `${"offer" | "accept" | "decline"}-${Offer}`;

export interface RoomOptionsSummary {
  rules: Rules;
  clock: TimeControl | null;
  fen: string | null;
}

export const SIDES = ["black", "red"] as const;

/** Whether a game is in play with a clock of minutes, so that both players must be present. */
export function isLiveGame({ status, clock }: Room): boolean {
  return status === "playing" && clock !== null && !clock.days;
}
