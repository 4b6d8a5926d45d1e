// One event as this tab knows it: the latest state, who is viewing it, and how to act on it.
import { useEffect, useMemo, useState } from "preact/hooks";
import playerMessages from "#locales/players";
import messages from "#locales/tournament";
import { nickname, showRating } from "../../features/players/card";
import {
  findSavedEvent,
  forgetEvent,
  saveEvent,
  setPlayerToken,
} from "../../features/tournaments/tournaments.section";
import type { Entrant, Tournament } from "../../features/tournaments/types";
import { describeError } from "../../platform/network/errors";
import { type KnownHost, sharedLink } from "../../platform/network/host";
import { type ApiError, requestWithRetry } from "../../platform/network/http";
import { useFetched } from "../../platform/network/use-fetched";
import { ensurePlayer } from "../../platform/players/me";
import { playerToken } from "../../platform/players/player.section";
import type { Card } from "../../platform/players/types";
import { HistoryValue } from "../../platform/storage/history";
import { randomId } from "../../platform/storage/section";
import { notify } from "../../ui/shell/notices";
import { useEventState } from "./use-event-state";

export type Action = { type: string } & Record<string, unknown>;

export interface NamedEntrant extends Entrant {
  /** Such as "#7", if someone in the same team has the same name. Otherwise empty. */
  mark: string;
  /** The name, with as much of the team and the mark as tells them from a namesake. */
  label: string;
}

/** The entrant whom this device plays as. */
export interface OwnEntry {
  id: string;
  token: string | undefined;
}

export interface Live {
  event: Tournament;
  token: string | undefined;
  host: KnownHost;
  /** The server's time less this device's, in ms. */
  skew: number;
  own: OwnEntry | undefined;
  /** Lets an organiser or helper play as the entrant who has `token`, or as nobody. */
  setOwnToken: (token: string | undefined) => void;
  player: (id: string) => NamedEntrant;
  /** Rejects with an ApiError. `seq` is the state that the user saw; by default, this one. */
  act: (action: Action, seq?: number) => Promise<Tournament>;
}

export function canEnterResults({ event }: Live): boolean {
  return event.you.role === "organiser" || event.you.role === "helper";
}

export function describeRejection(error: unknown): string {
  return describeError(error, messages().errors);
}

/** For a control that has nowhere of its own to show a rejection. */
export function notifyOnError(action: Promise<unknown>): Promise<unknown> {
  return action.catch((error) => notify(describeRejection(error)));
}

