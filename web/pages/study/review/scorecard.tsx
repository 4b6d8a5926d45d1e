// Each side's accuracy and errors, and the moments that decided the game.
import type { JSX } from "preact";
import messages from "#locales/review";
import terms from "#locales/terms";
import { BLAMED, type Verdict } from "../../../features/review/judgment";
import { getPlayerName, getTag } from "../../../features/studies/record";
import { getMoveNumber, getMover, getResult, type Node } from "../../../features/studies/tree";
import { displayMoves } from "../../../platform/core/numbering";
import type { Side } from "../../../platform/core/types";
import { Diagram } from "../../../ui/board/diagram";
import type { StudyState } from "../state/state";
import type { Review } from "./use-review";
import { Badge, describeJudgment, getDecisionArrows } from "./verdict";

interface ScorecardProps {
  studyState: StudyState;
  review: Review;
  onMoment: (node: Node) => void;
}

function SideRow({
  studyState,
  review,
  onMoment,
  side,
}: ScorecardProps & { side: Side }): JSX.Element {
  const t = messages();
  const name =
    getPlayerName(studyState.tree.tags, side) ?? (side === studyState.mine ? t.you : undefined);
  const accuracy = review.summary?.accuracy[side];
  const count = (verdict: Verdict) => {
    const moves = review.judged.filter(
      (node) => getMover(node) === side && node.judgment?.verdict === verdict,
    );
    const next = moves.find((node) => node.ply > studyState.node.ply) ?? moves[0];
    return (
      <td key={verdict}>
        {next ? (
          <button type="button" onClick={() => onMoment(next)}>
            <Badge verdict={verdict} /> {moves.length}
          </button>
        ) : (
          <span class="muted">0</span>
        )}
      </td>
    );
  };
  return (
    <tr data-side={side}>
      <th scope="row" title={name}>
        <span class="scorecard-player">
          <span class={`piece ${side}-man`} role="img" aria-label={terms().side[side]} />
          <bdi>{name ?? terms().side[side]}</bdi>
        </span>
      </th>
      <td class="accuracy">{accuracy === undefined ? "–" : `${accuracy}%`}</td>
      {BLAMED.map(count)}
    </tr>
  );
}

export function Scorecard(props: ScorecardProps): JSX.Element {
  const t = messages();
  const { tree } = props.studyState;
  const result = getResult(tree);
  const facts = [result && terms().result[result], getTag(tree.tags, "Event")].filter(Boolean);
  return (
    <table class="scorecard">
      {facts.length > 0 && <caption>{facts.join(" · ")}</caption>}
      <thead>
        <tr>
          {[t.player, t.accuracy, ...BLAMED.map((verdict) => t.verdict[verdict])].map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <SideRow {...props} side="black" />
        <SideRow {...props} side="red" />
      </tbody>
    </table>
  );
}

export function Moments({ studyState, review, onMoment }: ScorecardProps): JSX.Element {
  const { tree, bottom } = studyState;
  const t = messages();
  const card = (node: Node) =>
    node.judgment && (
      <li key={node.ply}>
        <button
          type="button"
          aria-current={node === studyState.node}
          onClick={() => onMoment(node)}
        >
          <div aria-hidden="true">
            <Diagram
              rules={tree.rules}
              fen={node.parent?.fen ?? node.fen}
              bottom={bottom}
              arrows={getDecisionArrows(node)}
            />
          </div>
          <span>
            <strong>
              <Badge verdict={node.judgment.verdict} />{" "}
              {t.moment({ number: getMoveNumber(tree, node.ply) })}
            </strong>{" "}
            <span class="moment-move">
              {terms().side[getMover(node)]} {displayMoves(tree.rules, node.move)}
            </span>{" "}
            <span class="moment-reason">{describeJudgment(tree.rules, node, node.judgment)}</span>
          </span>
        </button>
      </li>
    );
  return (
    <section class="moments" aria-labelledby="moments-title">
      <h2 id="moments-title">{t.moments}</h2>
      <ol>{review.summary?.moments.map(card)}</ol>
    </section>
  );
}
