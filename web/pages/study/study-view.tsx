// The board with its panel, which shows the review, the analysis or the explorer.
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import shared from "#locales/controls";
import messages from "#locales/review";
import { OpeningName } from "../../features/openings/opening-name";
import { isBlamed } from "../../features/review/judgment";
import { findAnalysisOf } from "../../features/studies/analyses.section";
import {
  addLine,
  getGameTo,
  getLineEnd,
  getPath,
  isBlank,
  type Node,
} from "../../features/studies/tree";
import { replay } from "../../platform/core/rules";
import type { Arrow } from "../../ui/board/arrows";
import { Board } from "../../ui/board/board";
import { useLine } from "../../ui/board/use-line";
import { BoardLayout } from "../../ui/controls/board-layout";
import { Button, IconButton } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { Stepper } from "../../ui/controls/move-list";
import { RulesName, RulesSwitch } from "../../ui/controls/rules-switch";
import { AnalysisPanel } from "./analysis/analysis-panel";
import { getProse, parseDrawings } from "./analysis/drawings";
import { LineTools, PenBar, usePen } from "./analysis/line-tools";
import { MoveTree } from "./analysis/move-tree";
import { type Analysis, useAnalysis } from "./analysis/use-analysis";
import { ReviewPanel } from "./review/review-panel";
import type { Review } from "./review/use-review";
import { getDecisionArrows } from "./review/verdict";
import { createBlankState, openGame } from "./state/open";
import { getShownNode, type StudyController, type StudyState, type Tab } from "./state/state";

interface StudyViewProps extends StudyController {
  review: Review;
  /** Stands in for the review while there is no game. */
  opener: ComponentChildren;
  /** Given while the game is a chapter of a study. */
  studyBar: ComponentChildren;
  explorer: ComponentChildren;
  tools: ComponentChildren;
}

function getEngineArrows(
  { node, tab, moved }: StudyState,
  analysis: Analysis | undefined,
): Arrow[] {
  if (tab === "review") {
    const { judgment } = node;
    return moved && judgment && isBlamed(judgment) ? [{ move: judgment.best, kind: "good" }] : [];
  }
  const best = analysis?.solved ? analysis.tables[0]?.move : analysis?.lines[0]?.moves[0];
  return best ? [{ move: best, kind: "hint" }] : [];
}

/** A link shows the game as it was sent. This offers the notes that the user made on it before. */
function EarlierAnalysis({ studyState, open }: StudyController): JSX.Element | null {
  const { source, ignoresEarlierAnalysis } = studyState.document;
  const analysis = ignoresEarlierAnalysis && source && findAnalysisOf(source);
  if (!analysis) return null;
  const show = () => open({ ...openGame(source, analysis, studyState.mine), tab: "analysis" });
  return (
    <Button icon="edit" onClick={show}>
      {messages().showEarlierAnalysis}
    </Button>
  );
}

function Header({ studyState, dispatch, open, undo, redo }: StudyController): JSX.Element {
  const { tree, tab, document } = studyState;
  return (
    <>
      {isBlank(tree) && !document.revision && !undo && !redo ? (
        <RulesSwitch
          rules={tree.rules}
          onChange={(rules) => open({ ...createBlankState(rules), tab })}
        />
      ) : (
        <RulesName rules={tree.rules} />
      )}
      <div class="study-tabs">
        <Choice<Tab>
          label={messages().view}
          options={messages().tabs}
          value={tab}
          onChange={(chosen) => dispatch({ type: "select-tab", tab: chosen })}
        />
      </div>
    </>
  );
}

export function StudyView(props: StudyViewProps): JSX.Element {
  const { studyState, dispatch, edit } = props;
  const { tree, node, tab, deciding, bottom, warning } = studyState;
  const [note, setNote] = useState<string>();
  const [explained, setExplained] = useState<StudyState>();
  const shown = getShownNode(studyState);
  const game = useMemo(() => replay(getGameTo(tree, shown)), [shown]);
  // In someone's published study the engine would give the answers away.
  const analysisControl = useAnalysis(
    tree,
    tab === "analysis" ? shown : undefined,
    studyState.publishedIndex === undefined,
  );
  const pen = usePen(props, tab === "analysis");

  const why = explained === studyState ? node.judgment?.why : undefined;
  const start = node.parent?.fen;
  const frame = useLine(why && start ? { rules: tree.rules, start, moves: why.line } : undefined);
  const line = [tree.root, ...getPath(getLineEnd(node))];
  const show = (next: Node) => dispatch({ type: "show-node", node: next });
  const play = (move: string) => {
    if (tab === "review" && shown.children[0]?.move !== move) {
      dispatch({ type: "select-tab", tab: "analysis" });
    }
    edit(() => addLine(tree, shown, [move]));
  };

  const drawn = parseDrawings(frame || deciding ? [] : shown.comments);
  // The engine's arrow would be taken for one of the author's.
  const ownArrows =
    drawn.arrows.length || pen.kind
      ? drawn.arrows
      : getEngineArrows(studyState, analysisControl.analysis);
  const begun = pen.from && pen.kind ? [{ square: pen.from, kind: pen.kind }] : [];
  const prose = getProse(shown.comments);
  const awaitsGame = tab === "review" && tree.root.children.length === 0;
  const board = (
    <div
      class={tab === "review" && !note && !awaitsGame ? "unringed" : undefined}
      {...pen.handlers}
    >
      <Board
        rules={tree.rules}
        fen={frame?.fen ?? shown.fen}
        bottom={bottom}
        lastMove={frame ? frame.lastMove : shown.move}
        arrows={frame ? [] : deciding ? getDecisionArrows(node) : ownArrows}
        marks={[...drawn.marks, ...begun]}
        numbers
        onMove={frame || pen.kind ? undefined : play}
        onSquare={pen.kind && pen.onSquare}
        onNote={setNote}
      />
    </div>
  );
  return (
    <BoardLayout title={messages().heading} header={<Header {...props} />} board={board}>
      {pen.kind && <PenBar {...pen} />}
      {!awaitsGame && (
        <Stepper
          shown={shown.ply}
          count={line.length - 1}
          onShow={(plies) => show(line[plies] ?? node)}
          onFlip={() => dispatch({ type: "flip-board" })}
        />
      )}
      {warning && (
        <div class="notice study-warning" role="alert">
          <p>{warning()}</p>
          <IconButton
            icon="close"
            label={shared().close}
            onClick={() => dispatch({ type: "dismiss-warning" })}
          />
        </div>
      )}
      {tab === "analysis" && prose && (
        <p class="card prose near-board" dir="auto">
          {prose}
        </p>
      )}
      {props.studyBar}
      <EarlierAnalysis {...props} />
      {(awaitsGame || tab === "explore") && note && (
        <p class="notice" role="status">
          {note}
        </p>
      )}
      {awaitsGame && props.opener}
      {tab === "review" && !awaitsGame && (
        <ReviewPanel
          {...props}
          note={note}
          explaining={Boolean(frame)}
          onExplain={(explaining) => setExplained(explaining ? studyState : undefined)}
        />
      )}
      {tab === "analysis" && <AnalysisPanel {...props} {...analysisControl} {...{ game, note }} />}
      {tab === "explore" && <OpeningName game={getGameTo(tree, shown)} />}
      {tab === "explore" && props.explorer}
      {tab !== "explore" && <OpeningName game={getGameTo(tree, getLineEnd(node))} />}
      {!awaitsGame && <MoveTree tree={tree} current={node} onShow={show} />}
      {tab === "analysis" && <LineTools {...props} pen={pen} />}
      {props.tools}
    </BoardLayout>
  );
}
