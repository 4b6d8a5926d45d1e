// The tables of standings, for the page, the projector and paper.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/tournament";
import type { Round, Standing, Tournament } from "../../features/tournaments/types";
import { Button } from "../../ui/controls/button";
import { Bracket, hasBracket } from "./bracket";
import { OrderDialog } from "./order-dialog";
import { findPairing, formatPoints, getGroupName, listDivisions, Name } from "./parts";
import type { Live } from "./use-event";

const PODIUM_RANKS = 3;
const MAX_PODIUM_ROWS = 6;
const MAX_PLAY_OFF_PLAYERS = 8;

function listPairedIds(event: Tournament): Set<string | null> {
  return new Set(
    event.rounds.flatMap(({ pairings }) => pairings.flatMap(({ black, red }) => [black, red])),
  );
}

/** Returns the rows of those who came. A team's reserves count even if they were not paired. */
export function listParticipants({ event }: Live): Standing[] {
  const paired = listPairedIds(event);
  return event.standings.filter(
    (row) => !row.noShow && (event.teamBoards || paired.has(row.player)),
  );
}

/** Returns one table, or one for each division or group, without those who withdrew unpaired. */
export function listTables({ event, player }: Live): { title: string; rows: Standing[] }[] {
  const paired = listPairedIds(event);
  const rows = event.standings.filter(
    (row) => paired.has(row.player) || !player(row.player).withdrawn,
  );
  if (event.system !== "groups" || event.rounds.length === 0)
    return listDivisions(event).map((division) => ({
      title: division ?? "",
      rows: rows.filter((row) => player(row.player).division === division),
    }));
  const getGroup = (row: Standing) => player(row.player).group ?? 0;
  return [...new Set(rows.map(getGroup))]
    .sort((a, b) => a - b)
    .map((group) => ({
      title: getGroupName(group),
      rows: rows
        .filter((row) => getGroup(row) === group)
        .map((row) => ({ ...row, rank: row.place ?? row.rank }))
        .sort((a, b) => a.rank - b.rank),
    }));
}

interface TableProps {
  live: Live;
  title: string;
  rows: Standing[];
  /** With each round's opponent and points. */
  crosstable?: boolean;
}

