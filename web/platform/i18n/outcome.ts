import terms from "#locales/terms";
import { ruleSet } from "../core/facts";
import type { Reason, Result, Rules } from "../core/types";
import { say } from "./messages";

const COUNTDOWN_MOVES = 10;

/** Why a game ended, as a sentence. */
export function describeReason(result: Result, reason: Reason): string {
  const t = terms();
  return say(t.reason[reason], { loser: t.side[result === "black" ? "red" : "black"] });
}

/** The warning of a no-progress draw, during each side's last ten moves. */
export function describeCountdown(rules: Rules, quietPlies: number): string | undefined {
  const moves = Math.ceil((ruleSet(rules).noProgressPlies - quietPlies) / 2);
  return moves > 0 && moves <= COUNTDOWN_MOVES
    ? terms().drawCountdown({ count: moves })
    : undefined;
}
