// Editing at the move shown: its comment, its drawings, its order among the variations, and undo.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import messages from "#locales/review";
import {
  canPromote,
  findVariationStart,
  isPlayedMove,
  type Node,
  promoteLine,
  removeNode,
} from "../../../features/studies/tree";
import { displayMoves } from "../../../platform/core/numbering";
import { randomId } from "../../../platform/storage/section";
import type { MarkKind } from "../../../ui/board/arrows";
import { Button } from "../../../ui/controls/button";
import { Choice } from "../../../ui/controls/choice";
import { Confirm, Dialog } from "../../../ui/controls/dialog";
import type { StudyController } from "../state/state";
import { getProse, withDrawing, withProse } from "./drawings";

const MAX_COMMENT_LENGTH = 10_000;
const RIGHT_BUTTON = 2;

export interface Pen {
  /** Its color, while taps on the board draw and do not move. */
  kind: MarkKind | undefined;
  setKind: (kind: MarkKind | undefined) => void;
  /** The square where an arrow has been begun. */
  from: number | undefined;
  onSquare: (square: number) => void;
  /** For the board's parent: a mouse draws with its right button at any time. */
  handlers: JSX.DOMAttributes<HTMLElement>;
}

function getSquareAt({ clientX, clientY }: PointerEvent): number {
  const square = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-square]");
  return Number(square?.dataset.square);
}

export function usePen({ studyState, edit }: StudyController, enabled: boolean): Pen {
  const { node } = studyState;
  const [kind, setKind] = useState<MarkKind>();
  const [begun, setBegun] = useState<{ node: Node; square: number }>();
  const pressed = useRef(0);
  const from = enabled && kind && begun?.node === node ? begun.square : undefined;
  const draw = (color: MarkKind, first: number, last: number) =>
    edit(() => Object.assign(node, { comments: withDrawing(node.comments, color, first, last) }));
  const handlers: Pen["handlers"] = {
    onContextMenu: (event) => event.preventDefault(),
    onPointerDown(event) {
      pressed.current = event.button === RIGHT_BUTTON ? getSquareAt(event) : 0;
    },
    onPointerUp(event) {
      const color = event.shiftKey ? "danger" : event.altKey ? "hint" : (kind ?? "good");
      if (pressed.current && getSquareAt(event)) draw(color, pressed.current, getSquareAt(event));
      pressed.current = 0;
    },
  };
  return {
    kind: enabled ? kind : undefined,
    setKind,
    from,
    onSquare(square) {
      if (kind && from) draw(kind, from, square);
      setBegun(from ? undefined : { node, square });
    },
    handlers: enabled ? handlers : {},
  };
}

export function PenBar({ kind = "good", setKind }: Pen): JSX.Element {
  const t = messages();
  return (
    <div class="pen-bar">
      <Choice<MarkKind> label={t.drawHelp} options={t.colors} value={kind} onChange={setKind} />
      <Button kind="primary" onClick={() => setKind(undefined)}>
        {t.finish}
      </Button>
    </div>
  );
}

function CommentDialog({ studyState, edit, onClose }: StudyController & { onClose: () => void }) {
  const t = messages();
  const { node } = studyState;
  const [{ undoGroup, before }] = useState(() => ({
    undoGroup: randomId(),
    before: node.comments,
  }));
  const write = (text: string) =>
    edit(() => Object.assign(node, { comments: withProse(before, text) }), undoGroup);
  return (
    <Dialog
      title={
        node.move
          ? t.commentOn({ move: displayMoves(studyState.tree.rules, node.move) })
          : t.commentAtStart
      }
      onClose={onClose}
    >
      <textarea
        class="field"
        rows={4}
        maxLength={MAX_COMMENT_LENGTH}
        aria-label={t.comment}
        autofocus
        defaultValue={getProse(before)}
        onInput={(event) => write(event.currentTarget.value)}
      />
      <Button kind="primary" onClick={onClose}>
        {t.finish}
      </Button>
    </Dialog>
  );
}

export function LineTools(props: StudyController & { pen: Pen }): JSX.Element | null {
  const { studyState, edit, undo, redo, pen } = props;
  const { node, tree } = studyState;
  const t = messages();
  const [dialog, setDialog] = useState<"comment" | "delete" | "promote">();
  const onClose = () => setDialog(undefined);
  const remove = () => edit(() => removeNode(node));
  const promote = () => edit(() => promoteLine(tree, node));
  const hasResult = Boolean(
    !tree.playedPlies &&
      tree.ending.result &&
      tree.ending.node.parent &&
      !findVariationStart(tree.ending.node),
  );
  const losesMore =
    node.children.length > 0 ||
    node.comments.length > 0 ||
    (hasResult && !findVariationStart(node));
  const startDrawing = () => {
    pen.setKind(pen.kind ? undefined : "good");
    document.querySelector(".layout-board")?.scrollIntoView({ block: "nearest" });
  };
  return (
    <div class="tools line-tools">
      <Button kind="tool" icon="undo" repeats disabled={!undo} onClick={undo}>
        {t.undo}
      </Button>
      <Button kind="tool" icon="redo" repeats disabled={!redo} onClick={redo}>
        {t.redo}
      </Button>
      <Button kind="tool" icon="chat" onClick={() => setDialog("comment")}>
        {t.comment}
      </Button>
      <Button kind="tool" icon="arrow" onClick={startDrawing}>
        {t.draw}
      </Button>
      <Button
        kind="tool"
        icon="star"
        disabled={!canPromote(tree, node)}
        onClick={hasResult ? () => setDialog("promote") : promote}
      >
        {tree.playedPlies ? t.moveUp : t.promote}
      </Button>
      <Button
        kind="tool"
        icon="trash"
        disabled={isPlayedMove(tree, node)}
        onClick={losesMore ? () => setDialog("delete") : remove}
      >
        {t.remove}
      </Button>
      {dialog === "comment" && <CommentDialog {...props} onClose={onClose} />}
      {dialog === "promote" && (
        <Confirm title={t.promote} action={t.replace} onConfirm={promote} onClose={onClose}>
          {t.promoteWarning}
        </Confirm>
      )}
      {dialog === "delete" && (
        <Confirm title={t.remove} action={t.remove} onConfirm={remove} onClose={onClose}>
          {t.removeWarning({ move: displayMoves(tree.rules, node.move) })}
        </Confirm>
      )}
    </div>
  );
}
