// Applies the server's TournamentChanges to a state, so that a result costs a phone only the rows
// that it changed.
import type { TeamMatch, TournamentChanges } from "#api/types";
import type { Pairing, Standing, Tournament } from "../../features/tournaments/types";

interface ChangedRow<Row> {
  index: number;
  isTied: boolean;
  row: Row;
}

/** `getKey` identifies a row. Ranks restart where `getDivision` changes. */
function applyRows<Row extends { rank: number }>(
  rows: Row[],
  changes: ChangedRow<Row>[],
  getKey: (row: Row) => string,
  getDivision: (row: Row) => string | undefined,
): Row[] {
  if (changes.length === 0) return rows;
  const changedKeys = new Set(changes.map(({ row }) => getKey(row)));
  const merged = rows.flatMap((row, index) => {
    const above = rows[index - 1];
    const isTied = above?.rank === row.rank && getDivision(above) === getDivision(row);
    return changedKeys.has(getKey(row)) ? [] : [{ isTied, row }];
  });
  for (const change of changes) merged.splice(change.index, 0, change);
  let divisionStart = 0;
  let rank = 0;
  return merged.map(({ isTied, row }, index) => {
    const above = merged[index - 1]?.row;
    if (above && getDivision(above) !== getDivision(row)) divisionStart = index;
    if (!isTied) rank = index - divisionStart + 1;
    return { ...row, rank };
  });
}

function readStanding(values: (number | null)[]): ChangedRow<Standing> {
  const [index, tied, number, points, place, wins, draws, losses, noShow, ...tieBreaks] = values;
  const row = { player: `p${number}`, rank: 0, points, tieBreaks, place, wins, draws, losses };
  return {
    index: index ?? 0,
    isTied: tied === 1,
    row: { ...row, ...(noShow && { noShow: true }) } as Standing,
  };
}

/** Returns undefined if `changes` does not follow `event`, which must then be read again. */
export function applyChanges(
  event: Tournament,
  changes: TournamentChanges,
): Tournament | undefined {
  const { seq, status, plannedRounds, nextRoundAt, after } = changes;
  if (seq === event.seq) return event;
  if (after !== event.seq) return undefined;
  const rounds = event.rounds.map((round) => ({
    ...round,
    pairings: [...round.pairings],
    matches: [...round.matches],
  }));
  for (const [number, pairing] of (changes.pairings ?? []) as [number, Pairing][])
    rounds[number - 1]?.pairings.splice(pairing.board - 1, 1, pairing);
  for (const [number, match] of (changes.matches ?? []) as [number, TeamMatch][])
    rounds[number - 1]?.matches.splice(match.number - 1, 1, match);
  const divisions = new Map(event.players.map(({ id, division }) => [id, division]));
  const standings = applyRows(
    event.standings,
    (changes.standings ?? []).map(readStanding),
    ({ player }) => player,
    ({ player }) => divisions.get(player),
  );
  type TeamRow = Tournament["teamStandings"][number];
  const teamStandings = applyRows(
    event.teamStandings,
    ((changes.teamStandings ?? []) as [number, number, TeamRow][]).map(([index, tied, row]) => ({
      index,
      isTied: tied === 1,
      row,
    })),
    ({ team, division }) => JSON.stringify([team, division]),
    ({ division }) => division,
  );
  return { ...event, seq, status, plannedRounds, nextRoundAt, rounds, standings, teamStandings };
}
