// Marks a study as a repertoire, and offers its drill, its engine check and its comparison.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import messages from "#locales/repertoire";
import reviewMessages from "#locales/review";
import terms from "#locales/terms";
import { compareWithGames, type Deviation } from "../../../features/repertoire/compare";
import { listDuePositions } from "../../../features/repertoire/due";
import { collectPositions } from "../../../features/repertoire/positions";
import { createEmptyGame, getTitle, listMainMoves } from "../../../features/studies/record";
import {
  addChapters,
  type Chapter,
  changeStudy,
  listChapters,
  MAX_CHAPTERS,
  type Study,
} from "../../../features/studies/studies.section";
import { getPath, type Node } from "../../../features/studies/tree";
import { displayMoves } from "../../../platform/core/numbering";
import { acceptedBallots } from "../../../platform/core/openings";
import { isSide, type Side } from "../../../platform/core/types";
import { today } from "../../../platform/puzzles/dates";
import { pastGames } from "../../../platform/storage/games.section";
import { Button } from "../../../ui/controls/button";
import { Choice } from "../../../ui/controls/choice";
import { Icon } from "../../../ui/controls/icon";
import { BatchProgress, useBatchReview } from "../review/batch-review";
import { Badge } from "../review/verdict";
import { Row, Rows } from "../rows";
import { atPly, openChapter, openSavedGame } from "../state/open";
import type { StudyController, StudyState } from "../state/state";
import { listLines, listWeaknesses, type Weakness } from "./engine-check";

const BALLOT_PLIES = 3;

interface RepertoireProps extends StudyController {
  own: Study;
  side: Side;
}

/** `node` is of another tree of the same chapter. */
function openChapterAt(chapter: Chapter, node: Node | undefined): StudyState {
  const state = openChapter(chapter);
  let shown = state.tree.root;
  for (const each of node ? getPath(node) : []) {
    shown = shown.children[each.parent?.children.indexOf(each) ?? 0] ?? shown;
  }
  return { ...state, node: shown };
}

function EngineCheck({ own, side, open }: RepertoireProps): JSX.Element {
  const t = messages();
  const lines = useMemo(() => listLines(listChapters(own.id), side), [own.time, side]);
  const batch = useBatchReview(lines);
  const weaknesses = batch.status === "done" ? listWeaknesses(batch.reviews, side) : undefined;
  const renderRow = ({ chapter, node, judgment }: Weakness) => (
    <Row
      key={`${node.fen} ${node.move}`}
      lead={<Badge verdict={judgment.verdict} />}
      title={`${displayMoves(chapter.game.rules, node.move)} · ${reviewMessages().better({ move: displayMoves(chapter.game.rules, judgment.best) })}`}
      facts={[getTitle(chapter.game), t.ply({ ply: node.ply })]}
      onOpen={() => open({ ...openChapterAt(chapter, node.parent), bottom: side })}
    />
  );
  return (
    <>
      <BatchProgress batch={batch} />
      {weaknesses?.length === 0 && <p role="status">{t.noWeaknesses}</p>}
      <Rows title={t.weaknesses} items={weaknesses ?? []} row={renderRow} />
    </>
  );
}

function GameComparison({ own, side, open }: RepertoireProps): JSX.Element {
  const t = messages();
  const games = pastGames();
  const { deviations, gameCount } = useMemo(
    () => compareWithGames(collectPositions(listChapters(own.id), side), side, games),
    [own.time, side, games],
  );
  const renderRow = ({ position, move, isOwn, games: played }: Deviation) => {
    const { rules, continuations, key } = position;
    const known = [...new Set(continuations.map((node) => node.move))].join(", ");
    const values = { move: displayMoves(rules, move), known: displayMoves(rules, known) };
    const [latest] = played;
    return (
      <Row
        key={`${key} ${move}`}
        lead={<Icon name={isOwn ? "again" : "plus"} />}
        title={(isOwn ? t.ownDeviation : t.uncovered)(values)}
        facts={[t.gameCount({ count: played.length }), latest && t.ply({ ply: latest.ply + 1 })]}
        onOpen={
          latest &&
          (() => open({ ...atPly(openSavedGame(latest.game), latest.ply + 1), moved: true }))
        }
      />
    );
  };
  const leftCount = deviations.reduce((sum, each) => sum + each.games.length, 0);
  return (
    <>
      <p role="status">
        {gameCount ? t.followed({ followed: gameCount - leftCount, all: gameCount }) : t.noGames}
      </p>
      <Rows title={t.deviations} items={deviations} row={renderRow} />
    </>
  );
}

/** Adds a chapter for each three-move ballot that no chapter starts with. */
function BallotsButton({ own }: RepertoireProps): JSX.Element | null {
  const chapters = listChapters(own.id);
  const openings = new Set(
    chapters.map(({ game }) => listMainMoves(game).slice(0, BALLOT_PLIES).join(" ")),
  );
  const missing = acceptedBallots().filter(({ moves }) => !openings.has(moves));
  if (missing.length === 0 || chapters.length + missing.length > MAX_CHAPTERS) return null;
  const addBallots = () =>
    addChapters(
      own.id,
      missing.map(({ number, moves }) => ({
        ...createEmptyGame("american"),
        tags: [["ChapterName", `${number}. ${moves}`]],
        items: [{ moves }],
      })),
    );
  return (
    <Button kind="quiet" icon="plus" onClick={addBallots}>
      {messages().addBallots({ count: missing.length })}
    </Button>
  );
}

function RepertoireTools(props: RepertoireProps): JSX.Element {
  const t = messages();
  const [tool, setTool] = useState<"check" | "compare">();
  const scope = { rules: props.studyState.tree.rules, studyId: props.own.id };
  const count = listDuePositions(scope, today()).length;
  return (
    <>
      <Button
        kind="primary"
        icon="again"
        disabled={count === 0}
        onClick={() => props.enter({ name: "drill", ...scope })}
      >
        {count ? t.drill({ count }) : t.nothingDue}
      </Button>
      <div class="row even">
        <Button onClick={() => setTool("check")}>{t.check}</Button>
        <Button onClick={() => setTool("compare")}>{t.compare}</Button>
      </div>
      {tool === "check" && <EngineCheck {...props} />}
      {tool === "compare" && <GameComparison {...props} />}
      {scope.rules === "american" && <BallotsButton {...props} />}
    </>
  );
}

export function RepertoirePanel(props: StudyController & { own: Study }): JSX.Element {
  const t = messages();
  const { id, repertoire } = props.own;
  return (
    <section class="stack divided" aria-label={t.title}>
      <Choice<Side | "none">
        label={t.repertoireFor}
        options={{ none: t.none, ...terms().side }}
        value={repertoire ?? "none"}
        onChange={(chosen) => changeStudy(id, { repertoire: isSide(chosen) ? chosen : null })}
      />
      {repertoire && <RepertoireTools {...props} side={repertoire} />}
    </section>
  );
}
