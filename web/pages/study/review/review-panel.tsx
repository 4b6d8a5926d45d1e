// The review beside the board: the verdict on the move shown, then the game as a whole.
import type { JSX } from "preact";
import messages from "#locales/review";
import terms from "#locales/terms";
import { isBlamed } from "../../../features/review/judgment";
import { getMover, getResult, type Node } from "../../../features/studies/tree";
import { displayMoves } from "../../../platform/core/numbering";
import { isSide, opponent } from "../../../platform/core/types";
import { Status } from "../../../ui/controls/board-layout";
import { Button } from "../../../ui/controls/button";
import type { StudyController, StudyState } from "../state/state";
import { Graph } from "./graph";
import { createRetryScreen } from "./retry";
import { Moments, Scorecard } from "./scorecard";
import type { Review } from "./use-review";
import { Badge, describeJudgment } from "./verdict";

export interface ReviewPanelProps extends StudyController {
  review: Review;
  /** The reason why the board rejected a move, which replaces the verdict while it lasts. */
  note: string | undefined;
  /** Whether the board is playing the reason's line. */
  explaining: boolean;
  onExplain: (explaining: boolean) => void;
}

function Progress({ review }: { review: Review }): JSX.Element {
  const t = messages();
  const { state, effort, count, line } = review;
  const labels = {
    running: effort === "deep" ? t.lookingDeeper : t.reviewing,
    stopped: t.stopped,
    failed: t.failed,
    done: "",
  };
  return (
    <div class="review-progress">
      <label>
        {labels[state]} <span class="muted">{t.count({ done: count, all: line.length })}</span>
        <progress max={line.length} value={count} />
      </label>
      <Button onClick={state === "running" ? review.stop : () => review.start(effort)}>
        {state === "running" ? t.cancel : t.resume}
      </Button>
    </div>
  );
}

/** Says so if the loser gave up a position that could be held. */
function describeEarlyEnd({ tree, reason }: StudyState, { summary }: Review): string | undefined {
  const winner = getResult(tree);
  if (!summary?.resignedEarly || !isSide(winner)) return undefined;
  const describe =
    reason && reason !== "resignation" ? messages().couldHold : messages().resignedEarly;
  return describe({ side: terms().side[opponent(winner)] });
}

type MoveProps = ReviewPanelProps & { onMoment: (node: Node) => void };

function Verdict({ studyState, review, note, explaining, onMoment }: MoveProps): JSX.Element {
  const t = messages();
  const { node } = studyState;
  const { rules } = studyState.tree;
  const { judgment } = node;
  const { summary } = review;
  const first = summary?.deciding ?? summary?.moments[0];
  if (note) return <Status tone="note">{note}</Status>;
  if (!studyState.moved && summary) {
    return (
      <Status>
        <p>{describeEarlyEnd(studyState, review) ?? (first ? t.doneWithMoments : t.doneClean)}</p>
        {first && (
          <Button kind="primary" onClick={() => onMoment(first)}>
            {summary.deciding ? t.decidingMoment : t.firstMoment}
          </Button>
        )}
      </Status>
    );
  }
  if (!studyState.moved || !judgment) return <Status>{t.stepThrough}</Status>;
  return (
    <Status>
      <Badge verdict={judgment.verdict} named />
      <p>
        <strong>
          {t.headline({
            side: terms().side[getMover(node)],
            move: displayMoves(rules, node.move),
            verdict: t.verdict[judgment.verdict],
          })}
        </strong>{" "}
        {describeJudgment(rules, node, judgment)}
        {node === summary?.deciding && getResult(studyState.tree) && ` ${t.decided}`}
        {node === review.line[review.line.length - 1] &&
          ` ${describeEarlyEnd(studyState, review) ?? ""}`}
        {judgment.exact && <span class="muted"> {t.byTables}</span>}
        {explaining && (
          <span class="muted">
            {" "}
            {`${t.theLine} ${displayMoves(rules, judgment.why?.line.join(" ") ?? "")}`}
          </span>
        )}
      </p>
    </Status>
  );
}

function MoveActions(props: MoveProps): JSX.Element {
  const { studyState, review, explaining } = props;
  const { node } = studyState;
  const t = messages();
  const moments = review.summary?.moments ?? [];
  const next = moments.find((each) => each.ply > node.ply) ?? moments[0];
  const hasLine = Boolean(node.judgment?.why?.line.length);
  return (
    <div class="row even move-actions">
      <Button disabled={!hasLine} onClick={() => props.onExplain(!explaining)}>
        {explaining ? t.backToGame : t.showWhy}
      </Button>
      <Button
        disabled={!isBlamed(node.judgment)}
        onClick={() => props.enter(createRetryScreen([node]))}
      >
        {t.tryAgain}
      </Button>
      <Button disabled={!next || next === node} onClick={() => next && props.onMoment(next)}>
        {t.nextMoment}
      </Button>
    </div>
  );
}

/** The user's mistakes and blunders, or their inaccuracies if they made none. */
function listMistakes({ studyState, review }: ReviewPanelProps): Node[] {
  const blamed = review.judged.filter(
    (node) => isBlamed(node.judgment) && (!studyState.mine || getMover(node) === studyState.mine),
  );
  const serious = blamed.filter((node) => node.judgment?.verdict !== "inaccuracy");
  return serious.length ? serious : blamed;
}

export function ReviewPanel(props: ReviewPanelProps): JSX.Element {
  const { studyState, review, dispatch } = props;
  const t = messages();
  const showTop = () => {
    document.querySelector(".layout-board")?.scrollIntoView({ block: "nearest" });
    document.querySelector(".layout-panel")?.scrollTo(0, 0);
  };
  const onMoment = (node: Node) => {
    dispatch({ type: "show-node", node, deciding: true });
    showTop();
  };
  const lookDeeper = () => {
    review.start("deep");
    // The status then says what the new look has found.
    dispatch({ type: "show-summary" });
    showTop();
  };
  const mistakes = listMistakes(props);
  const done = review.state === "done";
  return (
    <>
      {!done && <Progress review={review} />}
      <Verdict {...props} onMoment={onMoment} />
      {studyState.moved && <MoveActions {...props} onMoment={onMoment} />}
      <section class="card overview" aria-label={t.overview}>
        <Graph
          review={review}
          shown={studyState.node.ply}
          onShow={(plies) =>
            dispatch({ type: "show-node", node: review.line[plies - 1] ?? studyState.tree.root })
          }
        />
        <Scorecard studyState={studyState} review={review} onMoment={onMoment} />
        {done && (
          <div class="row even overview-actions">
            {mistakes.length > 0 && (
              <Button icon="again" onClick={() => props.enter(createRetryScreen(mistakes))}>
                {(studyState.mine ? t.retryMine : t.retryAll)({ count: mistakes.length })}
              </Button>
            )}
            {review.effort === "quick" ? (
              <Button onClick={lookDeeper}>{t.lookDeeper}</Button>
            ) : (
              <p class="muted">{t.lookedDeeper}</p>
            )}
          </div>
        )}
      </section>
      {Boolean(review.summary?.moments.length) && (
        <Moments studyState={studyState} review={review} onMoment={onMoment} />
      )}
    </>
  );
}
