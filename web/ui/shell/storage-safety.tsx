import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/settings";
import { isStorageSafe } from "../../platform/storage/safety";
import { hasProgress } from "../../platform/storage/section";

/** Warns while there is progress that the browser has not promised to keep. */
export function StorageSafety(): JSX.Element | null {
  const [safe, setSafe] = useState(true);
  const atStake = hasProgress();
  useEffect(() => {
    isStorageSafe().then(setSafe);
  }, [atStake]);
  return atStake && !safe ? <p class="notice muted">{messages().notSafe}</p> : null;
}
