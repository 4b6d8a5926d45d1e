// The end of a game: who won and why, and what to do next.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import messages from "#locales/play";
import terms from "#locales/terms";
import { countsOnLadder } from "../../features/progress/ladder";
import { saveCurrentGame } from "../../features/progress/play.section";
import { isLevel } from "../../platform/core/levels";
import { opponent } from "../../platform/core/types";
import { describeReason } from "../../platform/i18n/outcome";
import { reviewLink } from "../../platform/links";
import { outcomeOf, type SavedGame } from "../../platform/storage/games.section";
import { Confetti } from "../../ui/art/confetti";
import { moveDuration } from "../../ui/board/animation";
import { playSound } from "../../ui/board/sound";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { chooseBallot, getSetup, newGame, type Setup } from "./game";

export function getHeadline(game: SavedGame): string {
  const { result, side } = game;
  if (result && (!side || result === "draw")) return terms().result[result];
  return result === side ? messages().won : messages().lost;
}

function hasEarnedStar(game: SavedGame): boolean {
  return countsOnLadder(game) && outcomeOf(game) === "win" && !game.assisted;
}

export function Outcome({ game }: { game: SavedGame }): JSX.Element {
  const { result, reason } = game;
  const star = hasEarnedStar(game);
  return (
    <>
      {star && <Icon name="star" />}
      <p>
        <b class="headline">{getHeadline(game)}</b>{" "}
        {result && reason && describeReason(result, reason)} {star && messages().starEarned}
        {game.ballot?.first && messages().firstGame[game.ballot.first]}
      </p>
    </>
  );
}

/** Sounds, and shows the result over the board for a moment, when a game ends before our eyes. */
export function Fanfare({ game }: { game: SavedGame }): JSX.Element | null {
  const { id, result, moves } = game;
  const seenUnfinished = useRef<string>();
  const [endedId, setEndedId] = useState<string>();
  if (!result) seenUnfinished.current = id;
  useEffect(() => {
    if (!result || seenUnfinished.current !== id) return undefined;
    const celebrate = () => {
      playSound(outcomeOf(game));
      setEndedId(id);
    };
    const timer = setTimeout(celebrate, moveDuration(moves[moves.length - 1]));
    return () => clearTimeout(timer);
  }, [id, result]);

  if (endedId !== id || !result) return null;
  return (
    <>
      <div class="fanfare" aria-hidden="true">
        {result !== "draw" && <span class={`piece ${result}-king`} />}
        {getHeadline(game)}
      </div>
      {outcomeOf(game) === "win" && <Confetti />}
    </>
  );
}

/** The games that may follow, the likeliest first. */
function listNextGames(game: SavedGame): [label: string, setup: () => Setup][] {
  const t = messages();
  const setup = getSetup(game);
  const { side, ballot } = setup;
  if (ballot) {
    const swapped = { ...setup, side: side && opponent(side) };
    const first = outcomeOf(game);
    return side && !ballot.first
      ? [[t.otherColor, () => ({ ...swapped, ballot: { ...ballot, first } })]]
      : [
          [
            t.nextBallot,
            () => ({ ...swapped, ballot: { number: chooseBallot() ?? ballot.number } }),
          ],
        ];
  }
  const level = setup.level + 1;
  const again: [string, () => Setup] = [t.again, () => setup];
  if (!side || outcomeOf(game) !== "win" || !isLevel(level)) return [again];
  // The ladder is climbed from the usual start, with no odds and no set-up position.
  return [[t.nextLevel, () => ({ ...setup, level, start: undefined, odds: undefined })], again];
}

export function NextSteps({ game }: { game: SavedGame }): JSX.Element {
  return (
    <div class="next-steps">
      {listNextGames(game).map(([label, setup], index) => (
        <Button
          key={label}
          kind={index === 0 ? "primary" : "plain"}
          onClick={() => saveCurrentGame(newGame(setup()))}
        >
          {label}
        </Button>
      ))}
      {game.moves.length > 0 && <Button href={reviewLink(game)}>{messages().review}</Button>}
    </div>
  );
}
