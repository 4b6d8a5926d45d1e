// Who this browser plays as, and what it is waiting for. Every page loads this much.
import * as v from "valibot";
import { language } from "../i18n/language";
import type { ApiError } from "../network/http";
import { defineSection, INTEGER, readWith } from "../storage/section";
import { TabValue } from "../storage/tab";
import type { Card, Me } from "./types";

interface Saved {
  /** Saved before it is sent, so that a lost reply or a second tab makes no second player. */
  token: string | null;
  /** Null until the server has confirmed the token. */
  card: Card | null;
}

const CARD = v.object({ id: v.string(), names: v.object({ en: v.string() }), picture: INTEGER });

export const NOBODY: Saved = { token: null, card: null };

export const savedPlayer = defineSection<Saved>({
  name: "player",
  version: 1,
  initial: NOBODY,
  read: readWith<Saved>(
    v.object({
      token: v.nullable(v.string()),
      card: v.nullable(v.custom<Card>((card) => v.is(CARD, card))),
    }),
  ),
  redact: () => undefined,
  merge: (mine, theirs) => (mine.card || !theirs.card ? mine : theirs),
});

/** What this page has learned of a token from the server. */
export interface Session {
  token: string | null;
  me?: Me | undefined;
  /** When that came, by performance.now(). */
  heardAt?: number;
  /** Signed out from another device, or the server is on another database. The token is kept. */
  isRejected?: boolean;
  streamError?: ApiError | undefined;
  /** Whether the server had all of the progress when it was last asked. */
  synced?: boolean;
  syncError?: ApiError | undefined;
}

let current: Session = { token: null };

export function session(): Session {
  const { token } = savedPlayer.get();
  if (current.token !== token) current = { token };
  return current;
}

/** Undefined while there is no player, or none that the server knows. */
export function ownCard(): Card | undefined {
  return session().isRejected ? undefined : (savedPlayer.get().card ?? undefined);
}

export function nameOf({ names }: Card): string {
  return names[language()] ?? names.en ?? "";
}

export function playerToken(): string | undefined {
  return (ownCard() && session().token) ?? undefined;
}

export interface AwaitedRoom {
  id: string;
  game: number;
  token: string;
}

/** A room whose next game may begin while this tab is on another page. */
export const awaitedRoom = new TabValue<AwaitedRoom>("awaited");
