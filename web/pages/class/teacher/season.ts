// Figures that the season table, the reports and the spreadsheets share.

import { countFinished } from "../../../features/classes/marks";
import type { PupilReport, Report, Season, TeacherClass } from "../../../features/classes/types";
import { today } from "../../../platform/puzzles/dates";

export function formatPoints(halfPoints: number): string {
  const whole = Math.floor(halfPoints / 2);
  return halfPoints % 2 ? `${whole || ""}½` : `${whole}`;
}

export function countAttendance({ meetings }: Season, pupilId: string): number {
  return meetings.filter(({ present }) => present.includes(pupilId)).length;
}

/** An unfinished assignment counts only once it is overdue. */
export function countHomework(
  classroom: TeacherClass,
  report: Report,
  pupil: PupilReport,
): { done: number; total: number } {
  const results = classroom.assignments.flatMap(({ id, due }) => {
    const marks = pupil.marks[report.assignments.indexOf(id)];
    const isDone = marks?.length === countFinished(marks ?? "");
    return marks && (isDone || due < today()) ? [isDone] : [];
  });
  return { done: results.filter(Boolean).length, total: results.length };
}
