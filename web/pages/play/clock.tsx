// A person's clock. It runs only while the page is in view, so no game is lost unseen. The computer
// has none: a slow phone or a slow download would otherwise win games.
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import messages from "#locales/play";
import terms from "#locales/terms";
import { currentGame, saveCurrentGame } from "../../features/progress/play.section";
import { Clock } from "../../features/rooms/countdown";
import { opponent, type Side } from "../../platform/core/types";
import {
  findPastGame,
  givenPlies,
  type SavedGame,
  storePastGame,
} from "../../platform/storage/games.section";
import { ended } from "./game";
import { isComputersTurn } from "./use-computer";
import type { LiveGame } from "./use-game";

/** Each side's first move is free. */
const FREE_PLIES = 2;

export interface TimedGame extends LiveGame {
  /** The `performance.now()` from which the mover's time is not yet stored, while it runs. */
  since: number | undefined;
}

function getTimeLeft({ game, state }: LiveGame, side: Side): number {
  if (!game.clock) return Infinity;
  const { seconds, increment, spent } = game.clock;
  const movers = [...state.played.map((move) => move.side), state.turn];
  let left = seconds * 1000;
  for (let ply = givenPlies(game) + FREE_PLIES; ply < movers.length; ply++) {
    const earned = ply < state.played.length ? increment * 1000 : 0;
    if (movers[ply] === side) left += earned - (spent[ply] ?? 0);
  }
  return left;
}

function chargeTime(game: SavedGame, since: number | undefined): SavedGame {
  const { clock, moves } = game;
  if (!clock || since === undefined) return game;
  const spent = Array.from({ length: moves.length }, (_, ply) => clock.spent[ply] ?? 0);
  spent.push((clock.spent[moves.length] ?? 0) + Math.ceil(performance.now() - since));
  return { ...game, clock: { ...clock, spent } };
}

/** Does nothing if the game was stored again after `since`, because that charged the time. */
function storeElapsedTime(game: SavedGame, since: number | undefined): void {
  const current = currentGame(game.rules);
  const stored = current?.id === game.id ? current : findPastGame(game.id);
  if (since === undefined || stored?.time !== game.time) return;
  const save = stored === current ? saveCurrentGame : storePastGame;
  save({ ...chargeTime(stored, since), time: game.time + 1 });
}

/** The same game, whose every change also stores the time used. */
export function useClock(live: LiveGame, paused: boolean): TimedGame {
  const { game, state } = live;
  const [inView, setInView] = useState(!document.hidden);
  const begun = game.moves.length >= givenPlies(game) + FREE_PLIES;
  const runs = game.clock && begun && inView && !paused && !game.result && !isComputersTurn(live);
  const since = useMemo(() => (runs ? performance.now() : undefined), [runs, game]);
  const change: LiveGame["change"] = (how) => live.change((now) => how(chargeTime(now, since)));

  useEffect(() => {
    // A reload and a closing tab hide the page too.
    const look = () => {
      if (since !== undefined) change((now) => now);
      setInView(!document.hidden);
    };
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, [game, since]);

  // The game may leave the board with its clock running: for other rules, or for a new game.
  useEffect(() => () => storeElapsedTime(game, since), [since]);

  useEffect(() => {
    if (since === undefined) return undefined;
    const flag = () => change((now) => ended(now, opponent(state.turn), "time"));
    const timer = setTimeout(flag, since + getTimeLeft(live, state.turn) - performance.now());
    return () => clearTimeout(timer);
  }, [since]);

  return { ...live, change, since };
}

export function Clocks({ live }: { live: TimedGame }): JSX.Element | null {
  const { game, state, since } = live;
  if (!game.clock) return null;
  const sides: Side[] = game.side ? [game.side] : ["red", "black"];
  return (
    <div class="clocks">
      {sides.map((side) => (
        <p key={side} class={side === state.turn ? "running" : "muted"}>
          {!game.side && <span class={`piece ${side}-man`} />}
          <Clock
            label={messages().clockOf({ side: terms().side[side] })}
            ms={getTimeLeft(live, side)}
            since={side === state.turn ? since : undefined}
          />
        </p>
      ))}
    </div>
  );
}
