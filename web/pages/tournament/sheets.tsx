// Everything that goes on A4 paper. The browser sets the type, so Thai comes out as on the screen.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import terms from "#locales/terms";
import messages from "#locales/tournament";
import { ReachNotice } from "../../features/rooms/host";
import { titleOf } from "../../features/tournaments/event-list";
import type { Round, Tournament } from "../../features/tournaments/types";
import { formatDate } from "../../platform/i18n/language";
import { pageLink } from "../../platform/links";
import { Button } from "../../ui/controls/button";
import { QrCode } from "../../ui/controls/qr";
import { Bracket, getBracketSize, hasBracket } from "./bracket";
import { CertificateFields, Certificates } from "./certificates";
import { Select } from "./fields";
import {
  Ballot,
  describeBoard,
  describeEvent,
  getRoundName,
  getStageName,
  listDivisions,
  Name,
} from "./parts";
import { PairingTable } from "./projector";
import { Scoresheets } from "./scoresheets";
import { listTables, Table, TeamTable, TieBreakNotes } from "./standings";
import { buildEventLink, type Live } from "./use-event";

export type Sheet = keyof ReturnType<typeof messages>["sheets"];

const BRACKET_BOARDS = 16;
const MAX_PORTRAIT_ROUNDS = 7;

export function listSheets(event: Tournament): Sheet[] {
  const begun = event.rounds.length > 0;
  const offered: Record<Sheet, unknown> = {
    pairings: begun,
    slips: begun,
    scoresheets: begun,
    crosstable: event.system !== "knockout",
    bracket: hasBracket(event),
    cards: event.you.tokens,
    certificates: event.you.tokens && begun,
  };
  return (Object.keys(offered) as Sheet[]).filter((sheet) => offered[sheet]);
}

