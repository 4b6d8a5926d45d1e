// A knockout's bracket, for the page, the projector and paper.
import type { JSX } from "preact";
import messages from "#locales/tournament";
import type { Pairing, Tournament } from "../../features/tournaments/types";
import { formatGameScore, getBracketStageName, hasWon } from "./parts";
import type { Live } from "./use-event";

export function hasBracket(event: Tournament): boolean {
  return event.rounds.some((round) => round.knockout);
}

/** Returns the number of matches in a full first round. */
export function getBracketSize(event: Tournament): number {
  return event.rounds.find((round) => round.knockout)?.slotCount ?? 1;
}

/** `id` is null for a bye, and undefined while the player is unknown. */
interface Seat {
  id: string | null | undefined;
  pairing?: Pairing | undefined;
}

interface BracketProps {
  live: Live;
  division: string | undefined;
  /** Shows only `boards` slots from index `from` of the stage `skip`, and what they lead to. */
  part?: { from: number; boards: number; skip: number };
}

export function Bracket({ live, division, part }: BracketProps): JSX.Element {
  const t = messages();
  const rounds = live.event.rounds.filter((round) => round.knockout);
  const size = getBracketSize(live.event);
  const { from, boards, skip } = part ?? { from: 0, boards: size, skip: 0 };
  const findMatch = (stage: number, slotIndex: number) =>
    rounds[stage]?.pairings.find(
      ({ slot, black }) => slot === slotIndex + 1 && live.player(black).division === division,
    );
  // Each player is drawn level with the match that they came from, whatever their color.
  const getSeats = (stage: number, slotIndex: number): Seat[] => {
    const pairing = findMatch(stage, slotIndex);
    const seeded =
      pairing &&
      [pairing.black, pairing.red].sort((a, b) =>
        a && b ? a.localeCompare(b, "en", { numeric: true }) : 0,
      );
    const winners = [0, 1].map(
      (at) => findMatch(stage - 1, 2 * slotIndex + at)?.winner ?? undefined,
    );
    const followsWinners =
      !seeded || (stage > 0 && winners.every((id) => seeded.includes(id ?? null)));
    return [0, 1].map((at) => ({ id: followsWinners ? winners[at] : seeded[at], pairing }));
  };
  const renderMatch = (seats: Seat[]) => (
    <div class="match">
      {seats.map(({ id, pairing }, at) => (
        <p key={at} class={id && pairing && hasWon(pairing, id) ? "won" : ""}>
          <bdi>{id ? live.player(id).label : id === null ? t.board.bye : ""}</bdi>
          {id && pairing && pairing.results.length > 0 && <b>{formatGameScore(pairing, id)}</b>}
        </p>
      ))}
    </div>
  );
  const third = findMatch(
    rounds.findIndex((round) => round.final),
    1,
  );
  const title = [t.sheets.bracket, division].filter(Boolean).join(" · ");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="bracket" tabIndex={0} aria-label={title}>
      {Array.from({ length: Math.log2(boards) + 1 }, (_, column) => (
        <div key={column} class="stage">
          <h2>
            {[division, getBracketStageName(size >> (column + skip))].filter(Boolean).join(" · ")}
          </h2>
          {Array.from({ length: boards >> column }, (_, board) => (
            <div key={board} class="slot">
              {renderMatch(getSeats(column + skip, (from >> column) + board))}
              {third && size >> (column + skip) === 1 && (
                <div class="third">
                  <h2>{t.round.third}</h2>
                  {renderMatch([third.black, third.red].map((id) => ({ id, pairing: third })))}
                </div>
              )}
            </div>
          ))}
        </div>
      ))}
    </section>
  );
}
