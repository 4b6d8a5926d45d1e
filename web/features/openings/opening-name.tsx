import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import messages from "#locales/openings";
import { ruleSet } from "../../platform/core/facts";
import { type Opening, openingOf } from "../../platform/core/openings";
import type { GameText } from "../../platform/core/types";

/** Asks the core only when the game changes, and not at all for the first screen. */
export function useOpening(game: GameText): Opening {
  const { rules, start, moves } = game;
  const begun = moves.length > 0 || start !== ruleSet(rules).start;
  return useMemo(
    () => (begun ? openingOf(game) : { name: null, ballot: null }),
    [rules, start, moves.join()],
  );
}

/** The opening's name and its three-move ballot, where the game has either. */
export function OpeningName({ game }: { game: GameText }): JSX.Element | null {
  const { name, ballot } = useOpening(game);
  if (!name && !ballot) return null;
  const t = messages();
  return (
    <p class="muted opening-name">
      {name && <strong lang="en">{name}</strong>}
      {name && ballot && " · "}
      {ballot && <span>{(ballot.accepted ? t.ballot : t.barred)(ballot)}</span>}
    </p>
  );
}
