// What a game and a puzzle in a frame have in common.
import type { ComponentChildren, JSX } from "preact";
import messages from "#locales/embed";
import type { Rules } from "../../platform/core/types";
import { Button } from "../../ui/controls/button";
import { RulesName } from "../../ui/controls/rules-switch";

export interface EmbedProps {
  rules: Rules;
  query: Partial<Record<string, string>>;
}

export function Header({ rules, href }: { rules: Rules; href: string }): JSX.Element {
  return (
    <>
      <RulesName rules={rules} />
      <Button kind="quiet" href={href}>
        {messages().open}
      </Button>
    </>
  );
}

export function Failure({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <div class="column stack">
      <h1 class="visually-hidden">{messages().title}</h1>
      <p class="notice bad" role="alert">
        {children}
      </p>
    </div>
  );
}
