// Publishes a study, updates its link, or removes it from the server.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/study";
import type { Study } from "../../../features/studies/studies.section";
import { hasNoServer, sharedLink, useHost } from "../../../platform/network/host";
import { Button } from "../../../ui/controls/button";
import { CopyField } from "../../../ui/controls/copy-field";
import { Confirm } from "../../../ui/controls/dialog";
import { useSubmission } from "../../../ui/controls/submission";
import { describeStudyError, publish, unpublish } from "./published";

export function Publishing({ own }: { own: Study }): JSX.Element | null {
  const t = messages();
  const host = useHost();
  const [asking, setAsking] = useState(false);
  const sending = useSubmission(() => publish(own), describeStudyError);
  const removing = useSubmission(() => unpublish(own), describeStudyError);
  const { published } = own;
  const busy = sending.busy || removing.busy;
  if (hasNoServer(host)) return null;
  const isCurrent = published?.time === own.time;
  return (
    <section class="stack divided" aria-label={t.publish}>
      <p class="muted" role="status">
        {published ? (isCurrent ? t.isCurrent : t.isBehind) : t.publishNote}
      </p>
      {published && <CopyField label={t.link} text={sharedLink(host, `/s/${published.id}`)} />}
      {sending.errorAlert ?? removing.errorAlert}
      <div class="row even">
        <Button kind="primary" icon="share" disabled={busy || isCurrent} onClick={sending.onSubmit}>
          {published ? t.update : t.publish}
        </Button>
        {published && (
          <Button disabled={busy} onClick={() => setAsking(true)}>
            {t.unpublish}
          </Button>
        )}
      </div>
      {asking && (
        <Confirm
          title={t.unpublish}
          action={t.unpublish}
          onConfirm={removing.onSubmit}
          onClose={() => setAsking(false)}
        >
          {t.unpublishWarning}
        </Confirm>
      )}
    </section>
  );
}
