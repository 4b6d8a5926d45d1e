// Becoming a player that exists, by a link's code or a recovery code.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/account";
import { describePlayerError, nickname } from "../../features/players/card";
import { signIn } from "../../platform/players/account";
import { ownCard } from "../../platform/players/player.section";
import { replaceUrl } from "../../platform/storage/history";
import { signalChange } from "../../platform/storage/signal";
import { Button } from "../../ui/controls/button";
import { useSubmission } from "../../ui/controls/submission";

/** In the fragment, which no server or proxy sees. */
export function linkedCode(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("code");
}

addEventListener("hashchange", signalChange);

function leaveLink(): void {
  replaceUrl(location.pathname + location.search);
  signalChange();
}

/** Opening a link signs nobody in, since it may be someone else's. */
export function SignIn(): JSX.Element {
  const t = messages().signIn;
  const [typed, setTyped] = useState(linkedCode() ?? "");
  const code = typed
    .replace(/^.*#code=/, "")
    .normalize("NFKC")
    .trim();
  const { errorAlert: error, onSubmit } = useSubmission(() => signIn(code), describePlayerError);
  const current = ownCard();
  return (
    <form class="card stack" aria-label={t.title} onSubmit={onSubmit}>
      <div>
        <h2>{t.title}</h2>
        <p class="muted">{linkedCode() ? t.linked : t.how}</p>
      </div>
      <label class="labelled">
        <span class="muted">{t.code}</span>
        <input
          class="field room-code"
          value={typed}
          required
          lang="en"
          autocomplete="off"
          autocapitalize="characters"
          autocorrect="off"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      {current && <p class="notice">{t.replaces({ name: nickname(current) })}</p>}
      {error}
      <div class="row even">
        {linkedCode() && <Button onClick={leaveLink}>{t.cancel}</Button>}
        <Button kind="primary" type="submit">
          {t.action}
        </Button>
      </div>
    </form>
  );
}
