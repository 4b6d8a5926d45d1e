// A blank scoresheet for each game of a round, one to a page.
import type { JSX } from "preact";
import terms from "#locales/terms";
import messages from "#locales/tournament";
import { titleOf } from "../../features/tournaments/event-list";
import type { Pairing } from "../../features/tournaments/types";
import { ruleSet } from "../../platform/core/facts";
import { displayMoves } from "../../platform/core/numbering";
import { Diagram } from "../../ui/board/diagram";
import { Ballot, getStageName, Name } from "./parts";
import type { Live } from "./use-event";

const COLUMN_COUNT = 3;
const ROW_COUNT = 22;
const SIDES = ["black", "red"] as const;

function MoveColumn({ first }: { first: number }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          <td />
          {SIDES.map((side) => (
            <th key={side}>{terms().side[side]}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Array.from({ length: ROW_COUNT }, (_, row) => (
          <tr key={row}>
            <th scope="row">{first + row}</th>
            <td />
            <td />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface ScoresheetProps {
  live: Live;
  roundIndex: number;
  pairing: Pairing;
  /** From 1. */
  game: number;
}

function Scoresheet({ live, roundIndex, pairing, game }: ScoresheetProps): JSX.Element {
  const t = messages();
  const { event } = live;
  const { rules } = event;
  const round = event.rounds[roundIndex];
  const seats = game % 2 ? [pairing.black, pairing.red] : [pairing.red, pairing.black];
  const step = displayMoves(rules, rules === "thai" ? "25 – 22" : "11 – 15");
  const capture = displayMoves(rules, rules === "thai" ? "22 x 15" : "15 x 22");
  return (
    <section class="paper scoresheet">
      <header>
        <div>
          <h2>
            <bdi>{titleOf(event)}</bdi>
          </h2>
          <p>
            {getStageName(event, roundIndex, pairing)} · {t.board.name} {pairing.board} ·{" "}
            {t.board.game({ number: game })}
          </p>
          {SIDES.map((side, index) => (
            <p key={side}>
              <b>{t.board[side]}:</b> <Name live={live} id={seats[index] ?? pairing.black} />
            </p>
          ))}
          {round && <Ballot round={round} />}
          <p class="muted">{t.scoresheet.help({ step, capture })}</p>
        </div>
        <Diagram rules={rules} fen={ruleSet(rules).start} numbers />
      </header>
      <div class="scoresheet-moves">
        {Array.from({ length: COLUMN_COUNT }, (_, column) => (
          <MoveColumn key={column} first={column * ROW_COUNT + 1} />
        ))}
      </div>
      <footer>
        <p>{t.board.result}</p>
        {SIDES.map((side) => (
          <p key={side}>
            {t.paper.signature} ({terms().side[side]})
          </p>
        ))}
      </footer>
    </section>
  );
}

export function Scoresheets({ live, roundIndex }: { live: Live; roundIndex: number }): JSX.Element {
  const { pairings = [], games = 0 } = live.event.rounds[roundIndex] ?? {};
  return (
    <>
      {pairings.flatMap((pairing) =>
        Array.from({ length: pairing.red ? games : 0 }, (_, index) => (
          <Scoresheet
            key={`${pairing.board}-${index}`}
            {...{ live, roundIndex, pairing }}
            game={index + 1}
          />
        )),
      )}
    </>
  );
}
