import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/play";
import terms from "#locales/terms";
import { gamesUnderWay, saveCurrentGame } from "../../features/progress/play.section";
import { opponent } from "../../platform/core/types";
import { formatDate } from "../../platform/i18n/language";
import { reviewLink } from "../../platform/links";
import { mergeGames, pastGames, type SavedGame } from "../../platform/storage/games.section";
import { changeSettings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";
import { Dialog } from "../../ui/controls/dialog";
import { isPlayable } from "./game";

const PAGE_SIZE = 20;

function describeOutcome({ result, side }: SavedGame): string {
  const { outcome } = messages();
  if (!result) return outcome.unfinished;
  if (!side || result === "draw") return terms().result[result];
  return result === side ? outcome.win : outcome.loss;
}

function describeOpponent({ mode, level = 1, names, side }: SavedGame): string {
  if (mode === "computer") return terms().level({ level });
  if (mode === "device") return messages().twoPlayers;
  return (side && names?.[opponent(side)]) || messages().friend;
}

function PastGame({ game, onClose }: { game: SavedGame; onClose: () => void }): JSX.Element {
  const t = messages();
  const resume = () => {
    saveCurrentGame(game);
    changeSettings({ rules: game.rules });
    onClose();
  };
  const won = game.result === game.side && game.side !== null;
  return (
    <li>
      <span class={`piece ${game.side ?? "black"}-${won ? "king" : "man"}`} />
      <div>
        <b>{describeOutcome(game)}</b> · <bdi>{describeOpponent(game)}</bdi>
        <p class="muted">
          {terms().rulesShort[game.rules]} · {formatDate(game.time, { dateStyle: "medium" })}
        </p>
      </div>
      {!game.result && isPlayable(game) ? (
        <Button onClick={resume}>{t.resume}</Button>
      ) : (
        <Button href={reviewLink(game)}>{t.review}</Button>
      )}
    </li>
  );
}

export function PastGamesDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const t = messages();
  const [count, setCount] = useState(PAGE_SIZE);
  const games = mergeGames(gamesUnderWay(), pastGames());
  return (
    <Dialog title={t.pastGames} onClose={onClose}>
      {games.length === 0 ? (
        <p class="muted">{t.noPastGames}</p>
      ) : (
        <ul class="past-games">
          {games.slice(0, count).map((game) => (
            <PastGame key={game.id} game={game} onClose={onClose} />
          ))}
        </ul>
      )}
      {games.length > count && (
        <Button onClick={() => setCount(count + PAGE_SIZE)}>{t.showMore}</Button>
      )}
    </Dialog>
  );
}
