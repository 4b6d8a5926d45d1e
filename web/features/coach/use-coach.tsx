// The coach at the player's side in a game: hints, warnings and threat marks.
import "./coach.css";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import messages from "#locales/coach";
import { displaySquare } from "../../platform/core/numbering";
import { fenAt } from "../../platform/core/rules";
import type { GameState, GameText, Side } from "../../platform/core/types";
import type { DiagramProps } from "../../ui/board/diagram";
import { announce } from "../../ui/shell/notices";
import { type Advice, getHintAdvice, getWarningAdvice, WarningActions } from "./advice";
import { findThreatenedSquares } from "./calls";
import { getWarningChoice, isChosen } from "./coach.section";
import { type Drawing, drawHint, drawWarning, markSquares } from "./drawing";
import { useHint } from "./use-hint";
import { useShowing } from "./use-showing";
import { useWarning } from "./use-warning";

export interface CoachedGame {
  game: GameText;
  state: GameState;
  /** Differs for each position that the game reaches. */
  moment: string;
  /** The side that plays the computer. Null for two people, who get hints only. */
  side: Side | null;
  level: number;
  over: boolean;
  takeBack: (plies: number) => void;
  onHint: () => void;
}

export interface Coaching {
  /** The computer must not move yet. */
  holdsComputer: boolean;
  /** A line is being shown, so the board is not the game's. */
  isShowing: boolean;
  board: Partial<DiagramProps>;
  advice: Advice | undefined;
  /** The answers to a warning, in place of the page's own buttons. */
  actions: JSX.Element | undefined;
  askHint: () => void;
}

function useThreats({ game, state, side, over }: CoachedGame): number[] {
  const requested = !over && side === state.turn && isChosen("threats");
  const squares = requested ? findThreatenedSquares(game.rules, state.fen, side) : [];
  const list = squares.map((square) => displaySquare(game.rules, square)).join(", ");
  useEffect(() => {
    if (list) announce(messages().threatened({ squares: list }));
  }, [list]);
  return squares;
}

export function useCoach(coached: CoachedGame): Coaching {
  const { game, state, moment, side } = coached;
  const plies = game.moves.length;
  const warns = !coached.over && isChosen(getWarningChoice(coached.level));
  const warning = useWarning(game, moment, warns && state.played[plies - 1]?.side === side);
  const [hint, nextStep] = useHint(game, moment);
  // Only a hint that arrives counts as help.
  useEffect(() => {
    if (hint?.why) coached.onHint();
  }, [hint?.why]);
  const judged = fenAt(state, warning.why ? plies - 1 : plies);
  const showing = useShowing(game.rules, judged, warning.why ?? hint?.why);
  const threats = markSquares(useThreats(coached), "danger");

  let drawing: Drawing = { marks: threats };
  let advice: Advice | undefined;
  if (warning.why && side) {
    drawing = drawWarning(warning.why);
    advice = getWarningAdvice(warning.why, side);
  } else if (hint) {
    drawing = hint.why ? drawHint(hint.why.line[0] ?? "", hint.step) : drawing;
    advice = getHintAdvice(game.rules, hint, state.turn, nextStep, showing);
  } else if (warning.unavailable && warns) {
    advice = { text: messages().unavailable };
  }
  const { frame } = showing;
  return {
    holdsComputer: warning.holds,
    isShowing: frame !== undefined,
    board: frame ? { fen: frame.fen, lastMove: frame.lastMove } : drawing,
    advice,
    actions: warning.why && (
      <WarningActions
        showing={showing}
        onTakeBack={() => coached.takeBack(plies - 1)}
        onPlayOn={warning.dismiss}
      />
    ),
    askHint: nextStep,
  };
}
