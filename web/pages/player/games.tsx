// A player's finished games, a page at a time.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/player";
import { Action } from "../../features/players/actions";
import {
  describeGame,
  describePlayerError,
  PlayerRow,
  playerLink,
  RatingChange,
} from "../../features/players/card";
import { gameLink } from "../../features/rooms/earlier-games";
import { formatDate } from "../../platform/i18n/language";
import { requestPages } from "../../platform/network/http";
import { useFetched } from "../../platform/network/use-fetched";
import type { FinishedGame, Player } from "../../platform/players/types";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { saveFile } from "../../ui/controls/save-file";
import { notify } from "../../ui/shell/notices";

interface Page {
  games: FinishedGame[];
  next: string | null;
}

function GameRow({ game }: { game: FinishedGame }): JSX.Element {
  const { opponent, result, side, change } = game;
  const outcome = result === "draw" ? "draw" : result === side ? "won" : "lost";
  const day = formatDate(game.endedAt, { dateStyle: "medium" });
  return (
    <li>
      <a href={gameLink(game.room, game.game, side)}>
        <PlayerRow card={opponent}>
          {day}&nbsp;· {describeGame(game)}
        </PlayerRow>
        <span class="outcome">
          {messages().outcome[outcome]}
          {change !== null && <RatingChange change={change} />}
        </span>
      </a>
      {opponent && (
        <a class="to-opponent" href={playerLink(opponent)} aria-label={messages().opponent}>
          <Icon name="friend" />
        </a>
      )}
    </li>
  );
}

/** One page's rows, and then the next page or the button for it. */
function Rows({ path, before }: { path: string; before?: string }): JSX.Element | null {
  const { value, error } = useFetched<Page>(before ? `${path}?before=${before}` : path);
  const [more, setMore] = useState(false);
  if (!value?.games.length) {
    const why = value ? messages().noGames : error ? describePlayerError(error) : "…";
    return <li class="muted remark">{why}</li>;
  }
  const rest = (next: string) =>
    more ? (
      <Rows path={path} before={next} />
    ) : (
      <li class="remark">
        <Button kind="quiet" onClick={() => setMore(true)}>
          {messages().earlier}
        </Button>
      </li>
    );
  return (
    <>
      {value.games.map((game) => (
        <GameRow key={`${game.room} ${game.game}`} game={game} />
      ))}
      {value.next && rest(value.next)}
    </>
  );
}

export function Games({ player }: { player: Player }): JSX.Element {
  const t = messages();
  const download = async () => {
    const pdn = (await requestPages(`/players/${player.id}/pdn`)).join("\n");
    if (pdn) saveFile(`makhos-${player.id}.pdn`, pdn, "text/plain");
    else notify(t.noGames);
  };
  return (
    <section class="labelled" aria-label={t.games}>
      <div class="offer">
        <h2 class="link-text">{t.games}</h2>
        <Action kind="quiet" icon="download" run={download}>
          {t.download}
        </Action>
      </div>
      <ul class="card link-list">
        <Rows path={`/players/${player.id}/games`} />
      </ul>
    </section>
  );
}
