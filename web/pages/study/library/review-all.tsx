// Reviews every game of a list, saves them annotated, and sums up one player.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import messages from "#locales/library";
import reviewMessages from "#locales/review";
import terms from "#locales/terms";
import type { GameReview } from "../../../features/review/judgment";
import { type GameRecord, getPlayerName } from "../../../features/studies/record";
import { buildTree, getMainLine, toRecord } from "../../../features/studies/tree";
import { displayMoves } from "../../../platform/core/numbering";
import {
  type GameText,
  type Result,
  RULES,
  type Rules,
  type Side,
} from "../../../platform/core/types";
import { useLoaded } from "../../../platform/use-loaded";
import { Button } from "../../../ui/controls/button";
import { Dialog } from "../../../ui/controls/dialog";
import { useSubmission } from "../../../ui/controls/submission";
import { describeFailure } from "../errors";
import { savePdn } from "../pdn";
import { getVerdictItems } from "../review/annotate";
import { BatchProgress, useBatchReview } from "../review/batch-review";
import { describeWhy } from "../review/verdict";
import { Row, Rows } from "../rows";
import { atPly } from "../state/open";
import type { StudyState } from "../state/state";
import {
  matchPlayerNames,
  type PlayerGame,
  type SummaryEntry,
  summarizePlayer,
  TOPICS,
} from "./player-summary";

const SIDES = ["black", "red"] as const;
const MAX_LISTED_PLAYERS = 50;

export interface ReviewItem {
  /** Unique within the list. */
  number: number;
  game: GameText;
  result: Result | null;
  tags: GameRecord["tags"];
  /** The user's side, in a list of their own games. */
  side?: Side | null;
  /** With the user's notes. A string is a game's text, for one that could not be read. */
  getRecord: () => GameRecord | string;
  open: () => StudyState;
  onReview?: (review: GameReview) => void;
}

export interface ReviewList {
  items: readonly ReviewItem[];
  /** The search that found the games, which may name the player. */
  query?: string;
}

type Reviews = ReadonlyMap<ReviewItem, GameReview>;

function* iterateAnnotatedGames(
  items: readonly ReviewItem[],
  reviews: Reviews,
): Generator<GameRecord | string> {
  for (const item of items) {
    const record = item.getRecord();
    if (typeof record === "string") {
      yield record;
      continue;
    }
    const tree = buildTree(record);
    const line = getMainLine(tree);
    for (const judgment of reviews.get(item)?.judgments ?? []) {
      Object.assign(line[judgment.ply - 1] ?? {}, { judgment });
    }
    yield toRecord(tree, getVerdictItems);
  }
}

/** The most frequent first. */
function listPlayerNames(items: readonly ReviewItem[]): string[] {
  const counts = new Map<string, number>();
  for (const name of items.flatMap(({ tags }) =>
    SIDES.flatMap((side) => getPlayerName(tags, side) ?? []),
  )) {
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].sort((one, other) => other[1] - one[1]).map(([name]) => name);
}

interface SummaryProps {
  rules: Rules;
  games: readonly (PlayerGame & ReviewItem)[];
  onOpen: (studyState: StudyState) => void;
}

