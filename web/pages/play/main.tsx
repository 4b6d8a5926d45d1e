import "../../ui/styles/forms.css";
import "./play.css";
import "./after-game.css";
import "./first-choice.css";
import "./opponent.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/play";
import { engine } from "../../platform/core/engine";
import { mountPage } from "../../ui/shell/mount";
import { LinkedGameDialog, startFromUrl } from "./from-url";
import { PlayPage } from "./play-page";
import { redirectToToday } from "./returning";

function Page(): JSX.Element | null {
  const [leaving] = useState(redirectToToday);
  // Once, and before the first drawing, but only when the core is there to check the position.
  const [linked, setLinked] = useState(startFromUrl);
  if (leaving) return null;
  return (
    <>
      <PlayPage paused={linked !== undefined} />
      {linked && <LinkedGameDialog game={linked} onClose={() => setLinked(undefined)} />}
    </>
  );
}

/** On a slow connection the prerendered board is tapped before it is live. */
function repeatEarlyTaps(): void {
  const { earlyTaps = "", returning } = document.documentElement.dataset;
  if (returning !== undefined) return;
  for (const square of earlyTaps.match(/\d+/g) ?? []) {
    document.querySelector<HTMLElement>(`button[data-square="${square}"]`)?.click();
  }
}

mountPage(Page, () => messages().title).then(() => {
  repeatEarlyTaps();
  // The fonts go first. The engine still arrives while the player chooses a move.
  requestAnimationFrame(() => setTimeout(() => document.fonts.ready.then(() => engine.prepare())));
});
