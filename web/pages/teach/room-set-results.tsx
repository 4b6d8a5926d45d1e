import type { JSX } from "preact";
import { useState } from "preact/hooks";
import networkMessages from "#locales/network";
import messages from "#locales/room-sets";
import terms from "#locales/terms";
import { showCode } from "../../features/rooms/code";
import { describeRoomError, showScore } from "../../features/rooms/describe";
import { EarlierGames } from "../../features/rooms/earlier-games";
import { type Room, SIDES } from "../../features/rooms/types";
import { type Found, useRooms } from "../../features/rooms/use-rooms";
import type { Side } from "../../platform/core/types";
import { describeReason } from "../../platform/i18n/outcome";
import { pageLink } from "../../platform/links";
import { requestWithRetry } from "../../platform/network/http";
import { randomId } from "../../platform/storage/section";
import { IconButton } from "../../ui/controls/button";
import { Confirm } from "../../ui/controls/dialog";
import { notify } from "../../ui/shell/notices";
import { getRoomToken, type RoomSet } from "./room-sets.section";

function getSeatName(room: Room, side: Side): string {
  return room.players[side]?.name ?? messages().noName;
}

function Players({ room, onFree }: { room: Room; onFree: (side: Side) => void }): JSX.Element {
  const scored = room.game > 1 || room.result;
  return (
    <>
      {SIDES.map((side) => {
        const player = room.players[side];
        return (
          <p key={side} class={room.result === side ? "pupil winner" : "pupil"}>
            <span class={`piece ${side}-man`} role="img" aria-label={terms().side[side]} />
            <bdi class={player?.name ? undefined : "muted"}>
              {player ? getSeatName(room, side) : messages().emptySeat}
            </bdi>
            {scored && <span>{showScore(player?.score ?? 0)}</span>}
            {player && !scored && (
              <IconButton
                icon="close"
                label={messages().free.title({ name: getSeatName(room, side) })}
                onClick={() => onFree(side)}
              />
            )}
          </p>
        );
      })}
    </>
  );
}

function GameStatus({ found }: { found: Found | undefined }): JSX.Element {
  const t = messages();
  if (typeof found !== "object") return <p class="muted">{found ? t.gone : "…"}</p>;
  const { result, reason, status, moves, game } = found;
  if (status === "waiting") return <p class="muted">{t.waiting}</p>;
  return (
    <>
      <strong>{result ? terms().result[result] : t.playing}</strong>
      <p class="muted">
        {game > 1 && `${t.game({ number: game })} · `}
        {result && reason && reason !== "called-off"
          ? describeReason(result, reason)
          : t.move({ number: Math.floor(moves.length / 2) + 1 })}
      </p>
      <EarlierGames room={found} />
    </>
  );
}

export function Results({ roomSet }: { roomSet: RoomSet }): JSX.Element {
  const t = messages();
  const { found, stale } = useRooms(roomSet.rooms);
  const [freeing, setFreeing] = useState<{ room: Room; side: Side }>();
  const freeSeat = async ({ room, side }: { room: Room; side: Side }) => {
    const token = getRoomToken(roomSet, roomSet.rooms.indexOf(room.id));
    const call = { token, body: { type: "free-seat", side, seq: room.seq }, key: randomId(12) };
    const sent = requestWithRetry(`/rooms/${room.id}/actions`, call);
    notify(await sent.then(() => t.free.done, describeRoomError));
  };
  return (
    <>
      {stale && (
        <p class="notice" role="status">
          {networkMessages().reconnecting}
        </p>
      )}
      <table class="results">
        <thead>
          <tr>
            <th scope="col">{t.columns.room}</th>
            <th scope="col">{t.columns.players}</th>
            <th scope="col">{t.columns.result}</th>
          </tr>
        </thead>
        <tbody>
          {roomSet.rooms.map((id, index) => {
            const room = found[id];
            return (
              <tr key={id}>
                <th scope="row">
                  <a href={pageLink(`/r/${id}`, { watch: 1 })}>{t.pair({ number: index + 1 })}</a>
                  <p class="room-code">{showCode(id)}</p>
                </th>
                <td>
                  {typeof room === "object" && (
                    <Players room={room} onFree={(side) => setFreeing({ room, side })} />
                  )}
                </td>
                <td>
                  <GameStatus found={room} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {freeing && (
        <Confirm
          title={t.free.title({ name: getSeatName(freeing.room, freeing.side) })}
          action={t.free.action}
          onConfirm={() => freeSeat(freeing)}
          onClose={() => setFreeing(undefined)}
        >
          {t.free.warning}
        </Confirm>
      )}
    </>
  );
}
