// Challenges: those open to all, the player's own, and the one that a link leads to.
import type { JSX } from "preact";
import messages from "#locales/online";
import terms from "#locales/terms";
import { Action, reportError } from "../../features/players/actions";
import {
  describeGame,
  describePlayerError,
  PlayerRow,
  playerLink,
} from "../../features/players/card";
import { challengeLink } from "../../features/players/challenge";
import { ShareLink } from "../../features/rooms/share-link";
import { opponent } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import { type KnownHost, sharedLink } from "../../platform/network/host";
import { useFetched } from "../../platform/network/use-fetched";
import { callAsMe, ensurePlayer } from "../../platform/players/me";
import { ownCard } from "../../platform/players/player.section";
import type { Challenge, Me } from "../../platform/players/types";
import { Button, IconButton } from "../../ui/controls/button";
import { List, type Lobby } from "./lists";

const CHALLENGE_POLL_MS = 5000;

function isOwn({ from }: Challenge): boolean {
  return from.id === ownCard()?.id;
}

function describeChallenge(challenge: Challenge): string {
  const { side } = challenge;
  if (side === "random") return describeGame(challenge);
  const own = terms().side[isOwn(challenge) ? side : opponent(side)];
  return `${describeGame(challenge)}\u00a0· ${messages().youPlay({ side: own })}`;
}

async function accept({ id }: Challenge): Promise<string> {
  await ensurePlayer();
  const { room } = await callAsMe<Challenge>(`/challenges/${id}/accept`, { body: {} });
  return pageLink(`/r/${room}`);
}

/** Withdraws one's own, and declines another's. */
function remove({ id }: Challenge): Promise<unknown> {
  return callAsMe(`/challenges/${id}`, { method: "DELETE" });
}

function Received({ challenge }: { challenge: Challenge }): JSX.Element {
  const t = messages();
  return (
    <li>
      <a href={playerLink(challenge.from)}>
        <PlayerRow card={challenge.from}>{describeChallenge(challenge)}</PlayerRow>
      </a>
      <Action kind="primary" run={() => accept(challenge)}>
        {t.accept}
      </Action>
      {challenge.to && (
        <IconButton
          icon="close"
          label={t.decline}
          onClick={() => remove(challenge).catch(reportError)}
        />
      )}
    </li>
  );
}

function describeStatus({ status, to, open }: Challenge): string {
  const t = messages().sent;
  return status === "waiting" ? (to ? t.toPlayer : open ? t.open : t.byLink) : t[status];
}

function Sent({ challenge }: { challenge: Challenge }): JSX.Element {
  const { id, to } = challenge;
  return (
    <li>
      <a href={challengeLink(id)}>
        {to ? (
          <PlayerRow card={to}>{describeStatus(challenge)}</PlayerRow>
        ) : (
          <span class="link-text">
            <strong>{describeStatus(challenge)}</strong>
            <span class="muted">{describeChallenge(challenge)}</span>
          </span>
        )}
      </a>
      <IconButton
        icon="close"
        label={messages().withdraw}
        onClick={() => remove(challenge).catch(reportError)}
      />
    </li>
  );
}

export function OwnChallenges({ me, except }: { me: Me; except: string | null }): JSX.Element {
  const shown = me.challenges.filter(({ id, status }) => id !== except && status !== "accepted");
  return (
    <List title={messages().yourChallenges}>
      {shown.map((challenge) => {
        const Row = isOwn(challenge) ? Sent : Received;
        return <Row key={challenge.id} challenge={challenge} />;
      })}
    </List>
  );
}

export function OpenChallenges({ lobby, me }: { lobby: Lobby; me: Me | undefined }): JSX.Element {
  const hiddenIds = [ownCard(), ...(me?.blocked ?? [])].map((card) => card?.id);
  return (
    <List title={messages().openChallenges}>
      {lobby.challenges
        .filter(({ from }) => !hiddenIds.includes(from.id))
        .map((challenge) => (
          <Received key={challenge.id} challenge={challenge} />
        ))}
    </List>
  );
}

function Answer({ challenge, host }: { challenge: Challenge; host: KnownHost }): JSX.Element {
  const t = messages();
  const { id, status, room, to, clock } = challenge;
  const leave = () => remove(challenge).then(() => pageLink("/online"));
  const mine = isOwn(challenge) || (to !== null && to.id === ownCard()?.id);
  if (room) {
    return (
      <Button kind="primary" href={pageLink(`/r/${room}`)}>
        {mine ? t.goBack : t.watch}
      </Button>
    );
  }
  if (status === "declined") return <Button href={pageLink("/online")}>{t.close}</Button>;
  if (!isOwn(challenge)) {
    return (
      <div class="row even">
        {mine && <Action run={leave}>{t.decline}</Action>}
        <Action kind="primary" icon="play" run={() => accept(challenge)}>
          {t.accept}
        </Action>
      </div>
    );
  }
  const url = sharedLink(host, "/online", { challenge: id });
  return (
    <>
      {!to && <ShareLink host={host} url={url} label={t.link} message={t.invitation} />}
      <p class="muted">{clock.days ? t.mayLeave : t.stayNear}</p>
      <Action run={leave}>{t.withdraw}</Action>
    </>
  );
}

interface ChallengeCardProps {
  id: string;
  me: Me | undefined;
  host: KnownHost;
}

export function ChallengeCard({ id, me, host }: ChallengeCardProps): JSX.Element | null {
  const path = `/challenges/${encodeURIComponent(id)}`;
  const { value, error } = useFetched<Challenge>(path, { everyMs: CHALLENGE_POLL_MS, version: me });
  if (error && !error.passing) return <p class="notice">{describePlayerError(error)}</p>;
  if (!value) return null;
  const waits = value.status === "waiting";
  const title = waits && !isOwn(value) ? messages().challenged : describeStatus(value);
  const other = isOwn(value) ? value.to : value.from;
  return (
    <section class="card stack linked-challenge" aria-label={title}>
      <h2 class={waits && isOwn(value) ? "waiting-line" : undefined}>{title}</h2>
      {other ? (
        <div class="offer">
          <PlayerRow card={other}>{describeChallenge(value)}</PlayerRow>
        </div>
      ) : (
        <p>{describeChallenge(value)}</p>
      )}
      <Answer challenge={value} host={host} />
    </section>
  );
}
