// A teacher's own position: placing the pieces, then playing its solution.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ITEM_MAX_PLIES } from "#api/limits";
import messages from "#locales/teach";
import terms from "#locales/terms";
import { readLinkedProblem } from "../../../features/classes/linked-problem";
import { usePositionEditor } from "../../../features/editor/position-editor";
import { analyzeProblem } from "../../../features/problems/calls";
import { ruleSet } from "../../../platform/core/facts";
import { displayMoves } from "../../../platform/core/numbering";
import { turnOf } from "../../../platform/core/position";
import { findGameError, legalMoves, replay } from "../../../platform/core/rules";
import type { Rules } from "../../../platform/core/types";
import { messageAsSentence } from "../../../platform/i18n/errors";
import { Board } from "../../../ui/board/board";
import { Button } from "../../../ui/controls/button";
import { Input, WorkButton } from "./controls";
import type { PickerProps } from "./item-pickers";

const EMPTY_BOARD = "B:W:B";

interface PositionEditorProps {
  rules: Rules;
  /** The label of the button that takes the position. */
  action: string;
  initialFen?: string | undefined;
  onDone: (fen: string) => void;
}

export function PositionEditor({
  rules,
  action,
  initialFen,
  onDone,
}: PositionEditorProps): JSX.Element {
  const t = messages().editor;
  const [fen, setFen] = useState(initialFen ?? EMPTY_BOARD);
  const [typed, setTyped] = useState<string>();
  const game = { rules, start: typed ?? fen, moves: [] };
  const error = findGameError(game);
  const isPlayable = !error && !replay(game).result && legalMoves(rules, fen).length > 0;
  const show = (next: string) => {
    setFen(next);
    setTyped(undefined);
  };
  const { paintSquare, brushChoice, turnChoice } = usePositionEditor(fen, show);
  const typeFen = (start: string) => {
    setTyped(start);
    if (!findGameError({ ...game, start })) setFen(replay({ ...game, start }).start);
  };
  return (
    <>
      {brushChoice}
      <div class="editor-board">
        <Board {...{ rules, fen }} numbers silent onSquare={paintSquare} />
      </div>
      {error && (typed || fen !== EMPTY_BOARD) && <p class="notice">{messageAsSentence(error)}</p>}
      {turnChoice}
      <div class="row even">
        <Button icon="trash" onClick={() => show(EMPTY_BOARD)}>
          {t.clear}
        </Button>
        <Button icon="again" onClick={() => show(ruleSet(rules).start)}>
          {t.start}
        </Button>
      </div>
      <label class="labelled">
        <span class="muted">FEN</span>
        <input
          class="field"
          spellcheck={false}
          value={typed ?? fen}
          onInput={(event) => typeFen(event.currentTarget.value)}
        />
      </label>
      <div class="main-action sticky-action">
        <Button kind="primary" disabled={!isPlayable} onClick={() => onDone(replay(game).start)}>
          {action}
        </Button>
      </div>
    </>
  );
}

export function ProblemPicker({ rules, onAdd }: PickerProps): JSX.Element {
  const t = messages().editor;
  const [linked] = useState(() => [readLinkedProblem()].find((each) => each?.rules === rules));
  const [position, setPosition] = useState(linked && { fen: linked.fen, isFinal: true });
  const [solution, setSolution] = useState<string[]>([]);
  const [title, setTitle] = useState(linked?.title ?? "");
  const [warning, setWarning] = useState<string>();
  if (!position?.isFinal) {
    const onDone = (fen: string) => setPosition({ fen, isFinal: true });
    return (
      <PositionEditor
        rules={rules}
        action={t.toSolution}
        initialFen={position?.fen}
        onDone={onDone}
      />
    );
  }
  const { fen } = position;
  const state = replay({ rules, start: fen, moves: solution });
  const mayMove = !state.result && solution.length < ITEM_MAX_PLIES;
  const findSolution = async () => {
    const analysis = await analyzeProblem({ rules, start: fen, moves: [] });
    const { verdict, solution: line } = analysis;
    const isUsable = verdict === "win" && line.length <= ITEM_MAX_PLIES;
    if (isUsable) setSolution(line.length % 2 ? line : line.slice(0, -1));
    setWarning(isUsable ? (analysis.alternatives.length > 0 ? t.otherWins : undefined) : t.noWin);
  };
  const undo = () =>
    solution.length > 0 ? setSolution(solution.slice(0, -1)) : setPosition({ fen, isFinal: false });
  return (
    <>
      <p>{t.playSolution({ side: terms().side[turnOf(fen)] })}</p>
      <div class="editor-board">
        <Board
          rules={rules}
          fen={state.fen}
          bottom={turnOf(fen)}
          lastMove={solution.at(-1)}
          onMove={mayMove ? (move) => setSolution([...solution, move]) : undefined}
        />
      </div>
      <div class="row page-heading">
        <span>{displayMoves(rules, solution.join("  "))}</span>
        <Button icon="undo" repeats onClick={undo}>
          {t.undo}
        </Button>
      </div>
      <WorkButton icon="hint" work={findSolution}>
        {t.findSolution}
      </WorkButton>
      {warning && <p class="notice">{warning}</p>}
      <Input label={t.title} isOptional value={title} onChange={setTitle} />
      <div class="main-action sticky-action">
        <Button
          kind="primary"
          disabled={solution.length % 2 === 0}
          onClick={() => onAdd([{ fen, solution, ...(title.trim() && { title }) }])}
        >
          {messages().items.add}
        </Button>
      </div>
    </>
  );
}
