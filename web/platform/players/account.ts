// Signing in and out. Each player has a profile of their own, so two players' data never merges.
import { entries, keys, setMany } from "idb-keyval";
import { pageLink } from "../links";
import { asApiError, requestWithRetry } from "../network/http";
import { eraseProfile } from "../storage/erase";
import { largeStore } from "../storage/large";
import { mergeText } from "../storage/merge";
import {
  closePageProfile,
  getProfile,
  listProfiles,
  pageProfile,
  saveProfile,
  switchProfile,
} from "../storage/profiles";
import { openRecords, type RecordStore, records } from "../storage/records";
import { hasProgress, openRecord, randomId, serialize } from "../storage/section";
import { settings } from "../storage/settings.section";
import { signalProgress } from "../storage/signal";
import { type ImportError, importProgress, readProgressFile } from "../storage/transfer";
import { getDeviceName } from "./me";
import { savedPlayer } from "./player.section";
import { isPortable, listPendingKeys, syncRecords } from "./sync-records";
import type { Card, Device } from "./types";

export interface SignInOptions {
  /** The page to open afterwards. */
  url?: string;
  /** Leaves the present player signed in on this device, as on a class's shared computer. */
  keepCurrent?: boolean;
  /** The name to list the profile under, in place of the nickname. */
  label?: string;
}

function readToken(store: RecordStore): string | null {
  const opened = openRecord(store, savedPlayer.format.name, savedPlayer.format);
  return opened && "value" in opened ? opened.value.token : null;
}

async function revokeToken(token: string): Promise<void> {
  const { devices } = await requestWithRetry<{ devices: Device[] }>("/me/devices", { token });
  const id = devices.find(({ current }) => current)?.id;
  await requestWithRetry(`/me/devices/${id}`, { token, method: "DELETE" });
}

/** The records of that player's profile on this device, which may be new. */
function openPlayerRecords({ id }: Card): Promise<RecordStore> {
  return openRecords(listProfiles().find(({ card }) => card?.id === id)?.id ?? randomId());
}

/** Makes `store` the active profile, signed in with `token`. */
async function activatePlayer(
  store: RecordStore,
  { token, card }: { token: string; card: Card },
  { url = pageLink("/me"), keepCurrent, label }: SignInOptions = {},
): Promise<never> {
  store.write(savedPlayer.format.name, serialize(savedPlayer.format, { token, card }));
  const { language } = settings();
  if (language !== "auto") {
    mergeText(store, "settings", JSON.stringify({ version: 1, data: { language } }));
  }
  await store.flush();
  const isPlayer = savedPlayer.get().card !== null;
  const offeredGuest = !isPlayer && hasProgress() ? pageProfile : undefined;
  if (isPlayer && !keepCurrent) saveProfile({ id: pageProfile, closed: "pending" });
  saveProfile({
    id: store.profile,
    card,
    closed: undefined,
    offeredGuest,
    ...(label && { label }),
  });
  return switchProfile(store.profile, url);
}

const tokensByCode = new Map<string, string>();

/** With a link's code, a recovery code or a pupil's code. It ends by reloading the page. */
export async function signIn(code: string, options: SignInOptions = {}): Promise<never> {
  // A link works once, so a retry after a lost reply must bring the same token.
  let token = tokensByCode.get(code) ?? randomId(24);
  tokensByCode.set(code, token);
  const body = { code, token, device: getDeviceName() };
  const { id, names, picture, bot } = await requestWithRetry<Card>("/sign-in", { body });
  const card = { id, names, picture, bot };
  const store = await openPlayerRecords(card);
  // A browser counts as one device, however often the same player signs in on it.
  const existing = readToken(store);
  if (existing && (await requestWithRetry("/me", { token: existing }).catch(() => false))) {
    await revokeToken(token).catch(() => undefined);
    token = existing;
  }
  return activatePlayer(store, { token, card }, options);
}

/** A file that holds a player's token opens that player's profile, as signing in does. */
export async function importProgressFile(text: string): Promise<ImportError | undefined> {
  const file = readProgressFile(text);
  if (typeof file === "string") return file;
  const credentials = savedPlayer.get().card ? undefined : file.credentials;
  const store = credentials ? await openPlayerRecords(credentials.card) : records;
  await importProgress(file, store);
  return credentials && activatePlayer(store, credentials);
}

/** Closes the profile at once. `finishSignOuts` completes it on the page that opens. */
export function signOut(url = pageLink("/me")): Promise<never> {
  return closePageProfile(url);
}

/** Uploads everything, revokes the token, and erases the profile if the server has all of it. */
async function finishSignOut(id: string, player: string): Promise<void> {
  const store = await openRecords(id);
  const token = readToken(store);
  const ignoreUnlessTransient = (error: unknown) => {
    if (asApiError(error).passing) throw error;
  };
  if (token) await syncRecords({ store, token, player, scope: "all" }).catch(ignoreUnlessTransient);
  // The player may have signed in again meanwhile.
  if (getProfile(id)?.closed !== "pending") return;
  if (token) await revokeToken(token).catch(ignoreUnlessTransient);
  const hasLocalData =
    listPendingKeys({ store, scope: "all" }).length > 0 || (await keys(largeStore(id))).length > 0;
  if (getProfile(id)?.closed !== "pending") return;
  if (hasLocalData) saveProfile({ id, closed: "revoked" });
  else await eraseProfile(id);
}

/** A profile whose upload fails stays pending, for the next call. */
export async function finishSignOuts(): Promise<void> {
  for (const { id, card, closed } of listProfiles()) {
    if (closed === "pending" && card) await finishSignOut(id, card.id).catch(() => undefined);
  }
}

/** Moves a guest's data into the page's profile. It does nothing to a player's profile. */
export async function adoptGuest(id: string): Promise<void> {
  if (id === pageProfile || getProfile(id)?.card) return;
  const guest = await openRecords(id);
  const isCommitted = await records.transact(() => {
    for (const key of guest.listKeys().filter(isPortable)) {
      const text = guest.read(key);
      if (text) mergeText(records, key, text);
    }
  });
  signalProgress();
  if (!isCommitted) return;
  // Two libraries have no merge, so the guest keeps its own if the player has one.
  if ((await keys(largeStore())).length) return guest.erase();
  await setMany(await entries(largeStore(id)), largeStore());
  await eraseProfile(id);
}
