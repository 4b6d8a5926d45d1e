// The ways in: what is on this device, a file, or pasted text.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/library";
import repertoireMessages from "#locales/repertoire";
import studyMessages from "#locales/study";
import terms from "#locales/terms";
import {
  type Analysis,
  deleteAnalysis,
  listAnalyses,
} from "../../features/studies/analyses.section";
import { getTitle, listMainMoves } from "../../features/studies/record";
import { listChapters, listStudies, type Study } from "../../features/studies/studies.section";
import { ruleSet } from "../../platform/core/facts";
import { displayMoves } from "../../platform/core/numbering";
import { legalMoves } from "../../platform/core/rules";
import { opponent, type Rules } from "../../platform/core/types";
import { formatDate } from "../../platform/i18n/language";
import { pageLink } from "../../platform/links";
import { pastGames, type SavedGame } from "../../platform/storage/games.section";
import { Button, IconButton } from "../../ui/controls/button";
import { Confirm } from "../../ui/controls/dialog";
import { Icon } from "../../ui/controls/icon";
import { countGames } from "./library/game-list";
import {
  type CatalogEntry,
  deleteLibrary,
  listStoredFiles,
  readCatalog,
} from "./library/library-store";
import type { ReviewList } from "./library/review-all";
import { listOwnItems } from "./library/review-items";
import type { LibraryControl } from "./library/use-library";
import { Row, Rows } from "./rows";
import { catchInvalidGame, getSavedGameName, openAnalysis, openSavedGame } from "./state/open";
import type { StudyState } from "./state/state";
import { openStudy } from "./studies/files";

const MOVES_AS_TITLE = 4;

interface OpenerProps extends LibraryControl {
  rules: Rules;
  onOpen: (studyState: StudyState) => void;
  onNewStudy: () => void;
  onReviewAll: (list: ReviewList) => void;
}

/** A first move for each side, to show what moves look like under these rules. */
function getExampleMoves(rules: Rules): string {
  const [first] = legalMoves(rules, ruleSet(rules).start);
  const [second] = first ? legalMoves(rules, first.fen) : [];
  return `1. ${displayMoves(rules, `${first?.move} ${second?.move}`)} 2. …`;
}

function formatDay(time: number): string {
  return formatDate(time, { dateStyle: "medium" });
}

export function PastGameRow({
  game,
  onOpen,
}: {
  game: SavedGame;
  onOpen: () => void;
}): JSX.Element {
  return (
    <Row
      lead={<span class={`piece ${game.side ?? "black"}-man`} />}
      title={(game.side && getSavedGameName(game, opponent(game.side))) || messages().twoPlayers}
      facts={[
        formatDay(game.time),
        terms().rulesShort[game.rules],
        game.result && terms().result[game.result],
      ]}
      onOpen={onOpen}
    />
  );
}

function getAnalysisTitle({ game }: Analysis): string {
  const moves = listMainMoves(game).slice(0, MOVES_AS_TITLE).join(" ");
  return getTitle(game) ?? (displayMoves(game.rules, moves) || messages().aPosition);
}

function StoredLists({ onOpen, onReviewAll, showStoredFile }: OpenerProps): JSX.Element {
  const t = messages();
  const [asked, setAsked] = useState<{ name: string; warning: string; remove: () => void }>();
  useEffect(() => void readCatalog());
  const renderDeleteButton = (name: string, warning: string, remove: () => void) => (
    <IconButton
      icon="trash"
      label={t.remove({ name })}
      onClick={() => setAsked({ name, warning, remove })}
    />
  );
  const pastGame = (game: SavedGame) => (
    <PastGameRow
      key={game.id}
      game={game}
      onOpen={() => onOpen(catchInvalidGame(() => openSavedGame(game)))}
    />
  );
  const study = (each: Study) => (
    <Row
      key={each.id}
      lead={<Icon name="folder" />}
      title={each.name}
      facts={[
        studyMessages().chapterCount({ count: listChapters(each.id).length }),
        formatDay(each.time),
        each.repertoire && repertoireMessages().title,
        each.published && studyMessages().published,
      ]}
      onOpen={() => onOpen(openStudy(each))}
    />
  );
  const analysis = (each: Analysis) => (
    <Row
      key={each.id}
      lead={<Icon name="edit" />}
      title={getAnalysisTitle(each)}
      facts={[formatDay(each.time), terms().rulesShort[each.game.rules]]}
      onOpen={() => onOpen(openAnalysis(each))}
    >
      {renderDeleteButton(getAnalysisTitle(each), t.analysisWarning, () => deleteAnalysis(each.id))}
    </Row>
  );
  const file = ({ id, name, count, time }: CatalogEntry) => (
    <Row
      key={id}
      lead={<Icon name="list" />}
      title={name}
      facts={[countGames(count), time !== undefined && formatDay(time)]}
      onOpen={() => showStoredFile(id)}
    >
      {renderDeleteButton(name, t.fileWarning, () => deleteLibrary(id))}
    </Row>
  );
  const games = pastGames().filter(({ moves }) => moves.length > 0);
  return (
    <>
      <Rows title={t.yourGames} items={games} row={pastGame} />
      {games.length > 1 && (
        <Button icon="review" onClick={() => onReviewAll({ items: listOwnItems(games) })}>
          {t.reviewOwn}
        </Button>
      )}
      <Rows title={studyMessages().yours} items={listStudies()} row={study} />
      <Rows title={t.yourAnalysis} items={listAnalyses()} row={analysis} />
      <Rows title={t.yourFiles} items={listStoredFiles()} row={file} />
      {asked && (
        <Confirm
          title={t.remove(asked)}
          action={studyMessages().delete}
          onConfirm={asked.remove}
          onClose={() => setAsked(undefined)}
        >
          {asked.warning}
        </Confirm>
      )}
    </>
  );
}

export function Opener(props: OpenerProps): JSX.Element {
  const { library, load, rules } = props;
  const t = messages();
  // Text that could not be read is offered again, to be corrected.
  const failed = library?.fileError || library?.games.some(({ error }) => error);
  const [text, setText] = useState((failed && library?.pastedText) || "");
  const chooseFile = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>) => {
    if (input.files?.[0]) load(input.files[0]);
    input.value = "";
  };
  return (
    <div class="opener stack">
      <StoredLists {...props} />
      <div class="row even">
        <label class="button file-button">
          <Icon name="upload" />
          {t.chooseFile}
          <input type="file" onChange={chooseFile} />
        </label>
        <Button icon="plus" onClick={props.onNewStudy}>
          {studyMessages().new}
        </Button>
      </div>
      <div class="row even">
        <Button icon="eye" href={pageLink("/scan")}>
          {t.fromImage}
        </Button>
        <Button icon="puzzle" href={pageLink("/problem")}>
          {t.composeProblem}
        </Button>
      </div>
      <form
        class="paste-form"
        onSubmit={(event) => {
          event.preventDefault();
          load(text);
        }}
      >
        <label>
          <span class="muted">{t.paste}</span>
          <textarea
            class="field"
            rows={2}
            spellcheck={false}
            placeholder={getExampleMoves(rules)}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <Button kind="primary" type="submit" disabled={!text.trim()}>
          {t.openText}
        </Button>
      </form>
      <p class="muted">{t.staysHere}</p>
    </div>
  );
}
