import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import messages from "#locales/copy";
import { announce } from "../shell/notices";
import { Button } from "./button";
import { copyFrom } from "./copy";

const COPIED_MS = 2500;

export function CopyField({ label, text }: { label: string; text: string }): JSX.Element {
  const t = messages();
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<"copied" | "failed">();
  const copy = async () => {
    const copied = input.current && (await copyFrom(input.current));
    setOutcome(copied ? "copied" : "failed");
    announce(copied ? t.copied : t.byHand);
    if (copied) setTimeout(() => setOutcome(undefined), COPIED_MS);
  };
  return (
    <div class="copy-field">
      <input
        ref={input}
        class="field"
        readOnly
        value={text}
        aria-label={label}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button icon={outcome === "copied" ? "check" : "copy"} onClick={copy}>
        {outcome === "copied" ? t.copied : t.copy}
      </Button>
      {outcome === "failed" && <p class="muted">{t.byHand}</p>}
    </div>
  );
}
