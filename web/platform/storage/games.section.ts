// Past games, against the computer, on one device or in a room.

import * as v from "valibot";
import { type GameText, REASONS, type Reason, type Result, RULES, type Side } from "../core/types";
import { defineCollection } from "./collection";
import { INTEGER, mergeById, minBy, readWith, TIME } from "./section";

export interface SavedGame extends GameText {
  /** Unique across devices. Saving a game again under its id replaces it. */
  id: string;
  mode: "computer" | "device" | "room";
  /** This player's side; null when they played both. */
  side: Side | null;
  /** Null while it is unfinished. */
  result: Result | null;
  reason: Reason | null;
  /** Of the last move, in milliseconds since 1970. */
  time: number;
  level?: number;
  /** With a hint or a takeback. */
  assisted?: boolean;
  names?: Partial<Record<Side, string>>;
  clock?: GameClock | undefined;
  /** Whether the player gave or took a man at the start. */
  odds?: "give" | "take" | undefined;
  /** Its first three moves were this ballot's. The second game of a pair knows how the first went. */
  ballot?: { number: number; first?: Outcome } | undefined;
}

export type Outcome = "win" | "draw" | "loss";

/** A person's clock in a game on this device. The computer has none. */
export interface GameClock {
  seconds: number;
  increment: number;
  /** The milliseconds spent on each ply, the one being thought over included. */
  spent: number[];
}

const OUTCOMES = ["win", "draw", "loss"] as const;

/** For this player. Between two people on one device, somebody always wins. */
export function outcomeOf({ result, side }: SavedGame): Outcome {
  if (result === "draw") return "draw";
  return !side || result === side ? "win" : "loss";
}

const BALLOT_PLIES = 3;

/** The moves that were on the board before anybody played. */
export function givenPlies({ ballot }: SavedGame): number {
  return ballot ? BALLOT_PLIES : 0;
}

const SAVED_GAME = v.object({
  id: v.string(),
  rules: v.picklist(RULES),
  start: v.string(),
  moves: v.array(v.string()),
  mode: v.picklist(["computer", "device", "room"]),
  side: v.nullable(v.picklist(["black", "red"])),
  result: v.nullable(v.picklist(["black", "red", "draw"])),
  reason: v.nullable(v.picklist(REASONS)),
  time: TIME,
  level: v.exactOptional(INTEGER),
  names: v.exactOptional(v.record(v.string(), v.string())),
  clock: v.optional(
    v.object({ seconds: v.number(), increment: v.number(), spent: v.array(v.number()) }),
  ),
  odds: v.optional(v.picklist(["give", "take"])),
  ballot: v.optional(v.object({ number: INTEGER, first: v.exactOptional(v.picklist(OUTCOMES)) })),
});

export const readGames = readWith<SavedGame[]>(v.array(SAVED_GAME));

/**
 * Of two copies of a game: a finished one, and of two such the better result, so that no win or
 * star is ever lost. Otherwise the later one.
 */
export const furtherGame = minBy<SavedGame>((game) => {
  const { result, assisted, time, moves } = game;
  const ending = result
    ? [OUTCOMES.indexOf(outcomeOf(game)), assisted ? 1 : 0]
    : [OUTCOMES.length, 0];
  return [...ending, -time, -moves.length, assisted ? 0 : 1];
});

/** Newest first. */
export function mergeGames(mine: readonly SavedGame[], theirs: readonly SavedGame[]): SavedGame[] {
  return mergeById(mine, theirs, furtherGame).sort(
    (one, other) => other.time - one.time || (one.id < other.id ? -1 : 1),
  );
}

const games = defineCollection<SavedGame>({
  name: "games",
  version: 1,
  read: readGames,
  merge: furtherGame,
  compare: (one, other) => other.time - one.time,
  shared: true,
});

/** Newest first. */
export function pastGames(): readonly SavedGame[] {
  return games.get();
}

export function findPastGame(id: string | null | undefined): SavedGame | undefined {
  return id ? games.find(id) : undefined;
}

export function savePastGame(game: SavedGame): void {
  games.put(game);
}

/** Like `savePastGame`, unless the stored copy has gone further. */
export function storePastGame(game: SavedGame): void {
  games.merge(game);
}
