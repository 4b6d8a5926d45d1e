// The ids of the badges whose announcement the player has dismissed.
import * as v from "valibot";
import { defineSection, readWith } from "../../platform/storage/section";

function merge(mine: string[], theirs: string[]): string[] {
  return [...new Set([...mine, ...theirs])].sort();
}

const section = defineSection<string[]>({
  name: "badges",
  version: 1,
  initial: [],
  read: readWith<string[]>(v.array(v.string())),
  merge,
  shared: true,
});

export function wasAnnounced(id: string): boolean {
  return section.get().includes(id);
}

export function markAnnounced(ids: string[]): void {
  section.update((announced) => merge(announced, ids));
}
