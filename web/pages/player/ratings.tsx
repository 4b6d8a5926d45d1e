// A player's rating under each rule set, and how it has moved.
import type { JSX } from "preact";
import { INITIAL_RATING } from "#api/limits";
import messages from "#locales/player";
import terms from "#locales/terms";
import { showRating } from "../../features/players/card";
import { RULES, type Rules } from "../../platform/core/types";
import { formatDate } from "../../platform/i18n/language";
import { useFetched } from "../../platform/network/use-fetched";
import type { Player } from "../../platform/players/types";
import { Chart } from "../../ui/controls/chart";

const SCALE_STEP = 50;

/** The rating at the end of a day's play. */
interface Point {
  at: number;
  rating: number;
}

function History({ points }: { points: [Point, ...Point[]] }): JSX.Element {
  const [first] = points;
  const last = points[points.length - 1] ?? first;
  const ratings = points.map(({ rating }) => rating);
  const day = ({ at }: Point) => formatDate(at, { dateStyle: "medium" });
  return (
    <Chart
      points={points.map(({ at, rating }) => ({ x: at, y: rating }))}
      bottom={SCALE_STEP * Math.floor(Math.min(...ratings) / SCALE_STEP)}
      top={SCALE_STEP * Math.floor(Math.max(...ratings) / SCALE_STEP + 1)}
      label={messages().chart({ from: first.rating, to: last.rating, date: day(first) })}
    >
      <span>{day(first)}</span>
      <span>{day(last)}</span>
    </Chart>
  );
}

export function Ratings({ player }: { player: Player }): JSX.Element {
  const t = messages();
  const history = useFetched<Record<Rules, Point[]>>(`/players/${player.id}/ratings`).value;
  const start = { at: player.createdAt, rating: INITIAL_RATING };
  return (
    <div class="ratings">
      {RULES.map((rules) => {
        const standing = player.ratings[rules];
        const days = history?.[rules] ?? [];
        return (
          <section key={rules} class="card" aria-label={terms().rules[rules]}>
            <h2>
              {terms().rules[rules]}
              {standing.games > 0 && <span>{showRating(standing)}</span>}
            </h2>
            <p class="muted">
              {standing.games ? t.ratedGames({ count: standing.games }) : t.unrated}
              {standing.games > 0 && standing.provisional && ` · ${t.provisional}`}
            </p>
            {days.length > 0 && <History points={[start, ...days]} />}
          </section>
        );
      })}
    </div>
  );
}