/** A link for another device. The token is in the fragment, which reaches no log. */
export function buildEventLink({ host, event }: Live, token?: string): string {
  return sharedLink(host, `/t/${event.id}${token ? `#key=${token}` : ""}`);
}

const tabToken = new HistoryValue<string>("token");

/** Returns the URL's token, which it removes from the URL, or else this tab's or this profile's. */
function takeToken(id: string): string | undefined {
  const saved = findSavedEvent(id);
  const linked = new URLSearchParams(location.hash.slice(1)).get("key");
  // Scanning the invitation again must not enter a player twice.
  const entered = linked?.startsWith("join.")
    ? (saved?.playerToken ?? (saved?.role === "player" ? saved.token : undefined))
    : undefined;
  const token = entered ?? linked ?? tabToken.get() ?? saved?.token;
  tabToken.set(token, location.pathname + location.search);
  return token;
}

function labelPlayers(players: Entrant[]): Map<string, NamedEntrant> {
  const counts = new Map<string, number>();
  const getKeys = ({ name, team }: Entrant) =>
    [name, `${name}\n${team}`].map((key) => key.toLowerCase());
  for (const key of players.flatMap(getKeys)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return new Map(
    players.map((entrant) => {
      const [sharesName, sharesTeam] = getKeys(entrant).map((key) => (counts.get(key) ?? 0) > 1);
      const mark = sharesTeam ? `#${entrant.id.slice(1)}` : "";
      const label = [entrant.name, sharesName && entrant.team, mark].filter(Boolean).join(" ");
      return [entrant.id, { ...entrant, mark, label }];
    }),
  );
}

function findOwnEntry(event: Tournament, token: string | undefined): OwnEntry | undefined {
  const { role, player, tokens } = event.you;
  if (player) return { id: player, token };
  const saved = findSavedEvent(event.id)?.playerToken;
  const id = saved?.split(".")[0] ?? "";
  const isValid = tokens ? tokens[id] === saved : role === "helper";
  return isValid && event.players.some((each) => each.id === id) ? { id, token: saved } : undefined;
}

/** Gives the players of one of the host's events their nicknames, and their ratings for a team. */
function useNicknames(event: Tournament | undefined): Tournament | undefined {
  const version = `${event?.players.length} ${event?.rounds.length} ${event?.status}`;
  const path = event?.startsAt ? `/tournaments/${event.id}/players` : undefined;
  const cards = useFetched<{ players: Card[] }>(path, { version }).value?.players;
  return useMemo(() => {
    if (!event?.startsAt) return event;
    const byId = new Map(cards?.map((card) => [card.id, card]));
    const players = event.players.map((entrant) => {
      const card = byId.get(entrant.account ?? "");
      const team = card
        ? [card.bot && playerMessages().bot, showRating(card)].filter(Boolean).join(" ")
        : "";
      return { ...entrant, name: card ? nickname(card) : "…", team };
    });
    return { ...event, players };
  }, [event, cards]);
}

export function useEvent(id: string): {
  live: Omit<Live, "host"> | undefined;
  error: ApiError | undefined;
} {
  const [eventToken, setEventToken] = useState(() => takeToken(id));
  // The host's events have no tokens of their own, and take those of the site's players.
  const token = eventToken ?? playerToken() ?? undefined;
  const state = useEventState(id, token);
  const event = useNicknames(state.event);
  const players = useMemo(() => labelPlayers(event?.players ?? []), [event?.players]);

  const switchToken = (next: string) => {
    tabToken.set(next);
    setEventToken(next);
  };

  useEffect(() => {
    const onLink = () => setEventToken(takeToken(id));
    addEventListener("hashchange", onLink);
    return () => removeEventListener("hashchange", onLink);
  }, []);
  // `you` is a new object whenever the server has checked a token.
  useEffect(() => {
    if (!event || !eventToken) return;
    const { title, you } = event;
    const saved = findSavedEvent(id);
    if (you.role === "visitor") {
      // A replaced or removed token must not shadow the player's token, or a new invitation.
      if (saved?.token !== eventToken || saved.role === "organiser") return;
      forgetEvent(id);
      if (saved.playerToken) switchToken(saved.playerToken);
      return;
    }
    saveEvent({
      id,
      title,
      token: eventToken,
      role: you.role,
      time: saved?.time ?? Date.now(),
    });
  }, [event?.title, event?.you]);

  if (!event) return { live: undefined, error: state.error };
  const act = async (action: Action, seq = event.seq) => {
    const sender = event.startsAt ? (await ensurePlayer()).token : token;
    const call = { token: sender, body: { ...action, seq }, key: randomId() };
    const next = await requestWithRetry<Tournament & { token?: string }>(
      `/tournaments/${id}/actions`,
      call,
    );
    // Joining, or replacing the organiser's link, changes this tab's token.
    const nextToken = next.token ?? (action.token as string | undefined);
    if (nextToken) switchToken(nextToken);
    state.accept(next);
    return next;
  };
  const live = {
    event,
    skew: state.skew,
    token,
    act,
    own: findOwnEntry(event, token),
    setOwnToken: (own: string | undefined) => setPlayerToken(id, own),
    player: (requested: string) => players.get(requested) as NamedEntrant,
  };
  return { live, error: state.error };
}
