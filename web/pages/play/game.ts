// What can happen to a game on the play page. Each function returns the game as it is afterwards.
import { ruleSet } from "../../platform/core/facts";
import { isLevel } from "../../platform/core/levels";
import { acceptedBallots } from "../../platform/core/openings";
import { findGameError, replay } from "../../platform/core/rules";
import type { GameState, Reason, Result, Rules, Side } from "../../platform/core/types";
import { type GameClock, givenPlies, type SavedGame } from "../../platform/storage/games.section";
import { randomId } from "../../platform/storage/section";

/** At most one of `start`, `odds` and `ballot` is given. */
export interface Setup extends Pick<SavedGame, "odds" | "ballot"> {
  rules: Rules;
  /** Null for two people on one device. */
  side: Side | null;
  /** Kept for two people too, so that the choice is remembered. */
  level: number;
  start?: string | undefined;
  clock?: Omit<GameClock, "spent"> | undefined;
}

/** The man given as odds is the one in the single corner, which does the least. */
function getStartFen({ rules, side, start, odds }: Setup): string {
  const usual = ruleSet(rules);
  if (!odds) return start ?? usual.start;
  const blackGives = (side === "black") === (odds === "give");
  const corner = blackGives === usual.blackStartsHigh ? 29 : 4;
  return usual.start.replace(`,${corner},`, ",");
}

/** By default, drawn at random. */
export function chooseBallot(chosen?: number): number | undefined {
  const numbers = acceptedBallots().map(({ number }) => number);
  const requested = chosen ?? numbers[Math.floor(Math.random() * numbers.length)];
  return numbers.find((number) => number === requested);
}

export function newGame(setup: Setup): SavedGame {
  const { rules, side, level, odds, ballot, clock } = setup;
  const opening = ballot && acceptedBallots().find(({ number }) => number === ballot.number);
  return {
    id: randomId(),
    mode: side ? "computer" : "device",
    rules,
    start: getStartFen(setup),
    side,
    level,
    moves: opening?.moves.split(" ") ?? [],
    result: null,
    reason: null,
    time: Date.now(),
    odds,
    ballot,
    clock: clock && { ...clock, spent: [] },
  };
}

export function getSetup({ rules, side, level = 1, start, odds, ballot, clock }: SavedGame): Setup {
  return { rules, side, level, start, odds, ballot, clock };
}

/** Storage checks only a game's shape; this checks it against the rules. */
export function isPlayable(game: SavedGame): boolean {
  return game.mode !== "room" && isLevel(game.level) && findGameError(game) === undefined;
}

export function withMoves(game: SavedGame, moves: readonly string[]): SavedGame {
  const { result, reason } = replay({ ...game, moves });
  const clock = game.clock && { ...game.clock, spent: game.clock.spent.slice(0, moves.length) };
  return { ...game, moves, result, reason, clock };
}

export function ended(game: SavedGame, result: Result, reason: Reason): SavedGame {
  return { ...game, result, reason };
}

/** The plies left once the player's last move is taken back, or undefined if they made none. */
export function getUndoPly(game: SavedGame, state: GameState): number | undefined {
  const last = state.played.map((move) => !game.side || move.side === game.side).lastIndexOf(true);
  return last >= givenPlies(game) ? last : undefined;
}
