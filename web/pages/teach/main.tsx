// The teacher's page: their classes, and every other tool for teaching.
import "../../ui/styles/forms.css";
import "./room-sets.css";
import "./set-maker.css";
import type { JSX } from "preact";
import roomSetMessages from "#locales/room-sets";
import messages from "#locales/teach";
import terms from "#locales/terms";
import { describeClassError } from "../../features/classes/errors";
import { getClassEntryLink, readLinkedProblem } from "../../features/classes/linked-problem";
import type { ClassSummary } from "../../features/classes/types";
import { NoRooms } from "../../features/rooms/host";
import { isAt, pageLink } from "../../platform/links";
import { hasNoServer, useHost } from "../../platform/network/host";
import { useFetched } from "../../platform/network/use-fetched";
import { playerToken } from "../../platform/players/player.section";
import { settings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";
import { Way } from "../../ui/controls/way";
import { mountPage } from "../../ui/shell/mount";
import { NewClass } from "./new-class";
import { NewRoomSet, RoomSetList } from "./new-room-set";
import { RoomSetSheet } from "./room-set-sheet";
import { listRoomSets } from "./room-sets.section";
import { SetMaker } from "./set-maker";

/** With a composed problem in the URL, a class opens on a new assignment that holds it. */
function Classes(): JSX.Element {
  const t = messages();
  const problem = readLinkedProblem();
  const token = playerToken();
  const { value, error } = useFetched<{ classes: ClassSummary[] }>(token && "/me/classes", {
    token,
  });
  const taught = value?.classes.filter(({ role }) => role === "teacher") ?? [];
  const listed = taught.filter(({ rules }) => rules === (problem?.rules ?? rules));
  if (token && !value && error?.status !== 401) {
    return (
      <p class={error && "notice bad"} role="status">
        {error ? describeClassError(error) : "…"}
      </p>
    );
  }
  if (listed.length === 0) return <NewClass />;
  return (
    <>
      {problem && <p class="notice">{t.chooseClass}</p>}
      <ul class="card link-list" aria-label={t.yourClasses}>
        {listed.map(({ id, title, rules, pupilCount }) => (
          <Way
            key={id}
            icon="learn"
            title={title}
            text={`${t.pupilCount({ count: pupilCount })} · ${terms().rulesShort[rules]}`}
            href={getClassEntryLink(id)}
          />
        ))}
      </ul>
      <Button icon="plus" href={pageLink("/teach", { view: "new" })}>
        {t.create.heading}
      </Button>
    </>
  );
}

function Tools({ hasServer }: { hasServer: boolean }): JSX.Element {
  const t = messages().tools;
  return (
    <>
      <h2>{t.heading}</h2>
      <ul class="card link-list">
        <Way icon="list" href={pageLink("/worksheet")} {...t.worksheet} />
        {hasServer && <Way icon="trophy" href={pageLink("/tournament")} {...t.tournament} />}
        <Way icon="share" href={pageLink("/teach", { view: "link" })} {...t.link} />
        {hasServer && (
          <Way icon="friend" href={pageLink("/teach", { view: "rooms" })} {...t.rooms} />
        )}
        {hasServer && <Way icon="lock" href={pageLink("/me")} {...t.otherDevice} />}
      </ul>
    </>
  );
}

function TeachPage(): JSX.Element {
  const host = useHost();
  const hasServer = !hasNoServer(host);
  const query = new URLSearchParams(location.search);
  const requestedSet = query.get("set");
  // The position editor returns to /class with the position for a set of rooms.
  const view = isAt("/class") && query.has("fen") ? "rooms" : query.get("view");
  const roomSet = listRoomSets().find(({ time }) => String(time) === requestedSet);
  const { rules } = settings();
  if (roomSet) return <RoomSetSheet roomSet={roomSet} host={host} />;
  if (view === "link") return <SetMaker key={rules} rules={rules} host={host} />;
  const t = view === "rooms" ? roomSetMessages() : messages();
  return (
    <div class="column stack">
      <div>
        <h1>{t.heading}</h1>
        <p>{t.description}</p>
      </div>
      {requestedSet && <p class="notice">{roomSetMessages().notHere}</p>}
      {!hasServer ? (
        <NoRooms />
      ) : view === "rooms" ? (
        <NewRoomSet />
      ) : view === "new" ? (
        <NewClass />
      ) : (
        <Classes />
      )}
      {view !== "new" && <RoomSetList />}
      {!view && <Tools hasServer={hasServer} />}
    </div>
  );
}

mountPage(TeachPage, () => messages().title);