function Paper(props: {
  live: Live;
  heading: string;
  wide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const { event } = props.live;
  return (
    <section class={props.wide ? "paper landscape" : "paper"}>
      <header>
        <h2>
          <bdi>{titleOf(event)}</bdi> · {props.heading}
        </h2>
        <p class="muted">
          {describeEvent(event)} ·{" "}
          {formatDate(event.rounds[event.rounds.length - 1]?.startedAt ?? event.now, {
            dateStyle: "long",
          })}
        </p>
      </header>
      {props.children}
    </section>
  );
}

function Slips({ live, round, index }: { live: Live; round: Round; index: number }): JSX.Element {
  const t = messages();
  const games = Array.from({ length: round.games }, (_, game) => game + 1);
  return (
    <ol class={round.games > 2 ? "paper cut-outs single" : "paper cut-outs"}>
      {round.pairings
        .filter(({ red }) => red)
        .map((pairing) => (
          <li key={pairing.board} class="slip">
            <p class="row spread">
              <span>
                {[getStageName(live.event, index, pairing), describeBoard(live, round, pairing)]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
              <b>
                {t.board.name} {pairing.board}
              </b>
            </p>
            <Ballot round={round} />
            <table>
              <thead>
                <tr>
                  <th class="wide">
                    <bdi>{titleOf(live.event)}</bdi>
                  </th>
                  {games.map((number) => (
                    <th key={number}>
                      {round.games > 1 ? t.board.game({ number }) : t.board.result}
                    </th>
                  ))}
                  <th class="signature">{t.paper.signature}</th>
                </tr>
              </thead>
              <tbody>
                {[pairing.black, pairing.red as string].map((id, seat) => (
                  <tr key={id}>
                    <th scope="row" class="wide">
                      <Name live={live} id={id} />
                    </th>
                    {games.map((number) => (
                      <td key={number}>{terms().side[(number + seat) % 2 ? "black" : "red"]}</td>
                    ))}
                    <td />
                  </tr>
                ))}
              </tbody>
            </table>
            <p class="muted">{t.paper.slipHelp}</p>
          </li>
        ))}
    </ol>
  );
}

function Cards({ live }: { live: Live }): JSX.Element {
  const { event } = live;
  return (
    <ol class="paper cut-outs">
      {event.players
        .filter(({ withdrawn }) => !withdrawn)
        .map(({ id, name }) => (
          <li key={id} class="player-card">
            <QrCode text={buildEventLink(live, event.you.tokens?.[id])} label={name} />
            <div>
              <h2>
                <Name live={live} id={id} />
              </h2>
              <p>
                <bdi>{titleOf(event)}</bdi>
              </p>
              <p class="muted">{messages().paper.cardHelp}</p>
            </div>
          </li>
        ))}
    </ol>
  );
}

/** A bracket too tall for one sheet goes on several, and its later rounds on another. */
function BracketSheets({ live }: { live: Live }): JSX.Element {
  const parts: { from: number; skip: number; boards: number }[] = [];
  let left = getBracketSize(live.event);
  for (let skip = 0; left >= 1; skip += Math.log2(BRACKET_BOARDS) + 1, left /= 2 * BRACKET_BOARDS) {
    for (let from = 0; from < left; from += BRACKET_BOARDS) {
      parts.push({ from, skip, boards: Math.min(left, BRACKET_BOARDS) });
    }
  }
  return (
    <>
      {listDivisions(live.event).flatMap((division) =>
        parts.map((part, index) => (
          <Paper
            key={`${division} ${index}`}
            live={live}
            heading={messages().sheets.bracket}
            wide={part.boards < BRACKET_BOARDS}
          >
            <Bracket live={live} division={division} part={part} />
          </Paper>
        )),
      )}
    </>
  );
}

export function Sheets({ live, sheet }: { live: Live; sheet: Sheet }): JSX.Element {
  const t = messages();
  const { event } = live;
  const [index, setIndex] = useState(event.rounds.length - 1);
  const round = event.rounds[index];
  return (
    <div class="sheets">
      <div class="column stack not-printed">
        <div class="row spread">
          <h1>{t.sheets[sheet]}</h1>
          <div class="row">
            <Button icon="previous" href={pageLink(`/t/${event.id}`)}>
              {t.back}
            </Button>
            <Button kind="primary" onClick={() => print()}>
              {t.manage.print}
            </Button>
          </div>
        </div>
        {(sheet === "pairings" || sheet === "slips" || sheet === "scoresheets") && (
          <Select
            label={t.tabs.round}
            options={event.rounds.map((_, at) => [at, getRoundName(event, at)])}
            value={index}
            onChange={setIndex}
          />
        )}
        {sheet === "cards" && <ReachNotice host={live.host} />}
        {sheet === "certificates" && <CertificateFields event={event} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section class="papers" tabIndex={0} aria-label={t.sheets[sheet]}>
        {sheet === "pairings" && round && (
          <Paper live={live} heading={getRoundName(event, index)}>
            <Ballot round={round} />
            <PairingTable live={live} round={round} pairings={round.pairings} />
          </Paper>
        )}
        {sheet === "slips" && round && <Slips live={live} round={round} index={index} />}
        {sheet === "scoresheets" && <Scoresheets live={live} roundIndex={index} />}
        {sheet === "crosstable" && (
          <Paper
            live={live}
            heading={t.sheets.crosstable}
            wide={event.rounds.length > MAX_PORTRAIT_ROUNDS}
          >
            {listTables(live).map((table) => (
              <Table key={table.title} live={live} {...table} crosstable />
            ))}
            <p class="muted">{t.paper.crosstableHelp}</p>
            <TieBreakNotes event={event} />
            <TeamTable event={event} />
          </Paper>
        )}
        {sheet === "bracket" && <BracketSheets live={live} />}
        {sheet === "cards" && <Cards live={live} />}
        {sheet === "certificates" && <Certificates live={live} />}
      </section>
    </div>
  );
}
