// Which repertoire positions are due, by spaced repetition.
import type { Rules, Side } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import { scheduleNextReview } from "../progress/schedule";
import { type Chapter, listChapters, listStudies, type Study } from "../studies/studies.section";
import { collectPositions, isQuestion, type RepertoirePosition } from "./positions";
import { listRecalls, type Recall } from "./recalls.section";

const NEW_POSITIONS_PER_DAY = 10;
const MAX_POSITIONS_PER_DAY = 30;

export interface DrillScope {
  rules: Rules;
  /** Without it, every repertoire. */
  studyId?: string | undefined;
}

/** By study id. An entry holds while its side and its chapter objects are the same. */
const questionCache = new Map<
  string,
  { side: Side; chapters: Chapter[]; questions: RepertoirePosition[] }
>();

function listQuestions({ id, repertoire: side }: Study): RepertoirePosition[] {
  if (!side) return [];
  const chapters = listChapters(id);
  const cached = questionCache.get(id);
  const isCurrent =
    cached?.side === side &&
    cached.chapters.length === chapters.length &&
    cached.chapters.every((chapter, index) => chapter === chapters[index]);
  if (isCurrent) return cached.questions;
  const questions = [...collectPositions(chapters, side).values()].filter((each) =>
    isQuestion(each, side),
  );
  questionCache.set(id, { side, chapters, questions });
  return questions;
}

/** A position that is in several repertoires accepts the moves of each. */
function listQuestionsIn({ rules, studyId }: DrillScope): RepertoirePosition[] {
  const byKey = new Map<string, RepertoirePosition>();
  const studies = listStudies().filter(({ id }) => id === (studyId ?? id));
  for (const question of studies.flatMap(listQuestions)) {
    const known = byKey.get(question.key);
    const continuations = [...(known?.continuations ?? []), ...question.continuations];
    if (question.rules === rules)
      byKey.set(question.key, { ...(known ?? question), continuations });
  }
  return [...byKey.values()];
}

function selectDue(questions: readonly RepertoirePosition[], date: string): RepertoirePosition[] {
  const recallsByPosition = new Map<string, Recall[]>();
  for (const recall of listRecalls()) {
    recallsByPosition.set(recall.position, [
      ...(recallsByPosition.get(recall.position) ?? []),
      recall,
    ]);
  }
  const scheduled: { question: RepertoirePosition; due: string }[] = [];
  const unseen: RepertoirePosition[] = [];
  let answeredCount = 0;
  let introducedCount = 0;
  for (const question of questions) {
    const recalls = recallsByPosition.get(question.key);
    if (!recalls) unseen.push(question);
    else if (recalls.some((recall) => recall.date === date)) answeredCount++;
    else scheduled.push({ question, due: scheduleNextReview(recalls) });
    if (recalls?.[0]?.date === date) introducedCount++;
  }
  const overdue = scheduled
    .filter(({ due }) => due <= date)
    .sort((one, other) => one.due.localeCompare(other.due))
    .map(({ question }) => question);
  const introduced = unseen.slice(0, Math.max(0, NEW_POSITIONS_PER_DAY - introducedCount));
  return [...overdue, ...introduced].slice(0, Math.max(0, MAX_POSITIONS_PER_DAY - answeredCount));
}

/** What is left on `date`: the longest overdue first, and then new positions in the study's order. */
export function listDuePositions(scope: DrillScope, date: string): RepertoirePosition[] {
  return selectDue(listQuestionsIn(scope), date);
}

/** For the daily path. Undefined if no repertoire has a position under `rules`. */
export function dueRepertoire(
  rules: Rules,
  date: string,
): { count: number; href: string } | undefined {
  const questions = listQuestionsIn({ rules });
  if (questions.length === 0) return undefined;
  return { count: selectDue(questions, date).length, href: pageLink("/study", { drill: rules }) };
}
