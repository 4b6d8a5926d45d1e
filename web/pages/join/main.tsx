// Where a site that is for members only sends everyone else. The fragment may hold the site's code.
import "../../ui/styles/forms.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/membership";
import { pageLink } from "../../platform/links";
import { describeError } from "../../platform/network/errors";
import { requestWithRetry } from "../../platform/network/http";
import { finishJoining } from "../../platform/network/site-settings";
import { Button } from "../../ui/controls/button";
import { useSubmission } from "../../ui/controls/submission";
import { mountPage } from "../../ui/shell/mount";

function JoinPage(): JSX.Element {
  const t = messages();
  const [code, setCode] = useState(location.hash.slice(1));
  const { busy, errorAlert, onSubmit } = useSubmission(
    async () => {
      await requestWithRetry("/members", { body: { code } });
      return finishJoining() ?? pageLink("/");
    },
    (error) => describeError(error, t.errors),
  );
  useEffect(() => {
    if (code) onSubmit();
  }, []);
  return (
    <form class="column stack" onSubmit={onSubmit}>
      <h1>{t.title}</h1>
      <p>{t.description}</p>
      <div class="field-and-button">
        <label class="labelled">
          {t.code}
          <input
            class="field room-code"
            required
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            value={code}
            onInput={(event) => setCode(event.currentTarget.value)}
          />
        </label>
        <Button kind="primary" type="submit" disabled={busy}>
          {t.enter}
        </Button>
      </div>
      {errorAlert}
    </form>
  );
}

mountPage(JoinPage, () => messages().title);
