// The games of a file, to search and choose from.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import messages from "#locales/library";
import terms from "#locales/terms";
import { formatPlayers, getTag, getTitle } from "../../../features/studies/record";
import { MAX_CHAPTERS } from "../../../features/studies/studies.section";
import { Button } from "../../../ui/controls/button";
import { Toggle } from "../../../ui/controls/choice";
import { Dialog } from "../../../ui/controls/dialog";
import { useSubmission } from "../../../ui/controls/submission";
import { notify } from "../../../ui/shell/notices";
import { describeError, describeFailure, describeGameError, getFittingRules } from "../errors";
import { type Listing, savePdn } from "../pdn";
import { Row } from "../rows";
import { getShownNode, type StudyState } from "../state/state";
import { importStudy, openStudy } from "../studies/files";
import { addMissingText, openListing, toAnnotatedRecord, toSavedGame } from "./listings";
import type { ReviewList } from "./review-all";
import { toListingItem } from "./review-items";
import { findPosition, searchGames } from "./search";
import { type LibraryControl, needsNumbering, type OpenedFile } from "./use-library";

const PAGE_SIZE = 50;

export function countGames(count: number): string {
  return messages().games({ count, shown: count.toLocaleString("en") });
}

interface GameRowProps {
  game: Listing;
  /** Whether it has the position that was searched for with colors reversed. */
  isReversed?: boolean | undefined;
  onOpen: () => void;
}

