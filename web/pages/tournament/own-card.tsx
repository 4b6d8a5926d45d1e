// A player's own board and standing. It opens each of their online games.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import terms from "#locales/terms";
import messages from "#locales/tournament";
import { pageLink } from "../../platform/links";
import { TabValue } from "../../platform/storage/tab";
import { Button } from "../../ui/controls/button";
import { Confirm } from "../../ui/controls/dialog";
import { describePlayOff, findPairing, formatPoints, getStageName, Name } from "./parts";
import { type Live, notifyOnError, type OwnEntry } from "./use-event";

const lastOpenedRoom = new TabValue<string>("event-room");

/** Opens each new room once, so that returning to this page does not redirect again. */
function useRoomRedirect(url: string | undefined, room: string | null): void {
  useEffect(() => {
    if (!url || !room || lastOpenedRoom.get() === room) return;
    lastOpenedRoom.set(room);
    location.assign(url);
  }, [url]);
}

export function OwnCard({ live, own }: { live: Live; own: OwnEntry }): JSX.Element {
  const t = messages().own;
  const { event } = live;
  const { id } = own;
  const [isLeaving, setLeaving] = useState(false);
  const roundIndex = event.rounds.length - 1;
  const pairing =
    event.status === "playing"
      ? findPairing(event.rounds[roundIndex]?.pairings ?? [], id)
      : undefined;
  // The last game of a play-off is on a real board.
  const isOnline = pairing?.online && !pairing.over && pairing.playOff?.drawLoser !== null;
  const room = isOnline ? pairing.room : null;
  const url = room
    ? pageLink(`/r/${room}`) + (event.startsAt ? "" : `#seat=${own.token}`)
    : undefined;
  // In a play-off the player first reads which side a draw loses for.
  useRoomRedirect(pairing?.playOff ? undefined : url, room);
  const standing = event.standings.find(({ player }) => player === id);
  const { withdrawn } = live.player(id);
  const isFirst = pairing?.black === id;
  const opponent = pairing && (isFirst ? pairing.red : pairing.black);
  const side = isFirst === ((pairing?.results.length ?? 0) % 2 === 0) ? "black" : "red";
  const describeIdle = () => {
    if (event.status === "finished") return t.thanks;
    if (withdrawn) return t.withdrawn;
    if (event.startsAt && event.status === "waiting") return messages().players.joinAbout;
    return pairing && !opponent ? t.bye : t.wait;
  };
  const toggleWithdrawal = () =>
    withdrawn ? notifyOnError(live.act({ type: "rejoin", player: id })) : setLeaving(true);
  return (
    <section class="card stack own-card">
      <div>
        <h2>
          <Name live={live} id={id} />
        </h2>
        {standing && event.rounds.length > 0 && (
          <p class="muted">
            {t.standing({ rank: standing.rank, points: formatPoints(standing.points) })}
          </p>
        )}
      </div>
      <p role="status">
        {pairing && opponent && !pairing.over
          ? t.playing({
              round: getStageName(event, roundIndex, pairing),
              board: pairing.board,
              side: terms().side[side],
              name: live.player(opponent).label,
            })
          : describeIdle()}
      </p>
      {pairing?.playOff && <p class="notice">{describePlayOff(live, pairing)}</p>}
      {url && (
        <div class="main-action">
          <Button kind="primary" icon="play" href={url}>
            {t.go}
          </Button>
        </div>
      )}
      {!event.you.player ? (
        <Button kind="quiet" onClick={() => live.setOwnToken(undefined)}>
          {t.notMe}
        </Button>
      ) : (
        event.status !== "finished" &&
        !url && (
          <div class="row">
            <Button kind="quiet" onClick={toggleWithdrawal}>
              {withdrawn ? messages().players.rejoin : messages().players.withdraw}
            </Button>
          </div>
        )
      )}
      {isLeaving && (
        <Confirm
          title={messages().players.withdraw}
          action={messages().players.withdraw}
          onClose={() => setLeaving(false)}
          onConfirm={() => notifyOnError(live.act({ type: "withdraw", player: id }))}
        >
          {t.leaveWarning}
        </Confirm>
      )}
    </section>
  );
}
