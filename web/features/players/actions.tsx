// Buttons and forms that act as the player.
import type { ComponentChildren, JSX } from "preact";
import { Button } from "../../ui/controls/button";
import type { IconName } from "../../ui/controls/icon";
import { useSubmission } from "../../ui/controls/submission";
import { notify } from "../../ui/shell/notices";
import { describePlayerError } from "./card";

export function reportError(error: unknown): void {
  notify(describePlayerError(error));
}

interface ActionProps {
  kind?: "primary" | "quiet";
  icon?: IconName;
  /** If it gives an address, the browser goes there. */
  run: () => Promise<unknown>;
  children: ComponentChildren;
}

/** Runs once at a time, and says so if it fails. */
export function Action({ run, ...button }: ActionProps): JSX.Element {
  const { busy, onSubmit } = useSubmission(() => run().catch(reportError));
  return <Button {...button} disabled={busy} onClick={onSubmit} />;
}