export function GameRow({ game, isReversed, onOpen }: GameRowProps): JSX.Element {
  const t = messages();
  const { tags, result, error, number } = game;
  const event = getTag(tags, "Event");
  const date = getTag(tags, "Date")?.replace(/[.-]\?+/g, "");
  const facts = [
    isReversed && t.reversed,
    formatPlayers(tags) && event,
    date && !event?.includes(date) && date,
    result && terms().result[result],
    game.plies > 0 && t.moves({ count: Math.ceil(game.plies / 2) }),
  ];
  return (
    <Row
      lead={<span class="muted">#{number}</span>}
      title={getTitle(game) ?? t.untitled({ number })}
      facts={facts}
      onOpen={game.start ? onOpen : undefined}
    >
      {error && <p class="notice bad">{describeGameError(number, error)}</p>}
    </Row>
  );
}

interface GameListProps extends LibraryControl {
  library: OpenedFile;
  studyState: StudyState;
  onOpen: (studyState: StudyState) => void;
  onReviewAll: (list: ReviewList) => void;
}

/** For a file that is not Unicode, or that could not be read as what it seemed. */
function EncodingPicker({ library, readAgain }: GameListProps): JSX.Element | null {
  const t = messages();
  const { name, encodingError, encoding, fileError } = library;
  if (!name || !(encodingError || encoding || fileError)) return null;
  return (
    <label class="notice labelled">
      {encodingError ? `${describeError(encodingError)} ${t.chooseEncoding}` : t.encoding}
      <select
        class="field"
        value={encoding}
        onChange={(event) => readAgain({ encoding: event.currentTarget.value })}
      >
        <option value="">{t.automatic}</option>
        {Object.entries(t.encodings).map(([label, languages]) => (
          <option key={label} value={label}>
            {languages} ({label})
          </option>
        ))}
      </select>
    </label>
  );
}

function NumberingQuestion({ library, readAgain }: GameListProps): JSX.Element | null {
  const t = messages();
  const isAsked = useMemo(() => needsNumbering(library), [library.games]);
  if (!isAsked) return null;
  return (
    <div class="notice stack">
      <p>{t.whichNumbering}</p>
      <div class="row even">
        <Button onClick={() => readAgain({ numbering: "tca" })}>{t.numberings.tca}</Button>
        <Button onClick={() => readAgain({ numbering: "pdn" })}>{t.numberings.pdn}</Button>
      </div>
    </div>
  );
}

function FileNotices(props: GameListProps): JSX.Element {
  const t = messages();
  const { fileError, status, games, progress } = props.library;
  const rules = getFittingRules(
    games.find(({ error }) => getFittingRules(error?.message))?.error?.message,
  );
  const failure = status === "failed" ? t.readFailed : fileError && describeError(fileError);
  return (
    <>
      {status === "reading" && <progress aria-label={t.reading} value={progress} />}
      {failure && (
        <p class="notice bad" role="alert">
          {failure}
        </p>
      )}
      <EncodingPicker {...props} />
      <NumberingQuestion {...props} />
      {rules && (
        <Button kind="primary" onClick={() => props.readAgain({ rules })}>
          {t.readUnder({ rules: terms().rulesShort[rules] })}
        </Button>
      )}
    </>
  );
}

function* iterateSavedGames(
  listings: readonly Listing[],
): Generator<ReturnType<typeof toSavedGame>> {
  for (const listing of listings) yield toSavedGame(listing);
}

async function saveListings(library: OpenedFile, listings: readonly Listing[]): Promise<void> {
  await addMissingText(library, listings);
  await savePdn("makhos-games", iterateSavedGames(listings));
  const count = listings.filter(({ error }) => error).length;
  if (count > 0) notify(messages().savedWithErrors({ count }));
}

export function GameList(props: GameListProps): JSX.Element {
  const { library, filter, setFilter, studyState, onOpen } = props;
  const { games, name, index, status } = library;
  const t = messages();
  const [onlyInvalid, setOnlyInvalid] = useState(false);
  const [limit, setLimit] = useState(PAGE_SIZE);
  const { fen } = getShownNode(studyState);
  const invalidGames = useMemo(() => games.filter(({ error }) => error), [games]);
  const hitsByGame = useMemo(() => {
    const hits = filter.byPosition ? findPosition(index, studyState.tree.rules, fen) : undefined;
    return hits && new Map(hits.map((hit) => [hit[0], hit]));
  }, [index, filter.byPosition, fen]);
  const found = useMemo(() => {
    const all = onlyInvalid && invalidGames.length ? invalidGames : games;
    return searchGames(
      hitsByGame ? all.filter(({ number }) => hitsByGame.has(number)) : all,
      filter.query,
    );
  }, [games, hitsByGame, filter.query, onlyInvalid]);
  const canSave = status === "read" && found.length > 0;
  const saving = useSubmission(() => saveListings(library, found), describeFailure);
  const makeStudy = () => {
    const chapters = found.flatMap((listing) => toAnnotatedRecord(listing) ?? []);
    onOpen(openStudy(importStudy(name.replace(/\.\w+$/, "") || t.pastedText, chapters)));
    if (chapters.length < found.length)
      notify(t.leftOut({ count: found.length - chapters.length }));
  };
  const reviewAll = useSubmission(async () => {
    await addMissingText(library, found);
    props.onReviewAll({ items: found.map(toListingItem), query: filter.query });
  }, describeFailure);
  const count =
    found.length === games.length
      ? countGames(games.length)
      : t.found({ found: found.length.toLocaleString("en"), all: countGames(games.length) });
  return (
    <Dialog title={name || t.pastedText} onClose={() => props.setListOpen(false)}>
      <FileNotices {...props} />
      {games.length > 1 && (
        <div class="game-search">
          <input
            class="field"
            type="search"
            aria-label={t.search}
            placeholder={t.search}
            value={filter.query}
            onInput={(event) => setFilter({ ...filter, query: event.currentTarget.value })}
          />
          <div class="row">
            <p class="muted" role="status">
              {status === "reading" && `${t.reading} `}
              {count}
            </p>
            <Button
              kind="quiet"
              icon="download"
              disabled={!canSave || saving.busy}
              onClick={saving.onSubmit}
            >
              {t.downloadFound}
            </Button>
            <Button kind="quiet" icon="review" disabled={!canSave} onClick={reviewAll.onSubmit}>
              {t.reviewAll}
            </Button>
          </div>
          {saving.errorAlert ?? reviewAll.errorAlert}
          {status === "read" && (
            <Toggle
              label={t.here}
              checked={filter.byPosition}
              onChange={(byPosition) => setFilter({ ...filter, byPosition })}
            />
          )}
          {invalidGames.length > 0 && (
            <Toggle
              label={t.onlyInvalid({ count: invalidGames.length })}
              checked={onlyInvalid}
              onChange={setOnlyInvalid}
            />
          )}
        </div>
      )}
      {found.length > 0 && (
        <ol class="game-rows">
          {found.slice(0, limit).map((game) => (
            <GameRow
              key={game.number}
              game={game}
              isReversed={hitsByGame?.get(game.number)?.[3]}
              onOpen={() => onOpen(openListing(game, hitsByGame?.get(game.number)?.[1]))}
            />
          ))}
        </ol>
      )}
      {found.length > limit && <Button onClick={() => setLimit(limit * 2)}>{t.showMore}</Button>}
      {canSave && games.length > 1 && found.length <= MAX_CHAPTERS && (
        <Button icon="folder" onClick={makeStudy}>
          {t.makeStudy}
        </Button>
      )}
    </Dialog>
  );
}
