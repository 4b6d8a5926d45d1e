import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import messages from "#locales/friend";
import terms from "#locales/terms";
import { describeOptions } from "../../features/rooms/describe";
import { NameField, useRoomSubmission } from "../../features/rooms/forms";
import {
  OptionFields,
  optionsOf,
  positionError,
  useRoomOptions,
} from "../../features/rooms/options";
import { playerName, saveSeat } from "../../features/rooms/rooms.section";
import type { Side } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import { ApiError, requestWithRetry } from "../../platform/network/http";
import { randomId } from "../../platform/storage/section";
import { Button } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { Icon } from "../../ui/controls/icon";
import { GamePreview } from "./game-preview";

export function CreateRoom(): JSX.Element {
  const t = messages();
  const usual: { side: Side | "random" } = { side: "black" };
  const { options, change, drafted, forget } = useRoomOptions("friend", usual);
  const { side } = options;
  const [open, setOpen] = useState(drafted || options.fen !== "");
  // Kept until it has made a room, so that trying again after a lost reply finds the same one.
  const unusedToken = useRef<string>();
  const chosen = optionsOf(options);

  const {
    busy,
    errorAlert: error,
    onSubmit,
  } = useRoomSubmission(async () => {
    if (positionError(chosen)) {
      setOpen(true);
      throw new ApiError(422, "bad-position");
    }
    unusedToken.current ??= randomId(24);
    const token = unusedToken.current;
    const body = { ...chosen, side, name: playerName(), token };
    const { id, seat } = await requestWithRetry<{ id: string; seat: number }>("/rooms", { body });
    unusedToken.current = undefined;
    forget();
    saveSeat({ id, token, seat, listed: true });
    return pageLink(`/r/${id}`);
  });

  const sideLabel = (each: Side) => (
    <>
      <span class={`piece ${each}-man`} />
      {t.sides[each]}
    </>
  );
  return (
    <form class="card stack" aria-label={t.create} onSubmit={onSubmit}>
      <GamePreview options={chosen} side={side} />
      <NameField />
      <details
        class="room-options"
        open={open}
        onToggle={(event) => setOpen(event.currentTarget.open)}
      >
        <summary>
          <span>
            <strong>{t.options}</strong>
            <span class="muted">
              {describeOptions(chosen)}&nbsp;·{" "}
              {side === "random" ? t.randomSide : t.youPlay({ side: terms().side[side] })}
            </span>
          </span>
          <Icon name="down" />
        </summary>
        <div class="stack">
          <Choice
            label={t.yourSide}
            options={{ black: sideLabel("black"), red: sideLabel("red"), random: t.sides.random }}
            value={side}
            onChange={(side) => change({ side })}
          />
          <OptionFields form="friend" options={options} onChange={change} />
        </div>
      </details>
      {error}
      <div class="main-action">
        <Button kind="primary" type="submit" icon="plus">
          {busy ? t.creating : t.create}
        </Button>
      </div>
    </form>
  );
}
