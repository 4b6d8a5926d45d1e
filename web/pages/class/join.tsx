// Entering a class: a pupil with a card, or a teacher with an invitation.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/homework";
import { describeClassError } from "../../features/classes/errors";
import { useHomeworkSync } from "../../features/classes/homework";
import { enrollments } from "../../features/classes/homework.section";
import { pageLink } from "../../platform/links";
import { signIn } from "../../platform/players/account";
import { callAsMe, ensurePlayer } from "../../platform/players/me";
import { nameOf, ownCard } from "../../platform/players/player.section";
import { listProfiles, pageProfile, switchProfile } from "../../platform/storage/profiles";
import { Button } from "../../ui/controls/button";
import { Image } from "../../ui/controls/picture";
import { useSubmission } from "../../ui/controls/submission";
import { getParameter } from "./navigation";

async function joinClass(code: string): Promise<undefined> {
  const { id } = await callAsMe<{ id: string }>("/me/classes", { body: { code } });
  history.replaceState(null, "", pageLink(`/c/${id}`));
  location.reload();
  return new Promise(() => undefined);
}

/** The other pupils who use this device. One tap opens a pupil's own profile. */
export function ProfileButtons(): JSX.Element | null {
  const others = listProfiles().filter(
    ({ id, label, closed }) => id !== pageProfile && label && !closed,
  );
  if (others.length === 0) return null;
  const url = pageLink("/c", { open: 1 });
  return (
    <div class="profile-buttons">
      {others.map(({ id, card, label }) => (
        <Button key={id} onClick={() => void switchProfile(id, url)}>
          <Image card={card} />
          <bdi>{label}</bdi>
        </Button>
      ))}
    </div>
  );
}

interface CardFormProps {
  scannedCode?: string | undefined;
}

export function CardForm({ scannedCode }: CardFormProps): JSX.Element {
  const t = messages().join;
  const [code, setCode] = useState(scannedCode ?? "");
  const card = ownCard();
  const url = pageLink("/c", { open: 1 });
  const entering = useSubmission(
    () => signIn(code, { url, keepCurrent: true }),
    describeClassError,
  );
  const joining = useSubmission(() => joinClass(code), describeClassError);
  const isDisabled = entering.busy || joining.busy || code.trim() === "";
  // A guest has nothing to choose: the page that opens offers to bring their progress along.
  useEffect(() => {
    if (scannedCode && !card) entering.onSubmit();
  }, []);
  return (
    <form class="stack" aria-label={t.heading} onSubmit={entering.onSubmit}>
      <label class="labelled">
        <span class="muted">{t.code}</span>
        <input
          class="field room-code card-code-field"
          value={code}
          placeholder="ACDE-3479"
          autocapitalize="characters"
          autocomplete="off"
          spellcheck={false}
          maxLength={30}
          onInput={(event) => setCode(event.currentTarget.value)}
        />
      </label>
      {entering.errorAlert ?? joining.errorAlert}
      <div class="main-action">
        <Button kind="primary" type="submit" disabled={isDisabled}>
          {t.enter}
        </Button>
      </div>
      {card && (
        <Button kind="quiet" disabled={isDisabled} onClick={joining.onSubmit}>
          {t.keepProgress({ name: enrollments.get()[0]?.you.name ?? nameOf(card) })}
        </Button>
      )}
    </form>
  );
}

export function CardSignIn(props: CardFormProps & { isOutsider?: boolean }): JSX.Element {
  const t = messages().join;
  const { isFresh } = useHomeworkSync();
  const classes = enrollments.get();
  const [first] = classes;
  const isOpening = getParameter("open") !== undefined;
  useEffect(() => {
    if (isOpening && first && classes.length === 1) location.replace(pageLink(`/c/${first.id}`));
  }, [first?.id]);
  if (isOpening && ownCard() && (classes.length === 1 || (!first && !isFresh))) {
    return <h1 class="column">{messages().loading}</h1>;
  }
  return (
    <div class="column stack narrow">
      <div>
        <h1>{t.heading}</h1>
        <p>{props.isOutsider ? t.outsider : t.how}</p>
      </div>
      {classes.map(({ id, title, you }) => (
        <Button key={id} icon="learn" href={pageLink(`/c/${id}`)}>
          <bdi>{you.name}</bdi> · <bdi>{title}</bdi>
        </Button>
      ))}
      <ProfileButtons />
      <div class="card">
        <CardForm scannedCode={props.scannedCode} />
      </div>
      <a href={pageLink("/teach")}>{t.forTeachers}</a>
    </div>
  );
}

export function TeacherInvitation({ code }: { code: string }): JSX.Element {
  const t = messages().join;
  const { busy, errorAlert, onSubmit } = useSubmission(async () => {
    await ensurePlayer();
    return joinClass(code);
  }, describeClassError);
  const pupil = enrollments.get()[0]?.you.name;
  return (
    <div class="column stack narrow">
      <h1>{t.invitation}</h1>
      <p>{t.invitationHow}</p>
      {pupil && <p class="notice">{t.signedInAsPupil({ name: pupil })}</p>}
      {errorAlert}
      <div class="main-action">
        <Button kind="primary" disabled={busy} onClick={onSubmit}>
          {t.accept}
        </Button>
      </div>
    </div>
  );
}
