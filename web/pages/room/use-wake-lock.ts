import { useEffect } from "preact/hooks";

/** Keeps the screen on while `enabled`, so that a phone does not lock while its owner thinks. */
export function useWakeLock(enabled: boolean): void {
  useEffect(() => {
    if (!enabled || !("wakeLock" in navigator)) return undefined;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser releases the lock whenever the tab is hidden, and may refuse it to save battery.
    const acquire = () => {
      if (!document.hidden) lock = navigator.wakeLock.request("screen").catch(() => undefined);
    };
    acquire();
    document.addEventListener("visibilitychange", acquire);
    return () => {
      document.removeEventListener("visibilitychange", acquire);
      lock?.then((held) => held?.release());
    };
  }, [enabled]);
}
