// Downloads what a pupil's unfinished homework needs, so that it can be done with no network.
import { useEffect } from "preact/hooks";
import { listHomework } from "../../../features/classes/homework";
import { getTask } from "../../../features/classes/items";
import type { PupilClass } from "../../../features/classes/types";
import { cacheForOffline } from "../../../platform/offline/cache-site";
import { cacheBankForOffline, openBank } from "../../../platform/puzzles/bank";

export function useOfflineCopy(enrollment: PupilClass): void {
  const { rules } = enrollment;
  const hasPuzzles = listHomework(enrollment).some(
    ({ items, band, isComplete }) =>
      !isComplete && items.some((item) => getTask(item, band)?.kind === "puzzle"),
  );
  // The class's rule set may differ from the one in the pupil's settings.
  useEffect(() => cacheForOffline(rules), [rules]);
  useEffect(() => {
    if (!hasPuzzles) return;
    openBank(rules).then(
      (bank) => cacheBankForOffline(bank, "all"),
      () => undefined,
    );
  }, [rules, hasPuzzles]);
}
