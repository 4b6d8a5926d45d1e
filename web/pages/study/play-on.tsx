import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/review";
import terms from "#locales/terms";
import { LEVELS } from "../../platform/core/levels";
import { turnOf } from "../../platform/core/position";
import type { Side } from "../../platform/core/types";
import { pageLink, playLink } from "../../platform/links";
import { Button } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { Dialog } from "../../ui/controls/dialog";
import { getShownNode, type StudyState } from "./state/state";

const MIDDLE_LEVEL = 6;

/** Hands a position to the play page, against any level. */
export function PlayOn({
  studyState,
  onClose,
}: {
  studyState: StudyState;
  onClose: () => void;
}): JSX.Element {
  const t = messages();
  const { rules } = studyState.tree;
  const { fen } = getShownNode(studyState);
  const [level, setLevel] = useState(MIDDLE_LEVEL);
  const [side, setSide] = useState(turnOf(fen));
  return (
    <Dialog title={t.playOnTitle} onClose={onClose}>
      <label>
        <span class="muted">{t.opponent}</span>
        <select
          class="field"
          value={level}
          onChange={(event) => setLevel(Number(event.currentTarget.value))}
        >
          {LEVELS.map((each) => (
            <option key={each} value={each}>
              {terms().level({ level: each })}
            </option>
          ))}
        </select>
      </label>
      <Choice<Side> label={t.yourSide} options={terms().side} value={side} onChange={setSide} />
      <Button kind="primary" href={playLink({ rules, fen, level, side })}>
        {t.play}
      </Button>
      <Button icon="friend" href={pageLink("/friend", { rules, fen })}>
        {t.playFriend}
      </Button>
    </Dialog>
  );
}
