// The profiles on this device. Every stored record belongs to one, and one is active in all tabs.
// A page is bound to the profile that was active when it loaded, so switching reloads every tab.
import type { Card } from "../players/types";
import { inBrowser, parseJson, withLocalStorage } from "./local";
import { signalChange } from "./signal";

export interface Profile {
  id: string;
  /** Absent for a guest. */
  card?: Card | undefined;
  /** Shown in place of the nickname, such as a pupil's name. */
  label?: string | undefined;
  /**
   * Set once signed out: "pending" until the upload is done, then "revoked" if the server still
   * lacks some of it. Only signing in as its player reopens it.
   */
  closed?: "pending" | "revoked" | undefined;
  /** The guest profile whose progress the player has yet to accept or decline. */
  offeredGuest?: string | undefined;
  /** Whether a new home-screen app has offered to sign in. */
  welcomed?: boolean;
}

interface Registry {
  active: string;
  /** Counts switches, so that other tabs also reload when the active profile is erased. */
  generation: number;
  profiles: Profile[];
}

const REGISTRY_KEY = "makhos-profiles";

/** Also owns whatever a release without profiles stored. */
export const FIRST_PROFILE = "first";

function readRegistry(): Registry {
  const stored = parseJson(withLocalStorage((storage) => storage.getItem(REGISTRY_KEY)));
  const { active, generation = 0, profiles } = (stored ?? {}) as Partial<Registry>;
  return typeof active === "string" && Array.isArray(profiles)
    ? { active, generation, profiles }
    : { active: FIRST_PROFILE, generation, profiles: [{ id: FIRST_PROFILE }] };
}

function updateRegistry(change: (registry: Registry) => Partial<Registry>): void {
  const registry = readRegistry();
  const text = JSON.stringify({ ...registry, ...change(registry) });
  withLocalStorage((storage) => storage.setItem(REGISTRY_KEY, text));
  signalChange();
}

const registryAtLoad = readRegistry();

/** The id of the profile that this page reads and writes. */
export const pageProfile = registryAtLoad.active;

/** Includes closed profiles. */
export function listProfiles(): Profile[] {
  return readRegistry().profiles;
}

export function getProfile(id: string): Profile | undefined {
  return listProfiles().find((profile) => profile.id === id);
}

/** Adds the profile, or changes the given fields of the one with that id. */
export function saveProfile(profile: Profile): void {
  updateRegistry(({ profiles }) => ({
    profiles: profiles.some(({ id }) => id === profile.id)
      ? profiles.map((each) => (each.id === profile.id ? { ...each, ...profile } : each))
      : [...profiles, profile],
  }));
}

export function unregisterProfile(id: string): void {
  updateRegistry(({ profiles }) => ({ profiles: profiles.filter((each) => each.id !== id) }));
}

function reloadAt(url: string): void {
  try {
    sessionStorage.clear();
  } catch {
    // Blocked storage holds nothing.
  }
  history.replaceState(null, "", url);
  location.reload();
}

/** Activates a profile in every tab, and loads `url` in this one. The promise never resolves. */
export function switchProfile(id: string, url = location.pathname): Promise<never> {
  updateRegistry(({ generation }) => ({ active: id, generation: generation + 1 }));
  reloadAt(url);
  return new Promise(() => undefined);
}

/** Closes the page's profile, and opens the guest's. */
export function closePageProfile(url: string): Promise<never> {
  saveProfile({ id: pageProfile, closed: "pending" });
  const id = listProfiles().find(({ card }) => !card)?.id ?? `guest-${Date.now()}`;
  saveProfile({ id });
  return switchProfile(id, url);
}

if (inBrowser) {
  const reloadIfSwitched = () => {
    if (readRegistry().generation !== registryAtLoad.generation) reloadAt(location.pathname);
  };
  addEventListener("storage", reloadIfSwitched);
  // A page restored from the back/forward cache received no storage events.
  addEventListener("pageshow", reloadIfSwitched);
}
