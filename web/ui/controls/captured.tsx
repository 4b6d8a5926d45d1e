import type { JSX } from "preact";
import messages from "#locales/controls";
import { type Move, opponent, type Side } from "../../platform/core/types";

/** The pieces that a side has taken in these moves, in a small pile. */
export function Captured(props: { by: Side; moves: readonly Move[] }): JSX.Element | null {
  const taken = props.moves.flatMap((move) => (move.side === props.by ? move.victims : []));
  if (taken.length === 0) return null;
  return (
    <span class="captured" role="img" aria-label={messages().captured({ count: taken.length })}>
      {taken.map((_, index) => (
        <span key={index} class={`piece ${opponent(props.by)}-man`} />
      ))}
      <b>{taken.length}</b>
    </span>
  );
}
