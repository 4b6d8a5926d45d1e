// What the kinds of exercise have in common.
import type { ComponentChildren, JSX } from "preact";
import messages from "#locales/training";
import { Waiting } from "../../features/puzzles/waiting";
import type { Rules } from "../../platform/core/types";
import { Button } from "../../ui/controls/button";

export interface ExerciseProps {
  rules: Rules;
  /** The same after a reload, so the same exercise comes back. */
  seed: string;
  header: ComponentChildren;
  /** Only the first score of an item counts. */
  onScore: (item: string, score: number) => void;
  onNext: () => void;
  onUnavailable: () => void;
}

export function NotLoaded(props: ExerciseProps & { retry: (() => void) | undefined }): JSX.Element {
  const t = messages();
  return (
    <Waiting header={props.header} error={props.retry && t.notLoaded}>
      {props.retry && (
        <div class="row even">
          <Button onClick={props.retry}>{t.tryAgain}</Button>
          <Button onClick={props.onUnavailable}>{t.skip}</Button>
        </div>
      )}
    </Waiting>
  );
}

/** `index` counts from 0. */
export function StepMeter({ index, count }: { index: number; count: number }): JSX.Element {
  return (
    <div class="step-meter">
      <span>{messages().place({ number: index + 1, total: count })}</span>
      {Array.from({ length: count }, (_, step) => (
        <i key={step} class={step < index ? "done" : step === index ? "current" : undefined} />
      ))}
    </div>
  );
}
