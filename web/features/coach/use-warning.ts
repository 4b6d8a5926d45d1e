// Judges the player's latest move before the computer answers it.
import { useEffect, useRef, useState } from "preact/hooks";
import type { GameText } from "../../platform/core/types";
import { askWarning } from "./calls";
import type { Why } from "./why";

/** The game does not wait longer than this for the coach, whose data may still be on its way. */
const TIMEOUT_MS = 4000;

export interface Warning {
  /** While the move is being judged, and while there is a `why`. */
  holds: boolean;
  why: Why | undefined;
  /** The latest move went unjudged, because the coach failed or is still loading. */
  unavailable: boolean;
  dismiss: () => void;
}

function getWarningKey({ code, squares }: Why): string {
  return `${code} ${squares}`;
}

/** `due` says that the game's last move is the player's, and that they want warnings. */
export function useWarning(game: GameText, moment: string, due: boolean): Warning {
  const [verdict, setVerdict] = useState<{ moment: string; why: Why | null }>();
  // A danger that the player has waved away is not raised again while it lasts.
  const dismissed = useRef<string>();
  const [unavailable, setUnavailable] = useState(false);
  const known = verdict?.moment === moment ? verdict : undefined;

  useEffect(() => {
    if (!due || known) return undefined;
    let current = true;
    const late = new Promise<undefined>((resolve) => setTimeout(resolve, TIMEOUT_MS));
    const answer = askWarning(game).then(
      (why) => {
        setUnavailable(false);
        return why;
      },
      () => undefined,
    );
    Promise.race([answer, late]).then((why) => {
      if (!current) return;
      setUnavailable(why === undefined);
      if (!why || getWarningKey(why) !== dismissed.current) dismissed.current = undefined;
      setVerdict({ moment, why: dismissed.current ? null : (why ?? null) });
    });
    return () => {
      current = false;
    };
  }, [due, moment]);

  const why = (due && known?.why) || undefined;
  const dismiss = () => {
    dismissed.current = why && getWarningKey(why);
    setVerdict({ moment, why: null });
  };
  return { holds: due && (!known || why !== undefined), why, unavailable, dismiss };
}
