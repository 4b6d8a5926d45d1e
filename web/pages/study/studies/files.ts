// A study as PDN and back. Each game carries the study's name in a tag.

import {
  createEmptyGame,
  type GameRecord,
  getTag,
  withTag,
} from "../../../features/studies/record";
import {
  addChapter,
  createStudy,
  listChapters,
  listStudies,
  MAX_CHAPTERS,
  type Study,
} from "../../../features/studies/studies.section";
import { settings } from "../../../platform/storage/settings.section";
import { openChapter } from "../state/open";
import type { StudyState } from "../state/state";

const NAME_TAG = "StudyName";

export function withStudyName(games: readonly GameRecord[], name: string): GameRecord[] {
  return games.map((game) => withTag(game, NAME_TAG, name));
}

export function withoutStudyName({ rules, start, tags, result, items }: GameRecord): GameRecord {
  return withTag({ rules, start, tags, result, items }, NAME_TAG, "");
}

/** Creates a study, unless an identical one exists. */
export function importStudy(name: string, listed: readonly GameRecord[]): Study {
  const games = listed.map(withoutStudyName);
  const isSame = ({ id }: Study) =>
    JSON.stringify(listChapters(id).map(({ game }) => game)) === JSON.stringify(games);
  return (
    listStudies().find((study) => study.name === name && isSame(study)) ?? createStudy(name, games)
  );
}

function getStudyName(games: readonly GameRecord[]): string | undefined {
  if (games.length > MAX_CHAPTERS) return undefined;
  const [name, ...others] = new Set(games.map(({ tags }) => getTag(tags, NAME_TAG)));
  return others.length === 0 ? name : undefined;
}

export function isStudyFile(games: readonly GameRecord[]): boolean {
  return getStudyName(games) !== undefined;
}

/** Imports a file that was saved from a study. Undefined for any other file. */
export function importStudyFile(games: readonly GameRecord[]): Study | undefined {
  const name = getStudyName(games);
  return name ? importStudy(name, games) : undefined;
}

/** At the chapter that was last worked on. */
export function openStudy({ id }: Study): StudyState {
  const [latest] = listChapters(id).sort((one, other) => other.time - one.time);
  return openChapter(latest ?? addChapter(id, createEmptyGame(settings().rules)));
}
