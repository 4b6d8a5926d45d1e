// The lessons that the player has finished.
import * as v from "valibot";
import type { Rules } from "../../platform/core/types";
import { defineSection, readWith } from "../../platform/storage/section";

type Finished = Partial<Record<string, string[]>>;

function merge(mine: Finished, theirs: Finished): Finished {
  const joined = (rules: string) =>
    [...new Set([...(mine[rules] ?? []), ...(theirs[rules] ?? [])])].sort();
  return Object.fromEntries(Object.keys({ ...mine, ...theirs }).map((key) => [key, joined(key)]));
}

/** Lesson ids by rule set. An id that this release does not know is kept. */
const section = defineSection<Finished>({
  name: "lessons",
  version: 1,
  initial: {},
  read: readWith<Finished>(v.record(v.string(), v.array(v.string()))),
  merge,
  shared: true,
});

export function isFinished(rules: Rules, id: string): boolean {
  return section.get()[rules]?.includes(id) ?? false;
}

export function finishLesson(rules: Rules, id: string): void {
  section.update((finished) => merge(finished, { [rules]: [id] }));
}
