// A field for the name of a study or a chapter.
import type { JSX } from "preact";
import { MAX_NAME_LENGTH } from "../../../features/studies/studies.section";

export function NameField(props: {
  label: string;
  name: string;
  onName: (name: string) => void;
}): JSX.Element {
  return (
    <label class="labelled">
      <span class="muted">{props.label}</span>
      <input
        class="field"
        maxLength={MAX_NAME_LENGTH}
        defaultValue={props.name}
        onInput={(event) => props.onName(event.currentTarget.value.trim())}
      />
    </label>
  );
}
