// This browser's player on the server: making one, acting as it, and hearing of its games.
import { useEffect } from "preact/hooks";
import { pageLink } from "../links";
import { asApiError, type Call, request, requestWithRetry } from "../network/http";
import { follow } from "../network/stream";
import { closePageProfile, getProfile, pageProfile, saveProfile } from "../storage/profiles";
import { randomId } from "../storage/section";
import { signalChange } from "../storage/signal";
import { TabValue } from "../storage/tab";
import { type Session, savedPlayer, session } from "./player.section";
import type { Card, Challenge, Me } from "./types";

// News of a seek or challenge may be this far behind the request that made it.
const SETTLING_MS = 15_000;

/** While this tab waits for a game: the rooms that the player was in already. */
const knownRooms = new TabValue<string[]>("seeking");
let askedAt = -SETTLING_MS;
let streamed = 0;

/** The room of a game that this tab was waiting for, until the tab gets there. */
export const foundRoom = new TabValue<string>("found");

function saveCard(token: string, { id, names, picture: image, bot }: Card): void {
  const next = { token, card: { id, names, picture: image, bot } };
  savedPlayer.update((saved) => (JSON.stringify(saved) === JSON.stringify(next) ? saved : next));
  if (JSON.stringify(getProfile(pageProfile)?.card) !== JSON.stringify(next.card)) {
    saveProfile({ id: pageProfile, card: next.card });
  }
}

export function ownChallenges(me: Me): Challenge[] {
  return me.challenges.filter(({ from }) => from?.id === me.id);
}

/** Whether a game that cannot wait may begin at any moment. */
export function isWaiting(me: Me | undefined): boolean {
  const pressing = ({ status, clock }: Challenge) => status === "waiting" && !clock.days;
  return me !== undefined && (me.seek !== null || ownChallenges(me).some(pressing));
}

/** Call it just before asking for a game, which may begin before any news of the asking. */
export function expectGame(): void {
  askedAt = performance.now();
  knownRooms.set(session().me?.playing.map(({ room }) => room) ?? []);
}

function noteMe(asked: Session, me: Me): void {
  if (asked !== session() || !asked.token) return;
  const known = knownRooms.get();
  const justAsked = performance.now() - askedAt < SETTLING_MS;
  const wantsSlow = justAsked || asked.me?.seek?.clock.days;
  const fresh = me.playing.find(
    ({ room, clock }) => known && !known.includes(room) && (!clock.days || wantsSlow),
  );
  Object.assign(asked, { me, heardAt: performance.now(), isRejected: false });
  const awaited = me.playing.find(({ room }) => room === foundRoom.get());
  foundRoom.set((fresh ?? awaited)?.room);
  if (isWaiting(me) && !fresh) knownRooms.set(me.playing.map(({ room }) => room));
  else if (fresh || !justAsked) knownRooms.set(undefined);
  saveCard(asked.token, me);
  signalChange();
}

/**
 * A rejected token of a player who still exists was signed out from another device. If the player
 * is gone, or the server is on another database, the profile stays open.
 */
async function closeIfSignedOut(): Promise<void> {
  const id = savedPlayer.get().card?.id;
  if (id && (await request(`/players/${id}`).catch(() => false))) closePageProfile(pageLink("/me"));
}

export async function callAsMe<T>(path: string, call: Call = {}): Promise<T> {
  const asked = session();
  try {
    return await requestWithRetry<T>(path, { ...call, token: asked.token ?? undefined });
  } catch (error) {
    if (asApiError(error).status === 401) {
      if (!asked.isRejected) closeIfSignedOut();
      Object.assign(asked, { me: undefined, isRejected: true });
    }
    signalChange();
    throw error;
  }
}

/** For the routes that answer with the player. */
export async function askMe(path = "/me", call: Call = {}): Promise<Me> {
  const asked = session();
  const before = streamed;
  const me = await callAsMe<Me>(path, call);
  // What the stream has said meanwhile may be newer, and if it is not, it will say more.
  if (streamed === before) noteMe(asked, me);
  return me;
}

/** Tells a person's own devices apart, and goes no further. */
export function getDeviceName(): string {
  const named = (names: string[]) => names.find((name) => navigator.userAgent.includes(name));
  const system = named(["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"]);
  return [named(["Line", "Firefox", "Chrome", "Safari"]), system].filter(Boolean).join(", ");
}

/** Makes a player, the first time that one is needed. */
export async function ensurePlayer(): Promise<{ id: string; token: string }> {
  savedPlayer.update((saved) => (saved.token ? saved : { token: randomId(24), card: null }));
  const token = savedPlayer.get().token as string;
  let { me } = session();
  if (!me) {
    // With a token that the server knows, this gives the player that it has.
    await requestWithRetry("/players", { body: { token, device: getDeviceName() } });
    me = await askMe();
  }
  return { id: me.id, token };
}

let listeners = 0;
let stopListening: (() => void) | undefined;

function listen(): () => void {
  const asked = session();
  return follow({
    read: async () => void (await askMe()),
    stream: () => ({ path: "/me/events", token: asked.token ?? undefined }),
    onMessage(type, me) {
      if (type !== "me") return;
      streamed++;
      noteMe(asked, me as Me);
    },
    onError(streamError) {
      asked.streamError = streamError;
      signalChange();
    },
    // A seek lasts only while its stream is open.
    hiddenMs: () => (isWaiting(asked.me) ? 0 : undefined),
  }).stop;
}

/** The player as the server has it. While `live`, the tab keeps one stream, and counts as here. */
export function useMe(live: boolean): Me | undefined {
  const { token, me, isRejected: rejected } = session();
  const requested = live && savedPlayer.get().card !== null;
  useEffect(() => {
    if (!requested) return undefined;
    listeners++;
    stopListening?.();
    stopListening = listen();
    return () => {
      if (--listeners === 0) stopListening?.();
    };
  }, [requested, token, rejected === true]);
  return me;
}
