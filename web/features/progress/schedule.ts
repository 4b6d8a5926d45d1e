// Spaced repetition, by FSRS.
import { createEmptyCard, fsrs, Rating } from "ts-fsrs";
import { DAY_MS, dateOfDay } from "../../platform/puzzles/dates";

// Training is once a day, so there are no steps of minutes.
const scheduler = fsrs({ enable_short_term: false, enable_fuzz: false });

/** The date on which an item is due after `answers`, oldest first. Only a score of 1 is a recall. */
export function scheduleNextReview(answers: readonly { date: string; score: number }[]): string {
  let card = createEmptyCard(0);
  for (const { date, score } of answers) {
    card = scheduler.next(card, new Date(date), score === 1 ? Rating.Good : Rating.Again).card;
  }
  return dateOfDay(card.due.getTime() / DAY_MS);
}
