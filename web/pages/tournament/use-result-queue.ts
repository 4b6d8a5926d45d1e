// Enters a board's games one tap each. Taps that come while a request is in flight are queued.
import { useRef, useState } from "preact/hooks";
import type { BoardProps } from "./parts";
import { notifyOnError } from "./use-event";

interface ResultQueue {
  /** The results that are tapped but not stored yet. */
  pending: readonly string[];
  enqueue: (result: string) => void;
}

export function useResultQueue(
  { live, number, round, pairing }: BoardProps,
  onStored: (result: string) => void,
): ResultQueue {
  const [pending, setPending] = useState<readonly string[]>([]);
  // Every result of the board, stored or not, while the queue runs.
  const entered = useRef<string[]>();

  const drain = async (results: string[]) => {
    let seq = live.event.seq;
    for (let count = pairing.results.length + 1; count <= results.length; count++) {
      const { board } = pairing;
      const action = { type: "result", round: number, board, results: results.slice(0, count) };
      const event = await live.act(action, seq);
      seq = event.seq;
      onStored(results[count - 1] ?? "");
      setPending(results.slice(count));
      if (event.rounds[number - 1]?.pairings[board - 1]?.over) return;
    }
  };
  const enqueue = async (result: string) => {
    if (entered.current) {
      // A tap beyond the match's games would start an extra game that nobody has seen yet.
      if (entered.current.length >= round.games) return;
      entered.current.push(result);
      return setPending((earlier) => [...earlier, result]);
    }
    entered.current = [...pairing.results, result];
    setPending([result]);
    await notifyOnError(drain(entered.current));
    entered.current = undefined;
    setPending([]);
  };
  return { pending, enqueue };
}
