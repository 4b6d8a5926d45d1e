// A draw offered to the computer. It stands until the answer, a move, or the player withdraws it.
import { useEffect } from "preact/hooks";
import messages from "#locales/play";
import { wasCancelled } from "../../platform/core/engine";
import { acceptsDraw } from "../../platform/core/levels";
import { opponent } from "../../platform/core/types";
import { ended, getSetup } from "./game";
import type { LiveGame } from "./use-game";
import { useMomentState } from "./use-moment";

export interface DrawOffer {
  stands: boolean;
  offer: () => void;
  withdraw: () => void;
}

export function useDrawOffer(live: LiveGame, onNote: (text?: string) => void): DrawOffer {
  const { game, state, moment, change } = live;
  const [stands = false, setStands] = useMomentState<boolean>(moment);
  const agree = () => change((now) => ended(now, "draw", "agreement"));

  useEffect(() => {
    if (!stands) return undefined;
    const abort = new AbortController();
    acceptsDraw(game, getSetup(game).level, opponent(state.turn), abort.signal)
      .then(
        (accepts) => (accepts ? agree() : onNote(messages().drawDeclined)),
        (error) => wasCancelled(error) || onNote(messages().engineFailed),
      )
      .then(() => abort.signal.aborted || setStands());
    return () => {
      abort.abort();
      // Or an undo back to this position would make the offer again.
      setStands();
    };
  }, [stands]);

  // Two people on one device have already agreed.
  return { stands, offer: game.side ? () => setStands(true) : agree, withdraw: () => setStands() };
}
