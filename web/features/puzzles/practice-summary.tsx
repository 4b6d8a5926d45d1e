import type { JSX } from "preact";
import messages from "#locales/puzzle";
import type { Rules } from "../../platform/core/types";
import { getProgress } from "./progress.section";
import { isProvisional, ratingOf } from "./rating";

export function PracticeSummary({ rules }: { rules: Rules }): JSX.Element {
  const t = messages();
  const own = getProgress(rules);
  return (
    <div class="puzzle-standing">
      <span class="puzzle-figure lit">{ratingOf(own)}</span>
      <p>
        <strong>{isProvisional(own) ? t.ratingProvisional : t.rating}</strong>
        <span class="muted">{t.practiceNote}</span>
      </p>
    </div>
  );
}
