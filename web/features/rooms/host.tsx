// What the pages say of a host that has no rooms, or whose links reach nobody.
import type { JSX } from "preact";
import messages from "#locales/rooms";
import { playLink } from "../../platform/links";
import { type KnownHost, reachesOnlyHere, sharedLink } from "../../platform/network/host";
import { Button } from "../../ui/controls/button";

export function roomLink(host: KnownHost, id: string): string {
  return sharedLink(host, `/r/${id}`);
}

/** Says so when shared links reach no further than this machine. */
export function ReachNotice({ host }: { host: KnownHost }): JSX.Element | null {
  if (!reachesOnlyHere(host)) return null;
  const t = messages().onlyHere;
  return (
    <div class="notice reach-notice">
      <strong>{t.title}</strong>
      <p>{t.how}</p>
      <code>--host 0.0.0.0</code>
      <p>{t.after}</p>
    </div>
  );
}

/** What a static host shows in place of rooms. */
export function NoRooms(): JSX.Element {
  const t = messages().noRooms;
  return (
    <section class="card stack">
      <h2>{t.title}</h2>
      <p>{t.why}</p>
      <div class="row">
        <Button kind="primary" icon="friend" href={playLink({ side: "both" })}>
          {t.oneDevice}
        </Button>
      </div>
    </section>
  );
}
