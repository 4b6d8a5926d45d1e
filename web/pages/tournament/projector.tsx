// The hall's screen. It takes no input, so long lists rotate through their pages.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import events from "#locales/events";
import messages from "#locales/tournament";
import { ReachNotice } from "../../features/rooms/host";
import { useRooms } from "../../features/rooms/use-rooms";
import { titleOf } from "../../features/tournaments/event-list";
import type { Pairing, Round } from "../../features/tournaments/types";
import { pageLink } from "../../platform/links";
import { Diagram } from "../../ui/board/diagram";
import { Button } from "../../ui/controls/button";
import { QrCode } from "../../ui/controls/qr";
import { Bracket, getBracketSize, hasBracket } from "./bracket";
import {
  Ballot,
  Countdown,
  formatScore,
  getRoundName,
  hasWon,
  isThirdPlace,
  listDivisions,
  Name,
} from "./parts";
import { listTables, Podium, Table, TeamTable } from "./standings";
import { buildEventLink, type Live } from "./use-event";

const PAGE_MS = 10_000;
const ROWS = 16;
const LIVE_BOARDS = 4;

export function paginate<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, page) =>
    items.slice(page * size, (page + 1) * size),
  );
}

/** Pages of about one length, so that the last is not nearly empty. */
function paginateEvenly<T>(items: readonly T[], max: number): T[][] {
  return paginate(items, Math.ceil(items.length / Math.ceil(items.length / max)) || 1);
}

function usePageRotation(): <T>(pages: T[]) => T | undefined {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurn((count) => count + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  return (pages) => pages[turn % pages.length];
}

export function PairingTable({
  live,
  round,
  pairings,
}: {
  live: Live;
  round: Round;
  pairings: Pairing[];
}): JSX.Element {
  const t = messages();
  const seat = (pairing: Pairing, id: string | null) => (
    <td class={hasWon(pairing, id) ? "wide won" : "wide"}>
      {id ? <Name live={live} id={id} /> : <span class="muted">{t.board.bye}</span>}
    </td>
  );
  return (
    <table class="standings pairing-table">
      <thead>
        <tr>
          <th>{t.board.name}</th>
          <th class="wide">{t.board.black}</th>
          <th>{t.board.result}</th>
          <th class="wide">{t.board.red}</th>
        </tr>
      </thead>
      <tbody>
        {pairings.map((pairing) => (
          <tr key={pairing.board}>
            <th scope="row">
              {pairing.board} <span class="muted">{live.player(pairing.black).division}</span>
            </th>
            {seat(pairing, pairing.black)}
            <td>
              {formatScore(pairing)}{" "}
              {isThirdPlace(round, pairing) && <span class="muted">{t.round.third}</span>}
            </td>
            {seat(pairing, pairing.red)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function LiveBoards({ live, pairings }: { live: Live; pairings: Pairing[] }): JSX.Element {
  const { found } = useRooms(
    pairings.map(({ room }) => room ?? ""),
    undefined,
    1500,
  );
  return (
    <div class="live-boards">
      {pairings.map(({ board, room: id, black, red, results }) => {
        const room = found[id ?? ""];
        const [bottom, top] = results.length % 2 ? [red, black] : [black, red];
        return (
          <figure key={id}>
            <bdi>{top && live.player(top).label}</bdi>
            {typeof room === "object" && (
              <Diagram
                rules={room.rules}
                fen={room.fen}
                lastMove={room.moves[room.moves.length - 1]}
              />
            )}
            <bdi>
              <b>{board}</b> {bottom && live.player(bottom).label}
            </bdi>
          </figure>
        );
      })}
    </div>
  );
}

function Lobby({ live }: { live: Live }): JSX.Element {
  const { event } = live;
  const pick = usePageRotation();
  const present = event.players.filter(({ withdrawn }) => !withdrawn);
  const label =
    event.you.tokens || event.startsAt ? messages().projector.scan : messages().projector.follow;
  return (
    <div class="panels">
      <section class="invitation">
        <QrCode text={buildEventLink(live, event.you.tokens?.join)} label={label} />
        <h2>{label}</h2>
        <ReachNotice host={live.host} />
      </section>
      <section>
        <h2>{events().players({ count: present.length })}</h2>
        <ul class="arrivals">
          {pick(paginate(present, 2 * ROWS))?.map(({ id }) => (
            <li key={id}>
              <Name live={live} id={id} />
            </li>
          ))}
        </ul>
      </section>
    </div>
  );
}

function Panels({ live, round }: { live: Live; round: Round }): JSX.Element {
  const { event } = live;
  const pick = usePageRotation();
  const finished = event.status === "finished";
  const playing = round.pairings.filter(({ online, over, room }) => online && room && !over);
  const tables = event.system === "knockout" ? [] : listTables(live);
  const groupsAtOnce = Math.floor(ROWS / (2 + Math.max(...tables.map(({ rows }) => rows.length))));
  const tablePages =
    groupsAtOnce > 1
      ? paginateEvenly(tables, groupsAtOnce)
      : tables.flatMap((table) =>
          paginateEvenly(table.rows, ROWS).map((rows) => [{ ...table, rows }]),
        );
  const hasPoints =
    event.rounds.length > 1 || round.pairings.some(({ results }) => results.length > 0);
  const boards = paginate(playing, LIVE_BOARDS).map((page) => (
    <LiveBoards key="boards" live={live} pairings={page} />
  ));
  const standings =
    !hasPoints || round.knockout
      ? []
      : tablePages.map((page) =>
          page.map((table) => <Table key={table.title} live={live} {...table} />),
        );
  const others = [
    ...standings,
    ...(hasBracket(event) && getBracketSize(event) <= 8
      ? listDivisions(event).map((division) => (
          <Bracket key="bracket" live={live} division={division} />
        ))
      : []),
    ...(hasPoints && event.teamStandings.length
      ? [
          <TeamTable
            key="teams"
            event={{ ...event, teamStandings: event.teamStandings.slice(0, ROWS - 1) }}
          />,
        ]
      : []),
  ];
  return (
    <div class="panels">
      <section>
        {finished ? (
          <Podium live={live} />
        ) : (
          <PairingTable
            live={live}
            round={round}
            pairings={pick(paginateEvenly(round.pairings, ROWS)) ?? []}
          />
        )}
      </section>
      {boards.length > 0 && <section class="narrow">{pick(boards)}</section>}
      {others.length > 0 && <section class="narrow">{pick(others)}</section>}
    </div>
  );
}

export function Projector({ live }: { live: Live }): JSX.Element {
  const t = messages();
  const { event } = live;
  const round = event.rounds[event.rounds.length - 1];
  const until =
    event.status === "finished"
      ? null
      : (event.nextRoundAt ?? (round ? round.endsAt : event.startsAt));
  const stage =
    event.status === "playing"
      ? getRoundName(event, event.rounds.length - 1)
      : events().status[event.status];
  return (
    <div class="projector">
      <header>
        <h1>
          <bdi>{titleOf(event)}</bdi>
        </h1>
        {round && event.status === "playing" && <Ballot round={round} />}
        <strong>{stage}</strong>
        {until && <Countdown live={live} until={until} />}
      </header>
      {round ? <Panels live={live} round={round} /> : <Lobby live={live} />}
      <div class="row projector-tools">
        {document.fullscreenEnabled && (
          <Button kind="quiet" onClick={() => document.documentElement.requestFullscreen()}>
            {t.projector.full}
          </Button>
        )}
        <Button kind="quiet" icon="previous" href={pageLink(`/t/${event.id}`)}>
          {t.back}
        </Button>
      </div>
    </div>
  );
}
