// One set of rooms: creates those that are still missing, then shows their codes or their results.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/room-sets";
import roomMessages from "#locales/rooms";
import { showCode } from "../../features/rooms/code";
import { describeOptions, describeRoomError } from "../../features/rooms/describe";
import { ReachNotice, roomLink } from "../../features/rooms/host";
import { pageLink } from "../../platform/links";
import { type KnownHost, publicUrl } from "../../platform/network/host";
import { type ApiError, asApiError, backOff, request } from "../../platform/network/http";
import { replaceUrl } from "../../platform/storage/history";
import { Button } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { Confirm } from "../../ui/controls/dialog";
import { QrCode } from "../../ui/controls/qr";
import { getRoomSetTitle } from "./new-room-set";
import { Results } from "./room-set-results";
import { getRoomToken, type RoomSet, removeRoomSet, updateRoomSet } from "./room-sets.section";

/** Creates the missing rooms one at a time. Returns the last error, if the next one is blocked. */
function useRoomCreation(roomSet: RoomSet): ApiError | undefined {
  const { id, size, rooms, rules, clock, fen } = roomSet;
  const [failure, setFailure] = useState<{ error: ApiError; count: number }>();
  const next = rooms.length;
  useEffect(() => {
    if (next >= size || (failure && !failure.error.passing)) return;
    const createRoom = async () => {
      if (failure) await backOff(failure.count, failure.error);
      const body = { rules, clock, fen, side: "none", token: getRoomToken(roomSet, next) };
      const room = await request<{ id: string }>("/rooms", { body });
      updateRoomSet(id, (roomSet) => ({ rooms: [...new Set([...roomSet.rooms, room.id])] }));
      setFailure(undefined);
    };
    createRoom().catch((error) =>
      setFailure({ error: asApiError(error), count: (failure?.count ?? 0) + 1 }),
    );
  }, [id, next, failure]);
  return failure?.error;
}

function CodeCards({ roomSet, host }: { roomSet: RoomSet; host: KnownHost }): JSX.Element {
  const t = messages();
  const site = publicUrl(host, "/friend").replace(/^https:\/\//, "");
  return (
    <ol class="code-cards">
      {roomSet.rooms.map((id, index) => (
        <li key={id}>
          <QrCode text={roomLink(host, id)} label={roomMessages().qrFor({ code: showCode(id) })} />
          <div>
            <h2>{t.pair({ number: index + 1 })}</h2>
            <p class="room-code">{showCode(id)}</p>
            <p class="muted">{t.howToJoin}</p>
          </div>
          <p class="site-address">{site}</p>
        </li>
      ))}
    </ol>
  );
}

export function RoomSetSheet({
  roomSet,
  host,
}: {
  roomSet: RoomSet;
  host: KnownHost;
}): JSX.Element {
  const t = messages();
  const isComplete = roomSet.rooms.length >= roomSet.size;
  const [view, setView] = useState<"codes" | "results">(isComplete ? "results" : "codes");
  const [removing, setRemoving] = useState(false);
  const error = useRoomCreation(roomSet);
  const removeSet = () => {
    replaceUrl(pageLink("/teach"));
    removeRoomSet(roomSet.id);
  };
  return (
    <div class="column stack class-sheet">
      <div>
        <h1>{getRoomSetTitle(roomSet)}</h1>
        <p>{describeOptions(roomSet)}</p>
      </div>
      <div class="stack not-printed">
        <div class="sheet-controls">
          <Choice label={t.show} options={t.views} value={view} onChange={setView} />
          <Button kind="primary" disabled={!isComplete} onClick={() => print()}>
            {t.print}
          </Button>
        </div>
        {!isComplete && (
          <p class={error ? "notice bad" : "notice"} role="status">
            {t.making({ done: roomSet.rooms.length, count: roomSet.size })}{" "}
            {error && describeRoomError(error)}
          </p>
        )}
        {view === "codes" && <ReachNotice host={host} />}
      </div>
      {view === "codes" ? (
        <CodeCards roomSet={roomSet} host={host} />
      ) : (
        <Results roomSet={roomSet} />
      )}
      <div class="stack not-printed">
        <p class="muted">{t.note}</p>
        <div class="row">
          <Button icon="previous" href={pageLink("/teach")}>
            {t.yourSets}
          </Button>
          <Button kind="quiet" icon="trash" onClick={() => setRemoving(true)}>
            {t.remove}
          </Button>
        </div>
      </div>
      {removing && (
        <Confirm
          title={t.remove}
          action={t.remove}
          onConfirm={removeSet}
          onClose={() => setRemoving(false)}
        >
          {t.removeWarning}
        </Confirm>
      )}
    </div>
  );
}
