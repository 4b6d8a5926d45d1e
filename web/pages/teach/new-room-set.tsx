import type { JSX } from "preact";
import messages from "#locales/room-sets";
import { describeOptions } from "../../features/rooms/describe";
import { useRoomSubmission } from "../../features/rooms/forms";
import {
  NumberChoice,
  OptionFields,
  optionsOf,
  positionError,
  useRoomOptions,
} from "../../features/rooms/options";
import { formatDate } from "../../platform/i18n/language";
import { pageLink } from "../../platform/links";
import { ApiError } from "../../platform/network/http";
import { randomId } from "../../platform/storage/section";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { addRoomSet, listRoomSets, type RoomSet } from "./room-sets.section";

const SIZES = Array.from({ length: 30 }, (_, index) => index + 1);
const DEFAULT_SIZE = 10;

export function getRoomSetTitle({ title, time }: RoomSet): string {
  return title || formatDate(time, { dateStyle: "long" });
}

export function NewRoomSet(): JSX.Element {
  const t = messages();
  const { options, change, forget } = useRoomOptions("class", { title: "", size: DEFAULT_SIZE });
  const { title, size } = options;
  const { errorAlert: error, onSubmit } = useRoomSubmission(async () => {
    const roomOptions = optionsOf(options);
    if (positionError(roomOptions)) throw new ApiError(422, "bad-position");
    const time = Date.now();
    addRoomSet({ ...roomOptions, id: randomId(16), title: title.trim(), time, size, rooms: [] });
    forget();
    return pageLink("/teach", { set: time });
  });
  return (
    <form class="card stack" aria-label={t.create} onSubmit={onSubmit}>
      <label class="labelled">
        <span class="muted">{t.setName}</span>
        <input
          class="field"
          value={title}
          maxLength={60}
          onInput={(event) => change({ title: event.currentTarget.value })}
        />
      </label>
      <NumberChoice
        label={t.size}
        choices={SIZES}
        value={size}
        describe={(count) => t.sizeOf({ count, players: 2 * count })}
        onChange={(size) => change({ size })}
      />
      <OptionFields form="class" options={options} onChange={change} />
      {error}
      <div class="main-action">
        <Button kind="primary" type="submit" icon="plus">
          {t.create}
        </Button>
      </div>
    </form>
  );
}

export function RoomSetList(): JSX.Element | null {
  if (listRoomSets().length === 0) return null;
  return (
    <ul class="card link-list" aria-label={messages().yourSets}>
      {listRoomSets().map((roomSet) => (
        <li key={roomSet.id}>
          <a href={pageLink("/teach", { set: roomSet.time })}>
            <span class="link-text">
              <strong>{getRoomSetTitle(roomSet)}</strong>
              <span class="muted">
                {messages().rooms({ count: roomSet.size })} · {describeOptions(roomSet)}
              </span>
            </span>
            <Icon name="next" />
          </a>
        </li>
      ))}
    </ul>
  );
}
