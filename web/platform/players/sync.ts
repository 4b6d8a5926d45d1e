// Schedules the sync of the page's profile while it has a player.
import { asApiError } from "../network/http";
import { records } from "../storage/records";
import { onChange, onProgress, signalChange } from "../storage/signal";
import { askMe } from "./me";
import { type Session, session } from "./player.section";
import { getSyncedVersion, isUpToDate, type SyncTarget, syncRecords } from "./sync-records";

const DEBOUNCE_MS = 1500;
const RETRY_MS = 60_000;

async function syncSession({ token }: Session, scope: SyncTarget["scope"]): Promise<void> {
  const { id, progress } = await askMe();
  const target = { store: records, token: token as string, player: id, scope };
  if (!isUpToDate(target, progress)) await syncRecords(target);
}

let queue = Promise.resolve();

/** Runs after any sync in progress, and records the outcome in the session. */
export function syncNow(scope: SyncTarget["scope"] = "shared"): Promise<void> {
  const current = session();
  queue = queue.then(async () => {
    if (current !== session() || current.isRejected) return;
    current.syncError = await syncSession(current, scope).then(() => undefined, asApiError);
    current.synced = !current.syncError;
    signalChange();
  });
  return queue;
}

/** Syncs now, after each change, and when the tab or the network is back. Returns how to stop. */
export function startSync(): () => void {
  const current = session();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const schedule = (delayMs: number) => {
    clearTimeout(timer);
    timer = setTimeout(run, delayMs);
  };
  const run = async () => {
    if (current === session()) await syncNow();
    if (current === session() && current.syncError?.passing) schedule(RETRY_MS);
  };
  const unsubscribe = onProgress(() => schedule(DEBOUNCE_MS));
  // A page that follows the player's stream hears of other devices' writes.
  let seenVersion: number | undefined;
  const unsubscribeFromStream = onChange(() => {
    const version = current.me?.progress;
    if (version === seenVersion) return;
    seenVersion = version;
    if (version !== getSyncedVersion(records)) schedule(DEBOUNCE_MS);
  });
  const eventNames = ["online", "visibilitychange"];
  for (const name of eventNames) addEventListener(name, run, true);
  run();
  return () => {
    clearTimeout(timer);
    unsubscribe();
    unsubscribeFromStream();
    for (const name of eventNames) removeEventListener(name, run, true);
  };
}
