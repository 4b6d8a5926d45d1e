// The roster, and the class's settings and teachers.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CLASS_MAX_PUPILS } from "#api/limits";
import messages from "#locales/teach";
import { EMPTY_ROSTER, useRoster } from "../../../features/roster/use-roster";
import { formatDate } from "../../../platform/i18n/language";
import { pageLink } from "../../../platform/links";
import { sharedLink, useHost } from "../../../platform/network/host";
import { useFetched } from "../../../platform/network/use-fetched";
import { callAsMe } from "../../../platform/players/me";
import { nameOf, ownCard } from "../../../platform/players/player.section";
import type { Card } from "../../../platform/players/types";
import { Button } from "../../../ui/controls/button";
import { Toggle } from "../../../ui/controls/choice";
import { CopyField } from "../../../ui/controls/copy-field";
import { Dialog } from "../../../ui/controls/dialog";
import { QrCode } from "../../../ui/controls/qr";
import { Way } from "../../../ui/controls/way";
import { getViewLink } from "../navigation";
import { notifyOnError, type TeachingProps } from "./context";
import { ConfirmButton, Input, WorkButton } from "./controls";

function AddPupils({ teaching, onDone }: TeachingProps & { onDone: () => void }): JSX.Element {
  const t = messages();
  const known = teaching.classroom.pupils;
  const [input, setInput] = useState(EMPTY_ROSTER);
  const roster = useRoster(input, setInput, {
    label: t.create.names,
    meanings: ["name", "unused"],
    known,
  });
  const pupils = roster.people.map(({ name }) => ({ name }));
  const isTooMany = known.length + pupils.length > CLASS_MAX_PUPILS;
  return (
    <>
      {roster.field}
      {isTooMany && <p class="notice bad">{t.create.tooMany({ max: CLASS_MAX_PUPILS })}</p>}
      <WorkButton
        kind="primary"
        disabled={roster.isInvalid || isTooMany || pupils.length === 0}
        work={() => teaching.act({ type: "add-pupils", pupils }).then(onDone)}
      >
        {t.roster.add}
      </WorkButton>
    </>
  );
}

function TeacherRow({ teaching, id }: TeachingProps & { id: string }): JSX.Element {
  const t = messages().settings;
  const card = useFetched<Card>(`/players/${id}`).value;
  const isSelf = id === ownCard()?.id;
  return (
    <li class="row page-heading">
      {isSelf ? t.you : card ? nameOf(card) : "…"}
      {!isSelf && (
        <ConfirmButton
          label={t.removeTeacher}
          warning={t.removeTeacherWarning}
          icon="close"
          work={() => teaching.act({ type: "remove-teacher", teacher: id })}
        />
      )}
    </li>
  );
}

function Settings({ teaching }: TeachingProps): JSX.Element {
  const t = messages().settings;
  const { classroom, act } = teaching;
  const host = useHost();
  const [title, setTitle] = useState(classroom.title);
  const [invitation, setInvitation] = useState<string>();
  const invite = async () => {
    const { code } = await act({ type: "invite-teacher" });
    setInvitation(sharedLink(host, `/c/${classroom.id}#key=${code}`));
  };
  const deleteClass = async () => {
    await callAsMe(`/classes/${classroom.id}`, { method: "DELETE" });
    location.replace(pageLink("/teach"));
  };
  return (
    <>
      <section class="card stack">
        <h2>{t.heading}</h2>
        <div>
          <Toggle
            label={t.strangers}
            checked={classroom.strangers}
            onChange={(strangers) => notifyOnError(act({ type: "configure", strangers }))}
          />
          <p class="muted">{t.strangersNote}</p>
        </div>
        <div class="field-and-button">
          <Input label={messages().create.title} value={title} onChange={setTitle} />
          <WorkButton
            disabled={!title.trim() || title.trim() === classroom.title}
            work={() => act({ type: "configure", title })}
          >
            {messages().save}
          </WorkButton>
        </div>
      </section>
      <section class="card stack">
        <h2>{t.teachers}</h2>
        <ul class="plain-list">
          {classroom.teachers.map((id) => (
            <TeacherRow key={id} teaching={teaching} id={id} />
          ))}
        </ul>
        <div class="row button-row">
          <WorkButton icon="plus" work={invite}>
            {t.invite}
          </WorkButton>
          <Button href={pageLink("/me")}>{t.otherDevice}</Button>
        </div>
        <p class="muted">{t.otherDeviceNote}</p>
      </section>
      <p class="muted">
        {t.expiry({ date: formatDate(classroom.expiresAt, { dateStyle: "long" }) })}
      </p>
      <ConfirmButton label={t.delete} warning={t.deleteWarning} work={deleteClass} />
      {invitation && (
        <Dialog title={t.invite} onClose={() => setInvitation(undefined)}>
          <p>{t.inviteNote}</p>
          <div class="position-preview">
            <QrCode text={invitation} label={t.inviteLink} />
          </div>
          <CopyField label={t.inviteLink} text={invitation} />
        </Dialog>
      )}
    </>
  );
}

export function PupilsTab({ teaching }: TeachingProps): JSX.Element {
  const t = messages();
  const { id, pupils } = teaching.classroom;
  const [isAdding, setAdding] = useState(false);
  return (
    <>
      <div class="row button-row">
        <Button kind="primary" href={getViewLink(id, { view: "cards" })}>
          {t.cards.print}
        </Button>
        <Button icon="plus" onClick={() => setAdding(true)}>
          {t.roster.add}
        </Button>
      </div>
      {pupils.length > 0 && (
        <ul class="card link-list roster-list">
          {pupils.map((pupil) => (
            <Way
              key={pupil.id}
              icon={pupil.signedIn ? "check" : "clock"}
              title={pupil.name}
              text={pupil.signedIn ? t.roster.signedIn : t.roster.notSignedIn}
              href={getViewLink(id, { view: "pupil", id: pupil.id })}
            />
          ))}
        </ul>
      )}
      <Settings teaching={teaching} />
      {isAdding && (
        <Dialog title={t.roster.add} onClose={() => setAdding(false)}>
          <AddPupils teaching={teaching} onDone={() => setAdding(false)} />
        </Dialog>
      )}
    </>
  );
}
