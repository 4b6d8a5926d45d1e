// A room's options, scores and errors as localized text.
import messages from "#locales/rooms";
import terms from "#locales/terms";
import { acceptedBallots, type Ballot } from "../../platform/core/openings";
import type { Rules } from "../../platform/core/types";
import { describeError } from "../../platform/network/errors";
import { describeClock } from "./time-control";
import type { RoomOptionsSummary } from "./types";

let known: Ballot[] | undefined;

export function ballots(): Ballot[] {
  known ??= acceptedBallots();
  return known;
}

/** A room plays a ballot by starting from its position. */
export function ballotAt(rules: Rules, fen: string | null): Ballot | undefined {
  return rules === "american" && fen ? ballots().find((each) => each.fen === fen) : undefined;
}

export function describeOptions({ rules, clock, fen }: RoomOptionsSummary): string {
  const ballot = ballotAt(rules, fen);
  const start = ballot ? messages().ballot.numbered(ballot) : fen && messages().setPosition;
  return [terms().rulesShort[rules], describeClock(clock), start].filter(Boolean).join("\u00a0· ");
}

export function describeRoomError(error: unknown): string {
  return describeError(error, messages().errors, messages().overtaken);
}

/** 1.5 is 1½. */
export function showScore(score: number): string {
  return score % 1 ? `${Math.floor(score) || ""}½` : String(score);
}
