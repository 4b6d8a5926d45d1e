// What is known of a position: the book's moves, and what happened in the library's games and the
// person's own.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import messages from "#locales/explorer";
import libraryMessages from "#locales/library";
import reviewMessages from "#locales/review";
import terms from "#locales/terms";
import { addLine, getGameTo } from "../../../features/studies/tree";
import { callCore } from "../../../platform/core/core";
import { ruleSet } from "../../../platform/core/facts";
import { displayMoves } from "../../../platform/core/numbering";
import type { BookMove, IndexHit } from "../../../platform/core/openings";
import { turnOf } from "../../../platform/core/position";
import { findGameError } from "../../../platform/core/rules";
import { isSide, opponent, type Result, type Rules } from "../../../platform/core/types";
import { pageLink } from "../../../platform/links";
import { pastGames } from "../../../platform/storage/games.section";
import { useLoaded } from "../../../platform/use-loaded";
import { Button } from "../../../ui/controls/button";
import { Score } from "../analysis/analysis-panel";
import { countGames, GameRow } from "../library/game-list";
import { type Library, listStoredFiles, loadLibrary } from "../library/library-store";
import { openListing } from "../library/listings";
import { findPosition } from "../library/search";
import { PastGameRow } from "../opener";
import { Rows } from "../rows";
import { atPly, openSavedGame } from "../state/open";
import type { StudyController } from "../state/state";
import { type ExploredMove, exploreMoves, fetchBookMoves } from "./book";

const RESULTS = ["black", "draw", "red"] as const;
const GAMES_SHOWN = 3;

type Tally = Record<Result | "games", number>;

/** By the move that was played next. A game with colors reversed counts for the other color. */
function tallyResults(
  into: Map<string, Tally>,
  hits: IndexHit[],
  games: readonly { result: Result | null }[],
) {
  for (const [number, , next, isReversed] of hits) {
    if (!next) continue;
    const counts = into.get(next) ?? { games: 0, black: 0, draw: 0, red: 0 };
    const result = games[number - 1]?.result;
    counts.games++;
    if (result) counts[isReversed && isSide(result) ? opponent(result) : result]++;
    into.set(next, counts);
  }
  return into;
}

function useBook(rules: Rules, fen: string) {
  const [found, setFound] = useState<{ fen: string; moves?: BookMove[] }>();
  const isFound = found?.fen === fen;
  useEffect(() => {
    if (isFound) return undefined;
    let requested = true;
    fetchBookMoves(rules, fen).then(
      (moves) => requested && setFound({ fen, moves }),
      () => requested && setFound({ fen }),
    );
    return () => {
      requested = false;
    };
  }, [rules, fen, isFound]);
  const moves = isFound ? found.moves : undefined;
  return { moves, retry: isFound && !moves ? () => setFound(undefined) : undefined };
}

function useLibraries(): Library[] | undefined {
  const files = listStoredFiles();
  const [libraries, setLibraries] = useState<Library[]>();
  useEffect(() => {
    Promise.all(files.map(({ id }) => loadLibrary(id).catch(() => []))).then((all) =>
      setLibraries(all.flat()),
    );
  }, [files.map(({ id }) => id).join()]);
  return libraries;
}

function useExploredMoves(rules: Rules, fen: string): Map<string, ExploredMove> {
  const currentFen = useRef(fen);
  currentFen.current = fen;
  const { value } = useLoaded(
    () => exploreMoves(rules, fen, () => currentFen.current === fen),
    [rules, fen],
  );
  return new Map(value?.map((each) => [each.move, each]));
}

function Prospect({ explored }: { explored: ExploredMove | undefined }): JSX.Element {
  const t = messages();
  if (!explored) return <span class="prospect" />;
  const { prospect, isProved, isOnly } = explored;
  const text = (isProved ? t.proved : t.estimated)[prospect];
  return (
    <span class={`prospect ${prospect}`}>
      {text}
      {isOnly && <strong> {t.onlyMove}</strong>}
    </span>
  );
}

function Results({ counts }: { counts: Tally | undefined }): JSX.Element | null {
  if (!counts) return null;
  const label = RESULTS.map((result) => `${terms().result[result]} ${counts[result]}`).join(", ");
  return (
    <div class="results">
      {counts.games.toLocaleString("en")}
      <span role="img" aria-label={label} title={label}>
        {RESULTS.map((result) => (
          <span key={result} class={result} style={{ flexGrow: counts[result] }} />
        ))}
      </span>
    </div>
  );
}

interface ExplorerProps extends StudyController {
  /** Lists all of a file's games that reach the position. */
  onList: (id: string) => void;
}

