import type { JSX } from "preact";
import messages from "#locales/friend";
import { positionError } from "../../features/rooms/options";
import { playerName } from "../../features/rooms/rooms.section";
import type { RoomOptionsSummary } from "../../features/rooms/types";
import { ruleSet } from "../../platform/core/facts";
import { opponent, type Side } from "../../platform/core/types";
import { Diagram } from "../../ui/board/diagram";

interface GamePreviewProps {
  options: RoomOptionsSummary;
  side: Side | "random";
}

/** The game that the form will create: its board, the creator's seat, and the friend's empty one. */
export function GamePreview({ options, side }: GamePreviewProps): JSX.Element {
  const t = messages().preview;
  const { rules, fen } = options;
  const start = fen && !positionError(options) ? fen : ruleSet(rules).start;
  const bottom = side === "random" ? "black" : side;
  return (
    <div class="game-preview" aria-hidden="true">
      <Diagram rules={rules} fen={start} bottom={bottom} />
      <p class="preview-seat empty">
        <span class={`piece ${opponent(bottom)}-man`} />
        {t.friend}
      </p>
      <p class="preview-seat">
        <span class={`piece ${bottom}-man`} />
        <bdi>{playerName() || t.you}</bdi>
      </p>
    </div>
  );
}
