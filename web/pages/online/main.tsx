import "../../ui/styles/forms.css";
import "../../features/players/players.css";
import "./online.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import friendMessages from "#locales/friend";
import networkMessages from "#locales/network";
import messages from "#locales/online";
import { PlayerName, playerLink } from "../../features/players/card";
import { ChallengeDialog } from "../../features/players/challenge";
import { PushToggle } from "../../features/players/push";
import { NoRooms } from "../../features/rooms/host";
import { MyRooms } from "../../features/rooms/my-rooms";
import { EventList } from "../../features/tournaments/event-list";
import { pageLink } from "../../platform/links";
import { hasNoServer, type KnownHost, useHost } from "../../platform/network/host";
import { useFetched } from "../../platform/network/use-fetched";
import { useMe } from "../../platform/players/me";
import { playerToken, session } from "../../platform/players/player.section";
import type { Me } from "../../platform/players/types";
import { settings } from "../../platform/storage/settings.section";
import { Image } from "../../ui/controls/picture";
import { Way } from "../../ui/controls/way";
import { mountPage } from "../../ui/shell/mount";
import { ChallengeCard, OpenChallenges, OwnChallenges } from "./challenges";
import { Bots, EndedGames, Leaders, LiveGames, type Lobby, OwnGames } from "./lists";
import { QuickMatch } from "./quick-match";

const LOBBY_POLL_MS = 4000;
const linked = new URLSearchParams(location.search).get("challenge");

function OwnCard({ me }: { me: Me }): JSX.Element {
  return (
    <a class="own-card" href={playerLink(me)}>
      <Image card={me} />
      <PlayerName card={{ ...me, ...me.ratings[settings().rules] }} />
    </a>
  );
}

function OtherWaysToPlay(): JSX.Element {
  const t = messages();
  const [challenging, setChallenging] = useState(false);
  return (
    <>
      <ul class="card link-list">
        <Way
          icon="friend"
          href={pageLink("/friend")}
          title={friendMessages().title}
          text={t.friend}
        />
        <Way icon="calendar" onClick={() => setChallenging(true)} {...t.challenge} />
        <Way icon="trophy" href={pageLink("/tournament")} {...t.tournaments} />
      </ul>
      {challenging && <ChallengeDialog onClose={() => setChallenging(false)} />}
    </>
  );
}

function People({ host }: { host: KnownHost }): JSX.Element {
  const t = messages();
  const me = useMe(true);
  const { value: lobby, error } = useFetched<Lobby>(
    typeof host === "object" ? "/lobby" : undefined,
    {
      everyMs: LOBBY_POLL_MS,
      version: me,
      token: playerToken(),
    },
  );
  const lost = host === "unreachable" || error !== undefined;
  const others = lobby && Math.max(0, lobby.people - (me ? 1 : 0));
  const crowd = others === undefined ? "…" : others ? t.others({ count: others }) : t.nobody;
  return (
    <div class="online-page">
      <div class="online-heading">
        <div>
          <h1>{t.title}</h1>
          <p class={lost ? "notice" : "muted"}>{lost ? networkMessages().reconnecting : crowd}</p>
        </div>
        {me && <OwnCard me={me} />}
      </div>
      {session().isRejected && (
        <p class="notice">
          {t.signedOut} <a href={pageLink("/me")}>{t.signIn}</a>
        </p>
      )}
      <div class="stack">
        {linked && <ChallengeCard id={linked} me={me} host={host} />}
        {me && <OwnChallenges me={me} except={linked} />}
        {me && <OwnGames games={me.playing.filter(({ yourTurn }) => yourTurn !== false)} urgent />}
        {me && <EndedGames me={me} />}
        <QuickMatch me={me} lobby={lobby} />
        {lobby && <Bots lobby={lobby} />}
        <OtherWaysToPlay />
        {me && <OwnGames games={me.playing.filter(({ yourTurn }) => yourTurn === false)} />}
        {me && (me.alert || me.playing.some(({ clock }) => clock.days)) && <PushToggle me={me} />}
        <MyRooms />
      </div>
      {lobby && (
        <div class="stack">
          <OpenChallenges lobby={lobby} me={me} />
          {lobby.restricted ? <p class="muted">{t.restricted}</p> : <EventList />}
          <LiveGames lobby={lobby} />
          {!lobby.restricted && <Leaders />}
        </div>
      )}
    </div>
  );
}

function OnlinePage(): JSX.Element {
  const host = useHost();
  if (!hasNoServer(host)) return <People host={host} />;
  return (
    <div class="column stack">
      <h1>{messages().title}</h1>
      <NoRooms />
    </div>
  );
}

function title(): string {
  const count = session().me?.playing.filter(({ yourTurn }) => yourTurn).length;
  return count ? `(${count}) ${messages().title}` : messages().title;
}

mountPage(OnlinePage, title);
