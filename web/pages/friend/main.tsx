import "../../ui/styles/forms.css";
import "./friend.css";
import type { JSX } from "preact";
import messages from "#locales/friend";
import { NoRooms } from "../../features/rooms/host";
import { MyRooms } from "../../features/rooms/my-rooms";
import { pageLink, playLink } from "../../platform/links";
import { hasNoServer, useHost } from "../../platform/network/host";
import { Way } from "../../ui/controls/way";
import { mountPage } from "../../ui/shell/mount";
import { CodeEntry } from "./code-entry";
import { CreateRoom } from "./create-room";
import { Heading } from "./heading";

function FriendPage(): JSX.Element {
  const t = messages();
  const host = useHost();
  const { rules, fen } = Object.fromEntries(new URLSearchParams(location.search));
  return (
    <div class="friend-page">
      <Heading />
      {hasNoServer(host) ? (
        <NoRooms />
      ) : (
        <>
          {host === "unreachable" && (
            <p class="notice" role="status">
              {t.offline}
            </p>
          )}
          <CreateRoom />
          <div class="stack">
            <MyRooms />
            <CodeEntry />
            <ul class="card link-list">
              <Way icon="friend" href={playLink({ side: "both" })} {...t.oneDevice} />
              <Way
                icon="learn"
                href={fen ? pageLink("/class", { rules, fen }) : pageLink("/teach")}
                {...t.teacher}
              />
            </ul>
          </div>
        </>
      )}
    </div>
  );
}

mountPage(FriendPage, () => messages().title);
