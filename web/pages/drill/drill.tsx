// One line against the book: the player must find a move that it plays, and it answers with any.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/drill";
import { OpeningName } from "../../features/openings/opening-name";
import { getLevelToPlay } from "../../features/progress/ladder";
import { ExerciseTools, Saying, type SayingProps } from "../../features/puzzles/exercise-parts";
import { engine } from "../../platform/core/engine";
import { displayMoves } from "../../platform/core/numbering";
import { legalMoves, replay } from "../../platform/core/rules";
import type { GameText, Side } from "../../platform/core/types";
import { playLink } from "../../platform/links";
import { useLoaded } from "../../platform/use-loaded";
import { moveDuration } from "../../ui/board/animation";
import { Board } from "../../ui/board/board";
import { BoardLayout } from "../../ui/controls/board-layout";
import { Button } from "../../ui/controls/button";

const REPLY_PAUSE_MS = 450;
/** As much as can be learned at one go. */
const MAX_PLIES = 20;

interface DrillProps {
  /** A new object starts a new line. */
  opening: GameText;
  side: Side;
  header: ComponentChildren;
  onAgain: () => void;
  children: ComponentChildren;
}

interface Line {
  opening: GameText;
  moves: readonly string[];
  /** Choices made, and those made unaided. */
  asked: number;
  right: number;
  /** At this turn: a move that was rejected, or "" for a look at the answer. */
  slip?: string | undefined;
}

export function Drill({ opening, side, header, onAgain, children }: DrillProps): JSX.Element {
  const t = messages();
  const { rules } = opening;
  const [latest, setLine] = useState<Line>();
  const line =
    latest?.opening === opening ? latest : { opening, moves: opening.moves, asked: 0, right: 0 };
  const { moves, asked, right, slip } = line;
  const game = { ...opening, moves };
  const { fen, turn } = replay(game);
  const { value: book, retry } = useLoaded(
    () => engine.call({ name: "opening_book", args: [rules, fen], rules, needs: ["book"] }),
    [opening, fen],
  );
  // A forced move is no decision, and the book may pass over it.
  const legal = legalMoves(rules, fen).map(({ move }) => move);
  const sound =
    legal.length === 1 ? legal : (book ?? []).flatMap(({ move, sound }) => (sound ? move : []));
  const over = book && (sound.length === 0 || moves.length >= opening.moves.length + MAX_PLIES);

  useEffect(() => {
    const reply = book && !over && turn !== side && sound[Math.floor(Math.random() * sound.length)];
    if (!reply) return undefined;
    const answer = () => setLine({ ...line, moves: [...moves, reply] });
    const timer = setTimeout(answer, moveDuration(moves.at(-1)) + REPLY_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [book]);

  const play = (move: string) => {
    if (!sound.includes(move)) return setLine({ ...line, slip: move });
    const chose = legal.length > 1 ? 1 : 0;
    setLine({
      opening,
      moves: [...moves, move],
      asked: asked + chose,
      right: right + (slip === undefined ? chose : 0),
    });
  };
  const saying = (): Omit<SayingProps, "side"> => {
    const score = asked > 0 && t.sofar({ right, asked });
    if (retry) return { tone: "bad", text: t.notLoaded };
    if (over)
      return { tone: "good", headline: moves === opening.moves ? t.empty : t.over, text: score };
    if (slip === undefined) return { headline: t.find, text: score };
    const text = t.bookPlays({ moves: displayMoves(rules, sound.join(", ")) });
    if (!slip) return { tone: "note", text };
    return {
      tone: "bad",
      headline: book?.some(({ move }) => move === slip) ? t.weaker : t.notBook,
      text,
    };
  };
  const mayMove = book && !over && turn === side;
  const board = (
    <Board
      rules={rules}
      fen={fen}
      bottom={side}
      lastMove={moves.at(-1)}
      numbers
      arrows={slip === undefined ? [] : sound.map((move) => ({ move, kind: "good" }))}
      onMove={mayMove ? play : undefined}
    />
  );
  return (
    <BoardLayout title={t.heading} header={header} board={board}>
      <Saying side={side} {...saying()} />
      {over ? (
        <div class="row even">
          <Button kind="primary" onClick={onAgain}>
            {t.again}
          </Button>
          <Button href={playLink({ rules, moves, side, level: getLevelToPlay(rules) })}>
            {t.playOn}
          </Button>
        </div>
      ) : (
        <ExerciseTools
          onTryAgain={retry}
          onHint={mayMove ? () => setLine({ ...line, slip: "" }) : undefined}
        />
      )}
      <OpeningName game={game} />
      {children}
    </BoardLayout>
  );
}
