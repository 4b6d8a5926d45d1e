// The standings as an .xlsx file, in which a class such as 6/1 stays text with no apostrophe.
import headings from "#locales/standings";
import messages from "#locales/tournament";
import { saveWorkbook } from "../../features/roster/save-workbook";
import { formatGroupLetter } from "./parts";
import type { Live } from "./use-event";

export function saveStandingsWorkbook(live: Live): Promise<void> {
  const t = headings();
  const { event } = live;
  const hasGroups = event.system === "groups";
  const hasDivisions = event.divisions.length > 0;
  const header = [
    ...[t.rank, t.name, t.team, t.points, t.won, t.drawn, t.lost],
    ...event.tieBreaks.map((kind) => t[kind]),
    ...(hasGroups ? [t.group] : []),
    ...(hasDivisions ? [t.division] : []),
  ];
  const rows = event.standings.map((row) => {
    const { name, team, group, division = "" } = live.player(row.player);
    return [
      ...[row.rank, name, team, row.points, row.wins, row.draws, row.losses],
      ...row.tieBreaks,
      ...(hasGroups ? [group ? formatGroupLetter(group) : ""] : []),
      ...(hasDivisions ? [division] : []),
    ];
  });
  const { matchPoints, teamTieBreaks } = messages().standings;
  const teamHeader = [
    t.rank,
    t.team,
    hasDivisions ? t.division : "",
    ...(event.teamBoards ? [matchPoints, ...teamTieBreaks] : [t.points]),
  ];
  const teamRows = event.teamStandings.map(
    ({ rank, team, division = "", points, tieBreaks = [] }) => [
      rank,
      team,
      division,
      points,
      ...tieBreaks,
    ],
  );
  const teams = teamRows.length ? [[""], teamHeader, ...teamRows] : [];
  return saveWorkbook("standings.xlsx", [header, ...rows, ...teams]);
}
