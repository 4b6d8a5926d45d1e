// The pieces that the forms around rooms share.

import type { JSX } from "preact";
import { NAME_MAX_GRAPHEMES } from "#api/limits";
import messages from "#locales/rooms";
import { type Submission, useSubmission } from "../../ui/controls/submission";
import { describeRoomError } from "./describe";
import { playerName, setPlayerName } from "./rooms.section";

export function NameField(): JSX.Element {
  return (
    <label class="labelled">
      <span class="muted">{messages().yourName}</span>
      <input
        class="field"
        value={playerName()}
        maxLength={NAME_MAX_GRAPHEMES}
        autocomplete="nickname"
        onInput={(event) => setPlayerName(event.currentTarget.value)}
      />
    </label>
  );
}

export function useRoomSubmission(work: () => Promise<unknown>): Submission {
  return useSubmission(work, describeRoomError);
}
