// Studies and their chapters. A chapter is a copy: editing it changes no game and no analysis.
import * as v from "valibot";
import type { Side } from "../../platform/core/types";
import { defineCollection } from "../../platform/storage/collection";
import { isRecord, minBy, randomId, readWith, TIME } from "../../platform/storage/section";
import { readLegacyChapters } from "./legacy";
import type { GameRecord } from "./record";
import {
  advanceRevision,
  getNextTime,
  mergeRevisions,
  REVISION_FIELDS,
  type Revision,
} from "./revision";

export const MAX_CHAPTERS = 256;
export const MAX_NAME_LENGTH = 80;

export interface Study {
  id: string;
  name: string;
  /** Of the last change to its name or chapters, in milliseconds since 1970. */
  time: number;
  /** Proves ownership of the published copy. Created before the first request, for its retries. */
  token?: string | undefined;
  /** The copy on the server, and the `time` at which it was current. */
  published?: { id: string; time: number } | undefined;
  /** The side for which it is a repertoire, or null once unmarked. */
  repertoire?: Side | null | undefined;
  /** When `published` or `repertoire` last changed. */
  settingsTime?: number | undefined;
}

export interface Chapter extends Revision {
  study: string;
  /** Its sort key within the study. */
  order: number;
}

const readStudies = readWith<Study[]>(
  v.array(
    v.object({
      id: v.string(),
      name: v.string(),
      time: TIME,
      token: v.optional(v.string()),
      published: v.optional(v.object({ id: v.string(), time: TIME })),
      repertoire: v.nullish(v.picklist(["black", "red"])),
      settingsTime: v.optional(TIME),
    }),
  ),
);

function mergeStudies(mine: Study, theirs: Study): Study {
  const { name, time } = minBy<Study>((study) => [-study.time])(mine, theirs);
  const settings = minBy<Study>((study) => [-(study.settingsTime ?? 0), study.published ? 0 : 1])(
    mine,
    theirs,
  );
  // An exported copy has no token, and must not remove this device's.
  const withToken = [settings, mine, theirs].find(({ token }) => token) ?? settings;
  return { ...settings, name, time, token: withToken.token, published: withToken.published };
}

const studies = defineCollection<Study>({
  name: "studies",
  version: 2,
  read: (data, version) => readStudies(version === 1 && isRecord(data) ? data.studies : data),
  merge: mergeStudies,
  compare: (one, other) => other.time - one.time,
  redact: (all) => all.map(({ token: _token, published: _published, ...study }) => study),
  shared: true,
});

const chapters = defineCollection<Chapter>({
  name: "chapters",
  version: 1,
  read: readWith<Chapter[]>(
    v.array(v.object({ ...REVISION_FIELDS, study: v.string(), order: v.number() })),
  ),
  formerly: {
    name: "studies",
    read: (data, version) =>
      readLegacyChapters(data, version).flatMap(({ id, study, game, time, edits }, order) =>
        study === null ? [] : [{ id, study, order, game, time, edits }],
      ),
  },
  merge: mergeRevisions,
  compare: (one, other) => one.order - other.order,
  shared: true,
});

/** Last changed first. */
export function listStudies(): readonly Study[] {
  return studies.get();
}

export function findStudy(id: string): Study | undefined {
  return studies.find(id);
}

/** In the study's order. */
export function listChapters(studyId: string): Chapter[] {
  return chapters.get().filter(({ study }) => study === studyId);
}

export function findChapter(id: string): Chapter | undefined {
  return chapters.find(id);
}

function touchStudy(id: string): void {
  const study = studies.find(id);
  if (study) studies.put({ ...study, time: getNextTime(study.time) });
}

/** Appends copies of the games, without checking MAX_CHAPTERS. */
export function addChapters(study: string, games: readonly GameRecord[]): Chapter[] {
  const first = Math.max(-1, ...listChapters(study).map(({ order }) => order)) + 1;
  const time = getNextTime();
  const added = games.map(({ rules, start, tags, result, items }, index) => {
    const game = { rules, start, tags, result, items };
    return { id: randomId(), study, order: first + index, game, time, edits: {} };
  });
  for (const chapter of added) chapters.put(chapter);
  touchStudy(study);
  return added;
}

export function addChapter(study: string, game: GameRecord): Chapter {
  return addChapters(study, [game])[0] as Chapter;
}

export function updateChapter(chapter: Chapter, game: GameRecord): Chapter {
  const updated = { ...chapter, game, ...advanceRevision(chapter) };
  chapters.put(updated);
  touchStudy(chapter.study);
  return updated;
}

export function deleteChapter({ id, study }: Chapter): void {
  chapters.remove(id);
  touchStudy(study);
}

/** Exchanges a chapter with the one before it. A new order is not an edit, so it never conflicts. */
export function moveChapterUp({ id, study }: Chapter): void {
  const ordered = listChapters(study);
  const index = ordered.findIndex((chapter) => chapter.id === id);
  if (index < 1) return;
  ordered.splice(index - 1, 0, ...ordered.splice(index, 1));
  for (const [order, chapter] of ordered.entries()) {
    if (chapter.order !== order) chapters.put({ ...chapter, order, time: chapter.time + 1 });
  }
  touchStudy(study);
}

export function createStudy(name: string, games: readonly GameRecord[]): Study {
  const id = randomId();
  studies.put({ id, name: name.slice(0, MAX_NAME_LENGTH), time: getNextTime() });
  addChapters(id, games);
  return studies.find(id) as Study;
}

export function changeStudy(id: string, change: Partial<Study>): void {
  const study = studies.find(id);
  if (!study) return;
  const changedTime = "name" in change ? "time" : "settingsTime";
  studies.put({ ...study, ...change, [changedTime]: getNextTime(study[changedTime]) });
}

export function deleteStudy(id: string): void {
  for (const chapter of listChapters(id)) chapters.remove(chapter.id);
  studies.remove(id);
}
