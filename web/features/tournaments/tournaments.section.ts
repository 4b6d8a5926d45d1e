// The secret links that this browser has opened or made.
import * as v from "valibot";
import { defineSection, mergeById, readWith } from "../../platform/storage/section";
import type { Role } from "./types";

export interface SavedEvent {
  id: string;
  title: string;
  time: number;
  token: string;
  role: Role;
  /** Of the entrant whom an organiser or helper also plays as. */
  playerToken?: string | undefined;
}

const ROLES_BY_PRIVILEGE: readonly Role[] = ["guest", "player", "helper", "organiser"];

const SAVED_EVENT = v.object({
  id: v.string(),
  title: v.string(),
  time: v.number(),
  token: v.string(),
  role: v.picklist(ROLES_BY_PRIVILEGE),
  playerToken: v.optional(v.string()),
});

/** Keeps the more privileged token, and a player's token beside it. On a tie `first` wins. */
function mergeEvents(first: SavedEvent, second: SavedEvent): SavedEvent {
  const getPrivilege = ({ role }: SavedEvent) => ROLES_BY_PRIVILEGE.indexOf(role);
  const getPlayerToken = (each: SavedEvent) =>
    each.role === "player" ? each.token : each.playerToken;
  const kept = getPrivilege(second) > getPrivilege(first) ? second : first;
  const playerToken = getPlayerToken(first) ?? getPlayerToken(second);
  return kept.role === "player" || !playerToken ? kept : { ...kept, playerToken };
}

const section = defineSection<SavedEvent[]>({
  name: "tournaments",
  version: 1,
  initial: [],
  read: readWith<SavedEvent[]>(v.array(SAVED_EVENT)),
  redact: () => undefined,
  shared: true,
  merge: (mine, theirs) => mergeById(mine, theirs, mergeEvents),
});

export function savedEvents(): readonly SavedEvent[] {
  return section.get();
}

export function findSavedEvent(id: string): SavedEvent | undefined {
  return section.get().find((saved) => saved.id === id);
}

export function setPlayerToken(id: string, playerToken: string | undefined): void {
  section.update((events) =>
    events.map((saved) => (saved.id === id ? { ...saved, playerToken } : saved)),
  );
}

export function saveEvent(saved: SavedEvent): void {
  const stored = findSavedEvent(saved.id);
  if (stored && JSON.stringify(mergeEvents(saved, stored)) === JSON.stringify(stored)) return;
  section.update((events) => mergeById([saved], events, mergeEvents));
}

export function forgetEvent(id: string): void {
  section.update((events) => events.filter((saved) => saved.id !== id));
}