export function Explorer({ studyState, edit, open, onList }: ExplorerProps): JSX.Element {
  const t = messages();
  const { tree, node } = studyState;
  const { rules } = tree;
  const { fen } = node;
  const turn = turnOf(fen);
  const book = useBook(rules, fen);
  const explored = useExploredMoves(rules, fen);
  const libraries = useLibraries();
  const played = pastGames();
  const ownIndex = useMemo(
    () =>
      played
        .map((game, at) => (findGameError(game) ? "" : callCore("index_game", at + 1, game)))
        .join(""),
    [played],
  );
  const own = useMemo(() => findPosition(ownIndex, rules, fen), [ownIndex, rules, fen]);
  const files = useMemo(
    () => (libraries ?? []).map((file) => ({ file, hits: findPosition(file.index, rules, fen) })),
    [libraries, rules, fen],
  );
  const inOwn = useMemo(() => tallyResults(new Map(), own, played), [own]);
  const inFiles = useMemo(
    () =>
      files.reduce(
        (all, { file, hits }) => tallyResults(all, hits, file.games),
        new Map<string, Tally>(),
      ),
    [files],
  );
  const scores = new Map(book.moves?.map(({ move, score }) => [move, score]));
  const count = (move: string) => (inFiles.get(move)?.games ?? 0) + (inOwn.get(move)?.games ?? 0);
  const moves = [
    ...new Set([...inFiles.keys(), ...inOwn.keys(), ...scores.keys(), ...explored.keys()]),
  ];
  moves.sort((one, other) => count(other) - count(one));

  const moveRow = (move: string) => {
    const score = scores.get(move);
    return (
      <tr key={move}>
        <th scope="row">
          <button type="button" onClick={() => edit(() => addLine(tree, node, [move]))}>
            {displayMoves(rules, move)}
          </button>
        </th>
        <td>
          {score !== undefined && <Score score={turn === "black" ? score : -score} turn={turn} />}
          <Prospect explored={explored.get(move)} />
        </td>
        {inFiles.size > 0 && (
          <td>
            <Results counts={inFiles.get(move)} />
          </td>
        )}
        {inOwn.size > 0 && (
          <td>
            <Results counts={inOwn.get(move)} />
          </td>
        )}
      </tr>
    );
  };
  const ownRow = ([number, ply]: IndexHit) => {
    const game = played[number - 1] as (typeof played)[number];
    const show = () => {
      open({ ...atPly(openSavedGame(game), ply), tab: "explore" });
    };
    return <PastGameRow key={game.id} game={game} onOpen={show} />;
  };
  const headings = [t.move, t.assessment, inFiles.size > 0 && t.library, inOwn.size > 0 && t.yours];
  const canDrill = scores.size > 0 && tree.root.fen === ruleSet(rules).start;
  const isReady = libraries && (book.moves || book.retry);
  return (
    <section class="card explorer" aria-label={reviewMessages().tabs.explore} aria-busy={!isReady}>
      {moves.length > 0 && (
        <table>
          <thead>
            <tr>
              {headings.map(
                (title) =>
                  title && (
                    <th key={title} scope="col">
                      {title}
                    </th>
                  ),
              )}
            </tr>
          </thead>
          <tbody>{moves.map(moveRow)}</tbody>
        </table>
      )}
      {moves.length === 0 && !book.retry && <p class="muted">{isReady ? t.unknown : t.looking}</p>}
      {book.retry && (
        <p class="notice bad" role="alert">
          {reviewMessages().failed}{" "}
          <Button kind="quiet" onClick={book.retry}>
            {reviewMessages().onceMore}
          </Button>
        </p>
      )}
      {canDrill && (
        <Button
          icon="again"
          href={pageLink("/drill", {
            rules,
            moves: getGameTo(tree, node).moves.join(" "),
            side: studyState.bottom,
          })}
        >
          {t.drill}
        </Button>
      )}
      {libraries?.length === 0 && <p class="muted">{t.noLibrary}</p>}
      <Rows title={libraryMessages().yourGames} items={own} row={ownRow} />
      {files.map(
        ({ file, hits }) =>
          hits.length > 0 && (
            <div key={file.id}>
              <Button kind="quiet" icon="list" onClick={() => onList(file.id ?? "")}>
                {t.inFile({ games: countGames(hits.length), name: file.name })}
              </Button>
              <ol class="game-rows">
                {hits.slice(0, GAMES_SHOWN).map(([number, ply, , isReversed]) => {
                  const game = file.games[number - 1];
                  return (
                    game && (
                      <GameRow
                        key={number}
                        game={game}
                        isReversed={isReversed}
                        onOpen={() => open(openListing(game, ply))}
                      />
                    )
                  );
                })}
              </ol>
            </div>
          ),
      )}
    </section>
  );
}
