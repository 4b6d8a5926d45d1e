import type { JSX } from "preact";
import messages from "#locales/not-found";
import { pageLink } from "../../platform/links";
import { Button } from "../../ui/controls/button";

export function NotFound(): JSX.Element {
  const t = messages();
  return (
    <div class="column stack">
      <h1>{t.title}</h1>
      <p>{t.description}</p>
      <div class="row">
        <Button kind="primary" icon="play" href={pageLink("/")}>
          {t.play}
        </Button>
      </div>
    </div>
  );
}
