// A problem's picture and link, and for its author, what people tried.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Problem, ProblemResults } from "#api/types";
import messages from "#locales/problem";
import { ownProblems } from "../../features/problems/problems.section";
import { ShareLink } from "../../features/rooms/share-link";
import { displayMoves } from "../../platform/core/numbering";
import { pageLink } from "../../platform/links";
import { describeError } from "../../platform/network/errors";
import { publicUrl, sharedLink, useHost } from "../../platform/network/host";
import { requestWithRetry } from "../../platform/network/http";
import { useFetched } from "../../platform/network/use-fetched";
import { Button } from "../../ui/controls/button";
import { Confirm, Dialog } from "../../ui/controls/dialog";
import { notify } from "../../ui/shell/notices";
import { describeTask, drawCaptionedImage } from "./caption";

const RESULTS_POLL_MS = 15_000;

export function ShareDialog(props: { problem: Problem; onClose: () => void }): JSX.Element {
  const { problem, onClose } = props;
  const t = messages();
  const host = useHost();
  const path = `/problem/${problem.id}`;
  const [imageUrl, setImageUrl] = useState<string>();
  useEffect(() => {
    const drawn = drawCaptionedImage(problem, publicUrl(host, path)).then(URL.createObjectURL);
    drawn.then(setImageUrl, () => undefined);
    return () => void drawn.then(URL.revokeObjectURL, () => undefined);
  }, [host]);
  return (
    <Dialog title={t.share} onClose={onClose}>
      {imageUrl && (
        <>
          <img class="problem-image" src={imageUrl} alt={describeTask(problem.fen)} />
          <a class="button" href={imageUrl} download={`makhos-${problem.id}.png`}>
            {t.saveImage}
          </a>
        </>
      )}
      <ShareLink
        host={host}
        url={sharedLink(host, path)}
        label={t.link}
        message={describeTask(problem.fen)}
      />
    </Dialog>
  );
}

export function AuthorResults({
  problem,
  token,
}: {
  problem: Problem;
  token: string;
}): JSX.Element {
  const t = messages().results;
  const path = `/problems/${problem.id}`;
  const { value } = useFetched<ProblemResults>(`${path}/results`, {
    token,
    everyMs: RESULTS_POLL_MS,
  });
  const [isDeleting, setDeleting] = useState(false);
  const remove = async () => {
    await requestWithRetry(path, { token, method: "DELETE" });
    ownProblems.remove(problem.id);
    location.replace(pageLink("/problem"));
  };
  return (
    <section class="card stack" aria-label={t.title}>
      <h2>{t.title}</h2>
      {value && <p>{value.tried ? t.summary(value) : t.nobody}</p>}
      {value?.firstMoves.map((row) => (
        <div key={row.move} class="problem-try">
          <strong>{displayMoves(problem.rules, row.move)}</strong>
          <meter value={row.tried} max={value.tried} aria-label={t.summary(row)} />
          <span class="muted">{t.summary(row)}</span>
        </div>
      ))}
      <Button kind="quiet" icon="trash" onClick={() => setDeleting(true)}>
        {t.delete}
      </Button>
      {isDeleting && (
        <Confirm
          title={t.delete}
          action={t.delete}
          onConfirm={() => remove().catch((error) => notify(describeError(error)))}
          onClose={() => setDeleting(false)}
        >
          {t.deleteWarning}
        </Confirm>
      )}
    </section>
  );
}
