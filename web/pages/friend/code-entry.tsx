import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import messages from "#locales/friend";
import { readCode } from "../../features/rooms/code";
import { useRoomSubmission } from "../../features/rooms/forms";
import { pageLink } from "../../platform/links";
import { ApiError, request } from "../../platform/network/http";
import { Button } from "../../ui/controls/button";

export function CodeEntry(): JSX.Element {
  const t = messages();
  const id = useId();
  const [typed, setTyped] = useState("");
  const { errorAlert: error, onSubmit } = useRoomSubmission(async () => {
    const code = readCode(typed);
    if (!code) throw new ApiError(400, "bad-code");
    // Asked here, so that a slip can be mended in the box.
    const room = await request<{ id: string }>(`/rooms/${code}`);
    return pageLink(`/r/${room.id}`);
  });
  return (
    <form class="card code-entry" onSubmit={onSubmit}>
      <h2>
        <label for={id}>{t.haveCode}</label>
      </h2>
      <input
        id={id}
        class="field room-code"
        value={typed}
        placeholder="XXXX-XXXX"
        lang="en"
        autocomplete="off"
        autocapitalize="characters"
        autocorrect="off"
        spellcheck={false}
        enterkeyhint="go"
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Button type="submit">{t.enter}</Button>
      {error}
    </form>
  );
}
