// /c/ID is a class as its teacher or a pupil sees it, and /c is where a pupil types a card's code.
import "../../ui/styles/forms.css";
import "../../features/classes/homework.css";
import "./class.css";
import type { JSX } from "preact";
import messages from "#locales/homework";
import { describeClassError } from "../../features/classes/errors";
import { useHomeworkSync } from "../../features/classes/homework";
import { enrollments } from "../../features/classes/homework.section";
import type { ClassSummary } from "../../features/classes/types";
import { NoRooms } from "../../features/rooms/host";
import { hasNoServer, useHost } from "../../platform/network/host";
import { useFetched } from "../../platform/network/use-fetched";
import { playerToken } from "../../platform/players/player.section";
import { mountPage } from "../../ui/shell/mount";
import { CardSignIn, TeacherInvitation } from "./join";
import { useNavigation } from "./navigation";
import { PupilView } from "./pupil/pupil-view";
import { TeacherView } from "./teacher/teacher-view";

const classId = /\/c\/(\w+)\/?$/.exec(location.pathname)?.[1]?.toUpperCase();

function Member({ id }: { id: string }): JSX.Element {
  const token = playerToken();
  const { value, error } = useFetched<{ classes: ClassSummary[] }>(token && "/me/classes", {
    token,
  });
  const role = value?.classes.find((each) => each.id === id)?.role;
  if (role === "teacher") return <TeacherView id={id} />;
  if (role === "pupil") return <Enrolling />;
  if (!token || value || error?.status === 401) return <CardSignIn isOutsider />;
  return <Waiting error={error} />;
}

function Waiting({ error }: { error: unknown }): JSX.Element {
  return (
    <div class="column stack">
      <h1>{messages().className}</h1>
      <p class={error ? "notice bad" : "muted"} role="status">
        {error ? describeClassError(error) : messages().loading}
      </p>
    </div>
  );
}

function Enrolling(): JSX.Element {
  return <Waiting error={useHomeworkSync().error} />;
}

function ClassPage(): JSX.Element {
  useNavigation();
  const host = useHost();
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [code, invitation] = [fragment.get("code"), fragment.get("key")];
  const enrollment = classId ? enrollments.find(classId) : undefined;
  if (hasNoServer(host)) {
    return (
      <div class="column stack">
        <h1>{messages().className}</h1>
        <NoRooms />
      </div>
    );
  }
  if (invitation) return <TeacherInvitation code={invitation} />;
  if (code || !classId) return <CardSignIn key={code} scannedCode={code ?? undefined} />;
  return enrollment ? <PupilView enrollment={enrollment} /> : <Member id={classId} />;
}

mountPage(ClassPage, () => messages().title);
