// Reviews many games with progress. Finished reviews are cached, so a later run resumes.
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import messages from "#locales/review";
import { type GameReview, isBlamed } from "../../../features/review/judgment";
import { type ReviewRequest, reviewGames } from "../../../features/review/runner";
import { wasCancelled } from "../../../platform/core/engine";
import { Button } from "../../../ui/controls/button";

type Status = "running" | "stopped" | "failed" | "done";

export interface BatchReview<T> {
  status: Status;
  /** Only the blamed moves' judgments are kept, so that an archive fits in memory. */
  reviews: ReadonlyMap<T, GameReview>;
  total: number;
  toggle: () => void;
}

/** Starts at once, and again whenever `requests` is another array. */
export function useBatchReview<T extends Pick<ReviewRequest, "game" | "result">>(
  requests: readonly T[],
  onReview?: (request: T, review: GameReview) => void,
): BatchReview<T> {
  const reviews = useMemo(() => new Map<T, GameReview>(), [requests]);
  const [halt, setHalt] = useState<"stopped" | "failed">();
  const [, setCount] = useState({});
  useEffect(() => {
    if (halt) return undefined;
    const control = new AbortController();
    const addReview = (request: T, review: GameReview) => {
      onReview?.(request, review);
      reviews.set(request, { ...review, judgments: review.judgments.filter(isBlamed) });
      setCount({});
    };
    const remaining = requests.filter((request) => !reviews.has(request));
    reviewGames(remaining, addReview, control.signal).catch(
      (error) => wasCancelled(error) || setHalt("failed"),
    );
    return () => control.abort();
  }, [requests, halt]);
  const status = reviews.size === requests.length ? "done" : (halt ?? "running");
  return {
    status,
    reviews,
    total: requests.length,
    toggle: () => setHalt(halt ? undefined : "stopped"),
  };
}

export function BatchProgress<T>({ batch }: { batch: BatchReview<T> }): JSX.Element | null {
  const t = messages();
  const { status, reviews, total } = batch;
  if (status === "done") return null;
  const labels = { running: t.reviewing, stopped: t.stopped, failed: t.failed };
  return (
    <div class="review-progress">
      <label>
        {labels[status]} <span class="muted">{t.count({ done: reviews.size, all: total })}</span>
        <progress max={total} value={reviews.size} />
      </label>
      <Button onClick={batch.toggle}>{status === "running" ? t.cancel : t.resume}</Button>
    </div>
  );
}