function Summary({ rules, games, onOpen }: SummaryProps): JSX.Element {
  const t = messages().summary;
  const { value: summary, retry } = useLoaded(() => summarizePlayer(rules, games), [rules, games]);
  if (retry) return <Button onClick={retry}>{reviewMessages().onceMore}</Button>;
  if (!summary) return <progress aria-label={messages().reading} />;
  const renderRow = (entry: SummaryEntry) => {
    const { topic, name, better, side, ply } = entry;
    const example = games.find(({ number }) => number === entry.game);
    const judgment = example?.review.judgments.find((each) => each.ply === ply + 1);
    let title = /^\d/.test(name) ? displayMoves(rules, name) : name;
    if (better)
      title = t.instead({
        number: entry.moveNumber,
        move: title,
        better: displayMoves(rules, better),
      });
    if (topic === "mistakeKind") title = (judgment && describeWhy(judgment, side)) ?? name;
    const plies = topic === "opening" ? ply : ply + 1;
    return (
      <Row
        key={`${entry.game} ${ply} ${name}`}
        lead={<span class={`piece ${side}-man`} role="img" aria-label={terms().side[side]} />}
        title={title}
        facts={[messages().games({ count: entry.games, shown: entry.games }), t.score(entry)]}
        onOpen={
          example && (() => onOpen({ ...atPly(example.open(), plies), moved: true, bottom: side }))
        }
      />
    );
  };
  const facts = [
    terms().rulesShort[rules],
    messages().games({ count: summary.games, shown: summary.games }),
    t.score(summary),
    summary.accuracy !== undefined && `${reviewMessages().accuracy} ${summary.accuracy}%`,
  ];
  return (
    <section class="stack player-summary" aria-label={terms().rulesShort[rules]}>
      <strong role="status">{facts.filter(Boolean).join(" · ")}</strong>
      {TOPICS.map((topic) => (
        <Rows
          key={topic}
          title={t.topics[topic]}
          items={summary.entries.filter((entry) => entry.topic === topic)}
          row={renderRow}
        />
      ))}
    </section>
  );
}

interface ReviewAllProps extends ReviewList {
  onOpen: (studyState: StudyState) => void;
  onClose: () => void;
}

function PlayerSummaries({
  items,
  query = "",
  reviews,
  onOpen,
}: ReviewAllProps & { reviews: Reviews }): JSX.Element {
  const isOwn = items.some(({ side }) => side);
  const names = useMemo(() => (isOwn ? [] : listPlayerNames(items)), [items]);
  const [player, setPlayer] = useState(
    () => [...matchPlayerNames(query, names)][0] ?? names[0] ?? "",
  );
  const gamesByRules = useMemo(() => {
    const spellings = matchPlayerNames(player, names).add(player);
    const games = items.flatMap((item) => {
      const side = isOwn
        ? item.side
        : SIDES.find((each) => spellings.has(getPlayerName(item.tags, each)));
      const review = reviews.get(item);
      return side && review ? [{ ...item, side, review }] : [];
    });
    return RULES.map((rules) => ({
      rules,
      games: games.filter(({ game }) => game.rules === rules),
    }));
  }, [player, reviews]);
  return (
    <>
      {names.length > 0 && (
        <label class="labelled">
          <span class="muted">{reviewMessages().player}</span>
          <select
            class="field"
            value={player}
            onChange={(event) => setPlayer(event.currentTarget.value)}
          >
            {[...new Set([...names.slice(0, MAX_LISTED_PLAYERS), player])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {gamesByRules.map(
        (each) => each.games.length > 0 && <Summary key={each.rules} {...each} onOpen={onOpen} />,
      )}
    </>
  );
}

export function ReviewAll(props: ReviewAllProps): JSX.Element {
  const t = messages();
  const { items } = props;
  const playable = useMemo(() => items.filter(({ game }) => game.moves.length > 0), [items]);
  const batch = useBatchReview(playable, (item, review) => item.onReview?.(review));
  const saving = useSubmission(
    () => savePdn("makhos-reviewed", iterateAnnotatedGames(items, batch.reviews)),
    describeFailure,
  );
  return (
    <Dialog title={t.reviewAll} onClose={props.onClose}>
      <BatchProgress batch={batch} />
      {batch.status === "running" && <p class="muted">{t.reviewAllResumes}</p>}
      <Button
        icon="download"
        disabled={batch.reviews.size === 0 || saving.busy}
        onClick={saving.onSubmit}
      >
        {t.saveAnnotated}
      </Button>
      {saving.errorAlert}
      {batch.status !== "running" && <PlayerSummaries {...props} reviews={batch.reviews} />}
    </Dialog>
  );
}
