// What has improved: the ladder, puzzles, accuracy and lessons.
import type { JSX } from "preact";
import messages from "#locales/progress";
import terms from "#locales/terms";
import { lessonsFor } from "../../features/lessons/chapters";
import { isFinished } from "../../features/lessons/lessons.section";
import { getHighestBeaten, getLevelRecord } from "../../features/progress/ladder";
import { listReviewedGames } from "../../features/progress/mistakes.section";
import { getProgress } from "../../features/puzzles/progress.section";
import {
  isProvisional,
  ratingHistory,
  ratingOf,
  SETTLING_RESULTS,
} from "../../features/puzzles/rating";
import { computeLongestStreak } from "../../platform/activity/streak";
import { getBestRush } from "../../platform/activity/training.section";
import { getWorkDays } from "../../platform/activity/work-days";
import { LEVELS } from "../../platform/core/levels";
import type { Rules } from "../../platform/core/types";
import { characterName } from "../../platform/i18n/levels";
import { Face } from "../../ui/art/face";
import { Chart } from "../../ui/controls/chart";
import { findTrend, POINTS_TO_CHART } from "./findings";

/** A settled rating wanders by about 50 points on its own. */
const CLEAR_RATING_CHANGE = 150;
const MAX_POINTS = 200;

interface TrendProps {
  /** Oldest first. */
  values: readonly number[];
  /** The minimum range of the axis, so that a small wobble does not look like a cliff. */
  span: number;
  label: string;
}

function Trend({ values, span, label }: TrendProps): JSX.Element {
  const shown = values.slice(-MAX_POINTS);
  const top = Math.ceil(Math.max(...shown));
  return (
    <Chart
      points={shown.map((y, x) => ({ x, y }))}
      bottom={Math.floor(Math.min(...shown, top - span))}
      top={top}
      label={`${label}: ${shown[0]} → ${shown.at(-1)}`}
    >
      {label}
    </Chart>
  );
}

function Ladder({ rules }: { rules: Rules }): JSX.Element {
  const t = messages();
  const level = getHighestBeaten(rules);
  return (
    <section class="card finding">
      <h3>{t.computer}</h3>
      <p>{level ? t.beaten({ level, name: characterName(level) }) : t.noneBeaten}</p>
      <ol class="faces">
        {LEVELS.map((each) => {
          const { wins, draws, losses, star } = getLevelRecord(rules, each);
          return (
            <li key={each} class={wins > 0 ? "beaten" : ""}>
              <Face level={each} mood={wins > 0 ? "happy" : undefined} />
              <span aria-hidden="true">{star ? `${each}★` : each}</span>
              <span class="visually-hidden">
                {terms().level({ level: each })}: {t.record({ wins, draws, losses })}
              </span>
            </li>
          );
        })}
      </ol>
    </section>
  );
}

function Puzzles({ rules }: { rules: Rules }): JSX.Element | null {
  const t = messages();
  const own = getProgress(rules);
  const solved = Object.values(own.attempts).filter(({ state }) => state === "solved").length;
  const history = ratingHistory(own);
  const rating = ratingOf(own);
  // The first results only find the player's level, which is no improvement.
  const settled = history[SETTLING_RESULTS] ?? rating;
  const change = rating - settled;
  const [streak, rush] = [computeLongestStreak(getWorkDays()), getBestRush(rules)];
  if (solved + streak + rush === 0) return null;
  return (
    <section class="card finding">
      <h3>{t.puzzles}</h3>
      <p>
        {t.solved({ count: solved })}{" "}
        {isProvisional(own) ? t.ratingUnsettled : t.rating({ rating })}{" "}
        {change >= CLEAR_RATING_CHANGE && <b>{t.ratingUp({ change })}</b>}
      </p>
      {history.length > POINTS_TO_CHART && (
        <Trend values={history} span={200} label={t.ratingChart} />
      )}
      {streak + rush > 0 && (
        <p class="muted">
          {streak > 0 && t.streak({ count: streak })} {rush > 0 && t.rush({ count: rush })}
        </p>
      )}
    </section>
  );
}

function Accuracy({ rules }: { rules: Rules }): JSX.Element | null {
  const t = messages();
  const values = listReviewedGames(rules)
    .flatMap((game) => (Number.isFinite(game.accuracy) ? [Math.round(Number(game.accuracy))] : []))
    .reverse();
  if (values.length === 0) return null;
  const trend = findTrend(values);
  return (
    <section class="card finding">
      <h3>{t.games}</h3>
      <p>
        {trend
          ? t.accuracy[trend.direction]({
              before: Math.round(trend.before),
              after: Math.round(trend.after),
              count: trend.count,
            })
          : t.tooFewForTrend({ count: values.length })}
      </p>
      {values.length >= POINTS_TO_CHART && (
        <Trend values={values} span={20} label={t.accuracyChart} />
      )}
    </section>
  );
}

function Lessons({ rules }: { rules: Rules }): JSX.Element | null {
  const t = messages();
  const all = lessonsFor(rules);
  const done = all.filter(({ id }) => isFinished(rules, id)).length;
  if (done === 0) return null;
  return (
    <section class="card finding">
      <h3>{t.lessons}</h3>
      <p>{t.lessonsDone({ done, total: all.length })}</p>
      <progress value={done} max={all.length} aria-label={t.lessons} />
    </section>
  );
}

export function Improved({ rules }: { rules: Rules }): JSX.Element {
  return (
    <>
      <h2>{messages().improved}</h2>
      <Ladder rules={rules} />
      <Puzzles rules={rules} />
      <Accuracy rules={rules} />
      <Lessons rules={rules} />
    </>
  );
}
