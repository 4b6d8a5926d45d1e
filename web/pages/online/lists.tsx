// The People page's lists of games and players.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Replies } from "#api/types";
import messages from "#locales/online";
import terms from "#locales/terms";
import {
  BotTag,
  describeGame,
  nickname,
  PlayerName,
  PlayerRow,
  playerLink,
} from "../../features/players/card";
import { ChallengeDialog } from "../../features/players/challenge";
import { pageLink } from "../../platform/links";
import { useFetched } from "../../platform/network/use-fetched";
import type { Card, GameInPlay, Me, Player } from "../../platform/players/types";
import { settings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { Image } from "../../ui/controls/picture";

const INITIAL_LEADER_COUNT = 10;

export type Lobby = Replies["getLobby"];

/** Nothing, while it has no rows. */
export function List(props: { title: string; children: ComponentChildren[] }): JSX.Element | null {
  return props.children.length ? (
    <section class="labelled" aria-label={props.title}>
      <h2>{props.title}</h2>
      <ul class="card link-list">{props.children}</ul>
    </section>
  ) : null;
}

export function OwnGames(props: { games: GameInPlay[]; urgent?: boolean }): JSX.Element {
  const t = messages();
  return (
    <List title={props.urgent ? terms().yourTurn : t.theirTurn}>
      {props.games.map((game) => (
        <li key={game.room}>
          <a href={pageLink(`/r/${game.room}`)}>
            <PlayerRow card={game.opponent}>{describeGame(game)}</PlayerRow>
            {props.urgent && <span class="tag attention">{game.yourTurn ? t.play : t.goBack}</span>}
          </a>
        </li>
      ))}
    </List>
  );
}

export function EndedGames({ me }: { me: Me }): JSX.Element {
  const t = messages().ended;
  return (
    <List title={t.title}>
      {me.ended.map((game) => (
        <li key={game.room}>
          <a href={pageLink(`/r/${game.room}`)}>
            <PlayerRow card={game.opponent}>
              {t.outcomes[game.outcome]}&nbsp;· {describeGame(game)}
            </PlayerRow>
            {game.rematch && <span class="tag attention">{t.rematch}</span>}
          </a>
        </li>
      ))}
    </List>
  );
}

export function LiveGames({ lobby }: { lobby: Lobby }): JSX.Element {
  return (
    <List title={messages().live}>
      {lobby.games.map((game) => (
        <li key={game.room}>
          <a href={pageLink(`/r/${game.room}`)}>
            <span class="link-text">
              <PlayerName card={game.black} />
              <PlayerName card={game.red} />
              <span class="muted">{describeGame(game)}</span>
            </span>
            <Icon name="eye" />
          </a>
        </li>
      ))}
    </List>
  );
}

/** A bot with no level runs an engine of its own, and comes last. */
export function sortByLevel(bots: Player[]): Player[] {
  const level = (bot: Player) => bot.level ?? Number.MAX_VALUE;
  return [...bots].sort((first, second) => level(first) - level(second));
}

export function Bots({ lobby }: { lobby: Lobby }): JSX.Element | null {
  const t = messages();
  const [chosen, setChosen] = useState<Card>();
  if (lobby.bots.length === 0) return null;
  return (
    <section class="labelled" aria-label={t.bots}>
      <h2>{t.botsReady}</h2>
      <ul class="bot-cards">
        {sortByLevel(lobby.bots).map((bot) => (
          <li key={bot.id} class="card">
            <a href={playerLink(bot)}>
              <Image card={bot} />
              <BotTag card={bot} />
              {bot.level ? terms().level({ level: bot.level }) : nickname(bot)}
            </a>
            <Button onClick={() => setChosen(bot)}>{t.play}</Button>
          </li>
        ))}
      </ul>
      {chosen && <ChallengeDialog to={chosen} onClose={() => setChosen(undefined)} />}
    </section>
  );
}

/** What an empty leaderboard will show. */
function EmptyPodium(): JSX.Element {
  return (
    <div class="card podium" aria-hidden="true">
      {[2, 1, 3].map((rank) => (
        <span key={rank} data-rank={rank}>
          <Image card={undefined} />
          <b>{rank}</b>
        </span>
      ))}
    </div>
  );
}

export function Leaders(): JSX.Element | null {
  const t = messages().leaders;
  const { rules } = settings();
  const [all, setAll] = useState(false);
  const players = useFetched<{ players: Card[] }>(`/leaderboard?rules=${rules}`).value?.players;
  if (!players) return null;
  const shown = all ? players : players.slice(0, INITIAL_LEADER_COUNT);
  return (
    <section class="labelled" aria-label={t.title}>
      <h2>
        {t.title} <span class="muted">{terms().rulesShort[rules]}</span>
      </h2>
      {shown.length === 0 && <EmptyPodium />}
      {shown.length > 0 && (
        <ol class="card link-list leaders">
          {shown.map((card, index) => (
            <li key={card.id}>
              <a href={playerLink(card)}>
                <span class="rank">{index + 1}</span>
                <PlayerRow card={card} />
              </a>
            </li>
          ))}
        </ol>
      )}
      {shown.length < players.length && (
        <Button kind="quiet" onClick={() => setAll(true)}>
          {t.all}
        </Button>
      )}
      <p class="muted">
        {players.length === 0 && t.empty} {t.who}
      </p>
    </section>
  );
}
