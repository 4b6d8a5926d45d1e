// An event's page. What it offers depends on whose link opened it.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import events from "#locales/events";
import network from "#locales/network";
import messages from "#locales/tournament";
import { showStart, titleOf } from "../../features/tournaments/event-list";
import { findSavedEvent, forgetEvent } from "../../features/tournaments/tournaments.section";
import { pageLink } from "../../platform/links";
import { useHost } from "../../platform/network/host";
import { playerToken } from "../../platform/players/player.section";
import { HistoryValue } from "../../platform/storage/history";
import { Button } from "../../ui/controls/button";
import { Choice } from "../../ui/controls/choice";
import { Manage } from "./manage";
import { OwnCard } from "./own-card";
import { Countdown, describeEvent } from "./parts";
import { JoinForm, Players } from "./players";
import { Projector } from "./projector";
import { NextRound, RoundView } from "./round";
import { listSheets, Sheets } from "./sheets";
import { Podium, Standings } from "./standings";
import { type Live, useEvent } from "./use-event";

type Tab = keyof ReturnType<typeof messages>["tabs"];

const selectedTab = new HistoryValue<Tab>("tab");

function Overview({ live }: { live: Live }): JSX.Element {
  const t = messages();
  const { event } = live;
  const { role, player } = event.you;
  const [picked, setPicked] = useState(selectedTab.get());
  const pick = (tab: Tab) => {
    selectedTab.set(tab);
    setPicked(tab);
  };
  const waiting = event.status === "waiting";
  const { round, standings, ...early } = t.tabs;
  const tabs = waiting ? early : t.tabs;
  // Fixed at mount, so that entering the last result does not switch tabs under the pointer.
  const [initialTab] = useState<Tab>(event.status === "finished" ? "standings" : "round");
  const tab = [picked, initialTab].find((each) => each && each in tabs) ?? "players";
  const sheet = (name: string) => pageLink(`/t/${event.id}`, { print: name });
  const next = waiting ? event.startsAt : event.nextRoundAt;
  return (
    <div class="column stack tournament">
      <header class="event-heading">
        <div>
          <h1>
            <bdi>{titleOf(event)}</bdi>
          </h1>
          <p class="muted">
            {describeEvent(event)}
            {event.startsAt && ` · ${events().rated} · ${showStart(event.startsAt)}`}
          </p>
        </div>
        {!player && role !== "guest" && (
          <Button icon="eye" href={pageLink(`/t/${event.id}`, { projector: 1 })}>
            {t.projector.open}
          </Button>
        )}
      </header>
      {live.token && live.token !== playerToken() && role === "visitor" && (
        <p class="notice bad">{t.errors["bad-token"]}</p>
      )}
      {next && next - event.now < 24 * 3600_000 && (
        <p class="next-round">
          {waiting ? t.startsIn : t.nextRoundIn} <Countdown live={live} until={next} />
        </p>
      )}
      {(event.startsAt ? !player && event.status !== "finished" : role === "guest") && (
        <JoinForm live={live} />
      )}
      {live.own && <OwnCard live={live} own={live.own} />}
      {waiting && role === "organiser" && event.venue === "online" && event.players.length > 0 && (
        <p class="notice">
          {t.cardsFirst} <a href={sheet("cards")}>{t.printCards}</a>
        </p>
      )}
      {waiting && role === "organiser" && <NextRound live={live} />}
      <Choice label={t.show} options={tabs as Record<Tab, string>} value={tab} onChange={pick} />
      {tab === "standings" && <Podium live={live} />}
      {event.status === "finished" &&
        role === "organiser" &&
        tab !== "more" &&
        tab !== "players" && (
          <div class="main-action">
            <Button kind="primary" icon="star" href={sheet("certificates")}>
              {t.printCertificates}
            </Button>
          </div>
        )}
      {tab === "round" && <RoundView live={live} />}
      {tab === "standings" && <Standings live={live} />}
      {tab === "players" && <Players live={live} />}
      {tab === "more" && <Manage live={live} />}
    </div>
  );
}

function Missing({ id }: { id: string }): JSX.Element {
  const t = messages();
  return (
    <div class="column stack">
      <h1>{t.missing}</h1>
      <p>{t.errors["no-tournament"]}</p>
      <div class="row">
        <Button href={pageLink("/tournament")}>{t.title}</Button>
        {findSavedEvent(id) && (
          <Button kind="quiet" onClick={() => forgetEvent(id)}>
            {t.forget}
          </Button>
        )}
      </div>
    </div>
  );
}

export function EventPage({ id }: { id: string }): JSX.Element {
  const host = useHost();
  const { live: known, error } = useEvent(id);
  const title = known ? titleOf(known.event) : messages().title;
  useEffect(() => {
    document.title = title;
  }, [title]);
  if (error?.status === 404) return <Missing id={id} />;
  const reconnecting = error && (
    <p class="notice reconnecting" role="status">
      {network().reconnecting}
    </p>
  );
  if (!known) {
    return (
      <div class="column">
        <h1>{title}</h1>
        {reconnecting}
      </div>
    );
  }
  const live = { ...known, host };
  const query = new URLSearchParams(location.search);
  const sheet = listSheets(live.event).find((each) => each === query.get("print"));
  return (
    <>
      {sheet ? (
        <Sheets live={live} sheet={sheet} />
      ) : query.has("projector") ? (
        <Projector live={live} />
      ) : (
        <Overview live={live} />
      )}
      {reconnecting}
    </>
  );
}
