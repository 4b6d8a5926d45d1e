// Who is playing, and what each has captured.
import type { JSX } from "preact";
import messages from "#locales/play";
import terms from "#locales/terms";
import { type Move, opponent, type Side } from "../../platform/core/types";
import { characterName, levelName } from "../../platform/i18n/levels";
import { Captured } from "../../ui/controls/captured";
import type { Setup } from "./game";

interface PlayersProps {
  setup: Setup;
  bottom: Side;
  moves: readonly Move[];
}

export function Players({ setup, bottom, moves }: PlayersProps): JSX.Element {
  const nameOf = (side: Side) => {
    if (!setup.side) return terms().side[side];
    return side === setup.side
      ? messages().you
      : `${characterName(setup.level)} · ${levelName(setup.level)}`;
  };
  return (
    <div class="players card">
      {[opponent(bottom), bottom].map((side) => (
        <p key={side}>
          <span class={`piece ${side}-man`} role="img" aria-label={terms().side[side]} />
          <span>{nameOf(side)}</span>
          <Captured by={side} moves={moves} />
        </p>
      ))}
    </div>
  );
}
