// What the coach says under the board.
import type { ComponentChildren, JSX } from "preact";
import messages from "#locales/coach";
import type { Rules, Side } from "../../platform/core/types";
import { Button } from "../../ui/controls/button";
import { HintMessages } from "./hint-messages";
import { type Hint, WHY_STEP } from "./use-hint";
import type { Showing } from "./use-showing";
import { type Why, whyText } from "./why";

/** Goes in the page's status line. */
export interface Advice {
  text: ComponentChildren;
  tone?: "bad";
  action?: { label: string; run: () => void };
}

function describeWhy(why: Why, mover: Side, withoutOne: string): string {
  return why.code === "line" ? withoutOne : whyText(why, mover);
}

function showAction({ frame, toggle }: Showing): NonNullable<Advice["action"]> {
  return { label: frame ? messages().stop : messages().showMe, run: toggle };
}

export function getHintAdvice(
  rules: Rules,
  hint: Hint,
  mover: Side,
  next: () => void,
  showing: Showing,
): Advice {
  const t = messages();
  const { why, step } = hint;
  if (!why) return { text: hint.failed ? t.failed : t.looking };
  if (step < WHY_STEP) {
    const text = <HintMessages rules={rules} move={why.line[0] ?? ""} step={step} />;
    return { text, action: { label: step === 1 ? t.whereTo : t.askWhy, run: next } };
  }
  return { text: describeWhy(why, mover, t.noReason), action: showAction(showing) };
}

export function getWarningAdvice(why: Why, mover: Side): Advice {
  const t = messages();
  const text = (
    <>
      <b>{t.coach}:</b> {describeWhy(why, mover, t.unclear)}
    </>
  );
  return { text, tone: "bad" };
}

interface WarningActionsProps {
  showing: Showing;
  onTakeBack: () => void;
  onPlayOn: () => void;
}

export function WarningActions(props: WarningActionsProps): JSX.Element {
  const t = messages();
  const show = showAction(props.showing);
  return (
    <div class="coach-actions">
      <Button onClick={show.run}>{show.label}</Button>
      <Button kind="primary" onClick={props.onTakeBack}>
        {t.takeBack}
      </Button>
      <Button onClick={props.onPlayOn}>{t.playOn}</Button>
    </div>
  );
}