export function Table({ live, title, rows, crosstable }: TableProps): JSX.Element {
  const t = messages();
  const { event } = live;
  const rounds = crosstable
    ? event.rounds.filter((round) => !round.knockout || event.system === "knockout")
    : [];
  const lines = new Map(rows.map((row, index) => [row.player, index + 1]));
  const renderMeeting = ({ pairings, skips }: Round, id: string) => {
    const pairing = findPairing(pairings, id);
    if (!pairing) return skips[id] ? <b>{formatPoints(skips[id])}</b> : "";
    const first = pairing.black === id;
    const other = first ? pairing.red : pairing.black;
    const points = pairing.over ? formatPoints(pairing.points[first ? 0 : 1] ?? 0) : "";
    const against = other
      ? `${lines.get(other)}${t.standings.color[first ? "black" : "red"]}`
      : t.board.bye;
    return (
      <>
        <span class="muted">{against}</span> <b>{points}</b>
        {pairing.forfeit && "*"}
      </>
    );
  };
  return (
    <table class="standings">
      {title && <caption>{title}</caption>}
      <thead>
        <tr>
          {crosstable && <th>{t.standings.line}</th>}
          <th>{t.standings.rank}</th>
          <th class="wide">{t.standings.name}</th>
          {rounds.map((_, index) => (
            <th key={index}>{t.round.short({ number: index + 1 })}</th>
          ))}
          <th>{t.standings.points}</th>
          {event.tieBreaks.map((kind) => (
            <th key={kind} class="tie-break" title={t.tieBreak[kind].name}>
              {t.tieBreak[kind].short}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={row.player} class={row.player === live.own?.id ? "own" : ""}>
            {crosstable && <td class="muted">{index + 1}</td>}
            <td>{row.rank}</td>
            <th scope="row" class="wide">
              <Name live={live} id={row.player} />
              {live.player(row.player).withdrawn && (
                <span class="muted"> {t.players.withdrawn}</span>
              )}
            </th>
            {rounds.map((round, at) => (
              <td key={at}>{renderMeeting(round, row.player)}</td>
            ))}
            <td>
              <b>{formatPoints(row.points)}</b>
            </td>
            {row.tieBreaks.map((value, at) => (
              <td key={at} class="tie-break muted">
                {formatPoints(value)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function TeamTable({ event }: { event: Tournament }): JSX.Element {
  const t = messages().standings;
  const isTeamEvent = event.teamBoards > 0;
  const caption =
    !isTeamEvent && event.teams < 1000 ? t.teamsBest({ count: event.teams }) : t.teams;
  const divisions = [...new Set(event.teamStandings.map(({ division }) => division))];
  return (
    <>
      {divisions.map((division) => (
        <table key={division} class="standings">
          <caption>{[caption, division].filter(Boolean).join(" · ")}</caption>
          <thead>
            <tr>
              <th>{t.rank}</th>
              <th class="wide">{t.team}</th>
              <th>{isTeamEvent ? t.matchPoints : t.points}</th>
              {isTeamEvent &&
                t.teamTieBreaks.map((name) => (
                  <th key={name} class="tie-break">
                    {name}
                  </th>
                ))}
            </tr>
          </thead>
          <tbody>
            {event.teamStandings
              .filter((row) => row.division === division)
              .map(({ team, rank, points, tieBreaks }) => (
                <tr key={team}>
                  <td>{rank}</td>
                  <th scope="row" class="wide">
                    <bdi>{team}</bdi>
                  </th>
                  <td>
                    <b>{formatPoints(points)}</b>
                  </td>
                  {tieBreaks?.map((value, at) => (
                    <td key={at} class="tie-break muted">
                      {formatPoints(value)}
                    </td>
                  ))}
                </tr>
              ))}
          </tbody>
        </table>
      ))}
    </>
  );
}

export function TieBreakNotes({ event }: { event: Tournament }): JSX.Element | null {
  const t = messages();
  if (event.system === "knockout") return null;
  const { win, draw, loss } = event.points;
  const points = { win: formatPoints(win), draw: formatPoints(draw), loss: formatPoints(loss) };
  return (
    <div class="muted tie-break-notes">
      <p>
        {t.standings.scoring[event.scoring](points)}{" "}
        {event.system === "swiss" && t.standings.bye({ points: formatPoints(event.points.bye) })}{" "}
        {event.tieBreaks.length > 0 && t.standings.ties}
      </p>
      <ol>
        {event.tieBreaks.map((kind) => (
          <li key={kind}>
            <b>{t.tieBreak[kind].name}</b> ({t.tieBreak[kind].short}): {t.tieBreak[kind].about}
          </li>
        ))}
      </ol>
      {event.teamBoards > 0 && <p>{t.standings.teamNotes}</p>}
      {event.qualifiers > 0 && <p>{t.standings.qualifiers({ count: event.qualifiers })}</p>}
      {event.system === "groups" && <p>{t.standings.advance({ count: event.advance })}</p>}
    </div>
  );
}

function listPodium(
  live: Live,
  division: string | undefined,
): { rank: number; name: JSX.Element }[] {
  const { event } = live;
  const rows = event.teamBoards
    ? event.teamStandings
        .filter((row) => row.division === division)
        .map(({ rank, team }) => ({ rank, name: <bdi class="entrant">{team}</bdi> }))
    : listParticipants(live)
        .filter(({ player }) => live.player(player).division === division)
        .map(({ rank, player }) => ({ rank, name: <Name live={live} id={player} /> }));
  return rows.filter(({ rank }) => rank <= PODIUM_RANKS).slice(0, MAX_PODIUM_ROWS);
}

export function Podium({ live }: { live: Live }): JSX.Element | null {
  if (live.event.status !== "finished") return null;
  return (
    <>
      {listDivisions(live.event).map((division) => (
        <div key={division}>
          {division && (
            <h2>
              <bdi>{division}</bdi>
            </h2>
          )}
          <ol class="podium">
            {listPodium(live, division).map(({ rank, name }, index) => (
              <li key={index}>
                <b class={`medal medal-${rank}`}>{rank}</b>
                {name}
              </li>
            ))}
          </ol>
        </div>
      ))}
    </>
  );
}

/** Offers a play-off for each set of players whom the other tie-breaks leave level for a prize. */
function PlayOffButtons({ live, rows }: { live: Live; rows: Standing[] }): JSX.Element {
  const t = messages().standings;
  const { event } = live;
  const [chosen, setChosen] = useState<Standing[]>();
  const column = event.tieBreaks.indexOf("play-off");
  const getKey = (row: Standing) => [row.points, ...row.tieBreaks.slice(0, column)].join();
  const lastRank = event.qualifiers || PODIUM_RANKS;
  const ties = [...new Set(rows.filter(({ rank }) => rank <= lastRank).map(getKey))]
    .map((key) => rows.filter((row) => getKey(row) === key))
    .filter((tie) => tie.length > 1 && tie.length <= MAX_PLAY_OFF_PLAYERS);
  return (
    <>
      {ties.map((tie) => (
        <Button key={tie[0]?.player} onClick={() => setChosen(tie)}>
          {t.playOff({ rank: tie[0]?.rank ?? 1 })}
        </Button>
      ))}
      {chosen && (
        <OrderDialog
          live={live}
          type="play-off"
          title={t.playOff({ rank: chosen[0]?.rank ?? 1 })}
          about={t.playOffAbout}
          players={chosen.map(({ player }) => player)}
          labels={chosen.map((_, index) => `${t.rank} ${(chosen[0]?.rank ?? 1) + index}`)}
          onClose={() => setChosen(undefined)}
        />
      )}
    </>
  );
}

export function Standings({ live }: { live: Live }): JSX.Element {
  const { event } = live;
  const isBeforeKnockout =
    event.qualifiers > 0 &&
    event.rounds.length >= event.plannedRounds - Math.ceil(Math.log2(event.qualifiers));
  const offersPlayOff =
    event.you.role === "organiser" &&
    event.tieBreaks.includes("play-off") &&
    !event.teamBoards &&
    !hasBracket(event) &&
    (event.status === "finished" || isBeforeKnockout);
  return (
    <section class="stack">
      {hasBracket(event) &&
        listDivisions(event).map((division) => (
          <Bracket key={division} live={live} division={division} />
        ))}
      {event.teamBoards > 0 && <TeamTable event={event} />}
      {event.system !== "knockout" &&
        listTables(live).map((table) => (
          <div key={table.title} class="stack">
            <Table live={live} {...table} />
            {offersPlayOff && <PlayOffButtons live={live} rows={table.rows} />}
          </div>
        ))}
      {!event.teamBoards && <TeamTable event={event} />}
      <TieBreakNotes event={event} />
    </section>
  );
}
