// The status line and the tools that every exercise on a board has.
import "./session.css";
import type { ComponentChildren, JSX } from "preact";
import messages from "#locales/puzzle";
import type { Side } from "../../platform/core/types";
import { Status } from "../../ui/controls/board-layout";
import { Button } from "../../ui/controls/button";

export interface SayingProps {
  side: Side;
  tone?: "plain" | "note" | "good" | "bad";
  headline?: string | undefined;
  text?: ComponentChildren;
}

export function Saying({ side, tone, headline, text }: SayingProps): JSX.Element {
  return (
    <Status tone={tone}>
      <span class={`piece ${side}-man`} />
      <p class="puzzle-saying">
        {headline && <strong>{headline}</strong>}{" "}
        {text && <span class={headline && "puzzle-detail"}>{text}</span>}
      </p>
    </Status>
  );
}

type Action = (() => void) | undefined;

/** The first tool is the way on, or else a hint. The others show if they have an action. */
export function ExerciseTools(
  props: Partial<Record<"onNext" | "onTryAgain" | "onHint" | "onSolution" | "onSkip", Action>>,
): JSX.Element {
  const t = messages();
  const { onNext, onTryAgain, onHint, onSolution, onSkip } = props;
  const onward = onNext ?? onTryAgain;
  return (
    <div class={onward ? "tools puzzle-onward" : "tools"}>
      <Button
        kind="tool"
        icon={onNext ? "next" : onTryAgain ? "again" : "hint"}
        disabled={!onward && !onHint}
        onClick={onward ?? onHint}
      >
        {onNext ? t.next : onTryAgain ? t.tryAgain : t.hint}
      </Button>
      {onSolution && (
        <Button kind="tool" icon="eye" onClick={onSolution}>
          {t.solution}
        </Button>
      )}
      {onSkip && (
        <Button kind="tool" icon="next" onClick={onSkip}>
          {t.skip}
        </Button>
      )}
    </div>
  );
}
