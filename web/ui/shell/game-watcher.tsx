// Runs on every page for a player: syncs their progress, and shows the game or the challenge that
// needs them. A visitor with no player never loads it.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Challenge, Me, Room } from "#api/types";
import messages from "#locales/game-watcher";
import { showTime } from "../../platform/i18n/duration";
import { isAt, pageLink } from "../../platform/links";
import { describeError } from "../../platform/network/errors";
import { asApiError, requestWithRetry } from "../../platform/network/http";
import { useFetched } from "../../platform/network/use-fetched";
import {
  askMe,
  callAsMe,
  foundRoom,
  isWaiting,
  ownChallenges,
  useMe,
} from "../../platform/players/me";
import {
  type AwaitedRoom,
  awaitedRoom,
  nameOf,
  playerToken,
  savedPlayer,
} from "../../platform/players/player.section";
import { TabValue } from "../../platform/storage/tab";
import { playSound } from "../board/sound";
import { IconButton } from "../controls/button";
import { announce, notify } from "./notices";

const ROOM_POLL_MS = 2000;
// Long enough for the sound, and for a finger on its way to the board to stop.
const REDIRECT_DELAY_MS = 700;

const notifiedIds = new TabValue<string[]>("notified");

function useRedirectToRoom(room: string | undefined): void {
  useEffect(() => {
    if (!room) return;
    if (isAt(`/r/${room}`)) return foundRoom.set(undefined);
    playSound("alert");
    notify(messages().found);
    setTimeout(() => {
      // The Back button may bring this page back as it is now.
      awaitedRoom.set(undefined);
      notify(undefined);
      location.assign(pageLink(`/r/${room}`));
    }, REDIRECT_DELAY_MS);
  }, [room]);
}

interface WaitingProps {
  text: string;
  path: string;
  stop?: () => Promise<unknown>;
}

function Waiting(props: WaitingProps): JSX.Element {
  const stop = () => props.stop?.().catch((error) => notify(describeError(error)));
  return (
    <div class="game-watcher">
      <a class="waiting-line" href={pageLink(props.path)}>
        {props.text}
      </a>
      {props.stop && <IconButton icon="close" label={messages().stop} onClick={stop} />}
    </div>
  );
}

function RoomGameWatcher({ id, game, token }: AwaitedRoom): JSX.Element {
  const polling = { token, everyMs: ROOM_POLL_MS, evenHidden: true };
  const { value: room, error } = useFetched<Room>(`/rooms/${id}`, polling);
  // The seat has been freed, so the next game in it is somebody else's.
  const isSeatLost = error?.status === 401;
  useEffect(() => (isSeatLost ? awaitedRoom.set(undefined) : undefined), [isSeatLost]);
  const begun = room && room.game >= game && room.status !== "waiting";
  const declined = room && !begun && room.status !== "waiting" && !room.offers.rematch;
  useRedirectToRoom(begun ? id : undefined);
  useEffect(() => {
    // The request for a rematch may still have been on its way.
    const timer = declined && setTimeout(() => awaitedRoom.set(undefined), 2 * ROOM_POLL_MS);
    return () => clearTimeout(timer || undefined);
  }, [declined]);
  const stop = async () => {
    const body = { type: "decline-rematch" };
    if (room?.offers.rematch) await requestWithRetry(`/rooms/${id}/actions`, { token, body });
    awaitedRoom.set(undefined);
  };
  return <Waiting text={messages().waiting} path={`/r/${id}`} stop={stop} />;
}

/** Links back to a live game, with the time until its absent player forfeits. */
function AbandonedGame({ id }: { id: string }): JSX.Element {
  const polling = { token: playerToken(), everyMs: ROOM_POLL_MS, evenHidden: true };
  const room = useFetched<Room>(`/rooms/${id}`, polling).value;
  const isOwnTurn = room?.status === "playing" && room.turn === room.you;
  useEffect(() => (isOwnTurn ? playSound("alert") : undefined), [isOwnTurn]);
  const limits = isOwnTurn ? [room.claimIn, room.startIn, room.clock?.[room.turn]] : [];
  const ms = Math.min(...limits.map((limit) => limit ?? Infinity));
  const text = ms < Infinity ? messages().returnIn({ time: showTime(ms) }) : messages().playing;
  return <Waiting text={text} path={`/r/${id}`} />;
}

