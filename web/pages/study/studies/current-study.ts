import messages from "#locales/study";
import { type GameRecord, getTitle } from "../../../features/studies/record";
import {
  findChapter,
  findStudy,
  listChapters,
  type Study,
} from "../../../features/studies/studies.section";
import { openChapter } from "../state/open";
import type { StudyController, StudyState } from "../state/state";
import { listAnnotatedChapters, openPublishedChapter, type Published } from "./published";

/** The study whose chapter is on the board: the user's own, or else a published one. */
export interface CurrentStudy {
  title: string;
  games: GameRecord[];
  /** For a copy or a download: a published study's games with the reader's notes. */
  listGamesWithNotes: () => GameRecord[];
  own: Study | undefined;
  index: number;
  openAt: (index: number) => StudyState;
}

export function getCurrentStudy(
  studyState: StudyState,
  published: Published | undefined,
): CurrentStudy | undefined {
  const { document, publishedIndex } = studyState;
  if (published && publishedIndex !== undefined) {
    return {
      ...published,
      listGamesWithNotes: () => listAnnotatedChapters(published),
      own: undefined,
      index: publishedIndex,
      openAt: (index) => openPublishedChapter(published, index),
    };
  }
  const chapter = document.kind === "chapter" ? findChapter(document.id) : undefined;
  const own = chapter && findStudy(chapter.study);
  if (!own) return undefined;
  const chapters = listChapters(own.id);
  const games = chapters.map(({ game }) => game);
  return {
    title: own.name,
    games,
    listGamesWithNotes: () => games,
    own,
    index: chapters.findIndex(({ id }) => id === document.id),
    openAt: (index) => (chapters[index] ? openChapter(chapters[index]) : studyState),
  };
}

export function getChapterTitle(game: GameRecord | undefined, index: number): string {
  return (game && getTitle(game)) ?? messages().chapter({ number: index + 1 });
}

export interface StudyProps extends StudyController {
  study: CurrentStudy;
  onClose: () => void;
}
