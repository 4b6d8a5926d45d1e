// How names, scores and rounds are written, on the page, the projector and paper alike.
import type { JSX } from "preact";
import terms from "#locales/terms";
import messages from "#locales/tournament";
import { Clock } from "../../features/rooms/countdown";
import { describeClock } from "../../features/rooms/time-control";
import type { Pairing, Round, Tournament } from "../../features/tournaments/types";
import type { Live } from "./use-event";

export interface BoardProps {
  live: Live;
  /** The round's, from 1. */
  number: number;
  round: Round;
  pairing: Pairing;
}

export function formatPoints(points: number): string {
  return `${points}`.replace(/^0\.5$|\.5$/, "½").replace("-", "−");
}

export function findPairing(pairings: Pairing[], id: string | null): Pairing | undefined {
  return id ? pairings.find(({ black, red }) => black === id || red === id) : undefined;
}

export function formatGameScore({ black, score }: Pairing, player: string | null): string {
  return formatPoints(score[player === black ? 0 : 1] ?? 0);
}

export function formatScore({ results, score }: Pairing): string {
  return results.length ? score.map(formatPoints).join("–") : "";
}

export function hasWon({ wonBy }: Pairing, player: string | null): boolean {
  return wonBy !== null && wonBy === player;
}

/** Returns the divisions, or one undefined entry if the event has none. */
export function listDivisions({ divisions, players }: Tournament): (string | undefined)[] {
  const entered = divisions.filter((name) => players.some(({ division }) => division === name));
  return entered.length ? entered : [undefined];
}

export function Name({ live, id }: { live: Live; id: string }): JSX.Element {
  const { name, team, mark } = live.player(id);
  return (
    <span class="entrant">
      <bdi>{name}</bdi> {(team || mark) && <bdi class="muted">{`${team} ${mark}`.trim()}</bdi>}
    </span>
  );
}

export function getBracketStageName(matchCount: number): string {
  const t = messages().round;
  return { 1: t.final, 2: t.semi, 4: t.quarter }[matchCount] ?? t.last({ count: 2 * matchCount });
}

export function isThirdPlace(round: Round | undefined, pairing: Pairing): boolean {
  return round?.final === true && pairing.slot === 2;
}

export function getRoundName(event: Tournament, index: number): string {
  const round = event.rounds[index];
  const t = messages().round;
  if (round?.pairings.some((pairing) => isThirdPlace(round, pairing))) return t.finalAndThird;
  if (round?.knockout) return getBracketStageName(round.slotCount);
  return event.system === "groups"
    ? t.ofGroups({ number: index + 1 })
    : t.of({ number: index + 1, count: Math.max(event.plannedRounds, index + 1) });
}

/** The round's name as it applies to one of its boards. */
export function getStageName(event: Tournament, index: number, pairing: Pairing): string {
  const round = event.rounds[index];
  if (!round?.final) return getRoundName(event, index);
  return isThirdPlace(round, pairing) ? messages().round.third : messages().round.final;
}

export function formatGroupLetter(group: number): string {
  return group <= 26 ? String.fromCharCode(64 + group) : `${group}`;
}

export function getGroupName(group: number): string {
  return messages().group({ name: formatGroupLetter(group) });
}

/** Returns the board's division or group, if it has one. */
export function describeBoard(live: Live, round: Round, pairing: Pairing): string {
  const { group, division } = live.player(pairing.black);
  return division ?? (group && !round.knockout ? getGroupName(group) : "");
}

export function describePlayOff(live: Live, { playOff }: Pairing): string {
  const t = messages().board;
  if (!playOff?.drawLoser) return playOff ? t.lastResort : "";
  const { game, seconds, increment, drawLoser } = playOff;
  const clock = describeClock({ seconds, increment });
  return t.playOff({ number: game, clock, name: live.player(drawLoser).label });
}

export function describeEvent(event: Tournament): string {
  const timed = event.venue === "online" ? [describeClock(event.clock)] : [];
  return [terms().rules[event.rules], messages().system[event.system], ...timed].join(" · ");
}

export function Ballot({ round }: { round: Round }): JSX.Element | null {
  return round.ballot && <p class="ballot">{messages().round.ballot(round.ballot)}</p>;
}

export function Countdown({ live, until }: { live: Live; until: number }): JSX.Element {
  return (
    <Clock
      label={messages().round.timeLeft}
      ms={until - live.skew - Date.now()}
      since={performance.now()}
    />
  );
}
