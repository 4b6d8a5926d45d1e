// The main line in two columns, broken by its comments and variations.

import type { JSX } from "preact";
import shared from "#locales/controls";
import {
  getMainLine,
  getMoveNumber,
  getMover,
  type Node,
  type Tree,
} from "../../../features/studies/tree";
import { displayMoves } from "../../../platform/core/numbering";
import { useCurrentMoveInView } from "../../../ui/controls/current-move";
import { Badge, GLYPH_MARKS } from "../review/verdict";
import { getProse } from "./drawings";

interface MoveTreeProps {
  tree: Tree;
  current: Node;
  onShow: (node: Node) => void;
}

function Comment({ comments }: { comments: readonly string[] }): JSX.Element | null {
  const prose = getProse(comments);
  return prose ? <bdi class="comment">{prose} </bdi> : null;
}

function MoveButton(props: MoveTreeProps & { node: Node; prefix?: string }): JSX.Element {
  const { node, current, onShow, prefix } = props;
  return (
    <button type="button" aria-current={node === current} onClick={() => onShow(node)}>
      {prefix}
      {displayMoves(props.tree.rules, node.move)}
      {node.glyphs.map((glyph) => GLYPH_MARKS[glyph]).join("")}
      {prefix === undefined && node.judgment && <Badge verdict={node.judgment.verdict} />}
    </button>
  );
}

function listAlternatives(node: Node): Node[] {
  return node.parent?.children[0] === node ? node.parent.children.slice(1) : [];
}

function Variation(props: MoveTreeProps & { first: Node }): JSX.Element {
  const parts = [<Comment key="leading" comments={props.first.leadingComments} />];
  let numberDue = true;
  for (let node: Node | undefined = props.first; node; node = node.children[0]) {
    const number = getMoveNumber(props.tree, node.ply);
    const prefix = getMover(node) === "black" ? `${number}. ` : numberDue ? `${number}… ` : "";
    parts.push(<MoveButton {...props} node={node} prefix={prefix} />);
    parts.push(<Comment comments={node.comments} />);
    for (const first of listAlternatives(node)) parts.push(<Variation {...props} first={first} />);
    numberDue = listAlternatives(node).length > 0;
  }
  return <div class="variation">{parts}</div>;
}

function renderMainLine(props: MoveTreeProps): JSX.Element[] {
  const cells = [];
  let rowIsOpen = false;
  for (const node of getMainLine(props.tree)) {
    const isRed = getMover(node) === "red";
    if (!rowIsOpen)
      cells.push(<span class="move-number">{getMoveNumber(props.tree, node.ply)}</span>);
    if (!rowIsOpen && isRed) cells.push(<span />);
    cells.push(<MoveButton {...props} node={node} />);
    const comments = [...node.leadingComments, ...node.comments];
    const hasAside = getProse(comments) !== "" || listAlternatives(node).length > 0;
    rowIsOpen = !isRed && !hasAside;
    if (!hasAside) continue;
    cells.push(
      <div class="aside">
        <Comment comments={comments} />
        {listAlternatives(node).map((first) => (
          <Variation {...props} first={first} />
        ))}
      </div>,
    );
  }
  return cells;
}

export function MoveTree(props: MoveTreeProps): JSX.Element {
  const { root } = props.tree;
  const list = useCurrentMoveInView(props.current);
  return (
    <section class="move-tree card" aria-label={shared().moves}>
      <div ref={list} class="move-cells">
        {getProse(root.comments) && (
          <div class="aside">
            <Comment comments={root.comments} />
          </div>
        )}
        {root.children.length === 0 && <p class="muted">{shared().noMoves}</p>}
        {renderMainLine(props)}
      </div>
    </section>
  );
}
