import type { JSX } from "preact";
import messages from "#locales/coach";
import { Toggle } from "../../ui/controls/choice";
import { type Choice, choose, getWarningChoice, isChosen } from "./coach.section";

export function CoachChoices({ level }: { level: number }): JSX.Element {
  const t = messages();
  const toggle = (label: string, choice: Choice) => (
    <Toggle label={label} checked={isChosen(choice)} onChange={(on) => choose(choice, on)} />
  );
  return (
    <section class="card coach-choices" aria-label={t.coach}>
      {toggle(t.warnings, getWarningChoice(level))}
      {toggle(t.threats, "threats")}
    </section>
  );
}