function getReceivedChallenges(me: Me | undefined): Challenge[] {
  return me?.challenges.filter(({ to, status }) => to?.id === me.id && status === "waiting") ?? [];
}

function hasLiveChallenge(me: Me): boolean {
  return getReceivedChallenges(me).some(({ clock }) => !clock.days);
}

/** Each thing that waits for the player, as an id and its message. */
function listNotifications(me: Me): [string, string][] {
  const t = messages();
  const seek = me.alert?.seek;
  return [
    ...me.ended
      .filter(({ room }) => !isAt(`/r/${room}`))
      .map(({ room, rematch }): [string, string] => [
        `${room} ${rematch}`,
        rematch ? t.rematch : t.ended,
      ]),
    ...(seek ? [[`${seek.at}`, t.someoneSeeks] as [string, string]] : []),
    ...getReceivedChallenges(me).map(({ id, from }): [string, string] => [
      id,
      t.challengedBy({ name: nameOf(from) }),
    ]),
  ];
}

/** Shows each notification once in a tab, and dismisses an ending whose room is on the screen. */
function useNotifications(me: Me | undefined): void {
  useEffect(() => {
    if (!me || document.hidden) return;
    const shownRoom = me.ended.find(({ room }) => isAt(`/r/${room}`))?.room;
    if (shownRoom) askMe(`/me/ended/${shownRoom}`, { method: "DELETE" }).catch(() => undefined);
    const notifications = listNotifications(me);
    const latest = notifications.filter(([id]) => !notifiedIds.get()?.includes(id)).pop();
    notifiedIds.set(notifications.map(([id]) => id));
    if (!latest) return;
    playSound("alert");
    // The People page lists them all, and a toast would cover the link to a live challenge.
    (isAt("/online") || hasLiveChallenge(me) ? announce : notify)(latest[1]);
  }, [me]);
}

async function stopWaiting(me: Me): Promise<void> {
  for (const { id, status, clock } of ownChallenges(me)) {
    if (status !== "waiting" || clock.days) continue;
    // If it has just been accepted, the game is about to open.
    await callAsMe(`/challenges/${id}`, { method: "DELETE" }).catch((error) => {
      if (asApiError(error).code !== "challenge-taken") throw error;
    });
  }
  await askMe("/seeks", { method: "DELETE" });
}

export function GameWatcher(): JSX.Element | null {
  const t = messages();
  const { token, card } = savedPlayer.get();
  const me = useMe(true);
  useNotifications(me);
  useRedirectToRoom(foundRoom.get());
  useEffect(() => {
    if (!card) return undefined;
    // Loaded late, since it imports every page's storage.
    const syncing = import("../../platform/players/sync").then(({ startSync }) => startSync());
    syncing.catch(() => undefined);
    return () => void syncing.then((stop) => stop());
  }, [token, card?.id]);

  const awaited = awaitedRoom.get();
  if (awaited && !isAt(`/r/${awaited.id}`)) return <RoomGameWatcher {...awaited} />;
  const liveGame = me?.playing.find(({ clock }) => !clock.days);
  if (liveGame) return isAt(`/r/${liveGame.room}`) ? null : <AbandonedGame id={liveGame.room} />;
  if (!me || isAt("/online")) return null;
  if (hasLiveChallenge(me)) return <Waiting text={t.challenged} path="/online" />;
  if (!isWaiting(me)) return null;
  return (
    <Waiting text={me.seek ? t.seeking : t.waiting} path="/online" stop={() => stopWaiting(me)} />
  );
}
