// The pupils' sign-in cards, ten to a page.
import type { JSX } from "preact";
import messages from "#locales/teach";
import { ReachNotice } from "../../../features/rooms/host";
import { type KnownHost, publicUrl, sharedLink, useHost } from "../../../platform/network/host";
import { QrCode } from "../../../ui/controls/qr";
import { getParameter } from "../navigation";
import { type TeachingProps, useClassResource } from "./context";
import { Pending, Subview } from "./controls";

export interface PupilCardData {
  pupil: string;
  name: string;
  code: string;
}

interface PupilCardProps extends TeachingProps {
  card: PupilCardData;
  host: KnownHost;
}

export function PupilCard({ teaching: { classroom }, card, host }: PupilCardProps): JSX.Element {
  const t = messages().cards;
  // The code is in the fragment, which reaches no server's log.
  const url = sharedLink(host, `/c/${classroom.id}#code=${card.code}`);
  return (
    <div class="pupil-card" data-url={url}>
      <QrCode text={url} label={t.qr({ name: card.name })} />
      <div>
        <b>
          <bdi>{card.name}</bdi>
        </b>
        <p class="muted">
          <bdi>{classroom.title}</bdi>
        </p>
        <p class="room-code">{card.code}</p>
      </div>
      <p class="muted">
        {t.how} <b>{publicUrl(host, "/c").replace(/^https:\/\//, "")}</b>
      </p>
    </div>
  );
}

export function Cards({ teaching }: TeachingProps): JSX.Element {
  const t = messages().cards;
  const host = useHost();
  const only = getParameter("id");
  const { value, error } = useClassResource<{ cards: PupilCardData[] }>(teaching, "/cards");
  return (
    <Subview teaching={teaching} tab="pupils" title={t.heading} isPrintable>
      <div class="stack not-printed">
        <p>{t.note}</p>
        <ReachNotice host={host} />
      </div>
      {!value && <Pending error={error} />}
      <div class="pupil-cards">
        {value?.cards
          .filter(({ pupil }) => pupil === (only ?? pupil))
          .map((card) => (
            <PupilCard key={card.pupil} {...{ teaching, card, host }} />
          ))}
      </div>
    </Subview>
  );
}
