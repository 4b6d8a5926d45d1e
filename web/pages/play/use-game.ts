// The game on the board. It lives in storage, so a reload or a second tab shows the same one.
import { useEffect, useMemo } from "preact/hooks";
import { getLevelToPlay } from "../../features/progress/ladder";
import { currentGame, saveCurrentGame } from "../../features/progress/play.section";
import { replay } from "../../platform/core/rules";
import type { GameState, Rules } from "../../platform/core/types";
import type { SavedGame } from "../../platform/storage/games.section";
import { reportError } from "../../platform/storage/local";
import { changeSettings } from "../../platform/storage/settings.section";
import { isPlayable, newGame } from "./game";

export interface LiveGame {
  game: SavedGame;
  state: GameState;
  /** Differs for each position that the board reaches, and once more when the game ends. */
  moment: string;
  /** Does nothing if the game has moved on since this was drawn, in this tab or another. */
  change: (how: (game: SavedGame) => SavedGame) => void;
}

/** So that a game which ends just before midnight stays on the board for a while. */
const MIN_DISPLAY_MS = 3_600_000;

/** A game that ended on an earlier day stays under Past games, and the board starts a new one. */
function isExpired({ result, time }: SavedGame): boolean {
  return (
    result !== null && time < Math.min(new Date().setHours(0, 0, 0, 0), Date.now() - MIN_DISPLAY_MS)
  );
}

function getMoment({ id, moves, result }: SavedGame): string {
  return `${id} ${moves} ${result}`;
}

export function useGame(rules: Rules): LiveGame {
  const stored = currentGame(rules);
  const expired = stored !== undefined && isExpired(stored);
  const game = useMemo(() => {
    if (stored && !isPlayable(stored)) reportError("damaged");
    else if (stored && !expired) return stored;
    return newGame({ rules, side: "black", level: getLevelToPlay(rules) });
  }, [stored, expired, rules]);
  const state = useMemo(() => replay(game), [game]);

  const change: LiveGame["change"] = (how) => {
    const now = currentGame(rules);
    const before = now === stored ? game : now;
    if (!before || getMoment(before) !== getMoment(game)) return;
    // Each copy is later than the one it came from, whatever the clock says: merges go by that.
    saveCurrentGame({ ...how(before), time: Math.max(Date.now(), before.time + 1) });
  };
  // Playing is choosing these rules, so an imported choice cannot take the game off the board.
  const begun = game.moves.length > 0;
  useEffect(() => {
    if (begun) changeSettings({ rules });
  }, [begun, rules]);
  return { game, state, moment: getMoment(game), change };
}
