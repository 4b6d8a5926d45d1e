// Everything that a class holds, as spreadsheets.
import messages from "#locales/teach";
import terms from "#locales/terms";
import themeMessages from "#locales/themes";
import { describeItem } from "../../../features/classes/items";
import { listMarks } from "../../../features/classes/marks";
import type { PupilRecord, Report, Season, TeacherClass } from "../../../features/classes/types";
import { saveWorkbook } from "../../../features/roster/save-workbook";
import { displayMoves } from "../../../platform/core/numbering";
import { callAsMe } from "../../../platform/players/me";
import { getPlayerName } from "../parts";
import { countAttendance } from "./season";

type Rows = (string | number)[][];

async function listHomeworkRows({ id, assignments }: TeacherClass): Promise<Rows> {
  const t = messages();
  const report = await callAsMe<Report>(`/classes/${id}/report`);
  const countSolved = (marks: string | null | undefined) =>
    marks ? listMarks(marks).filter((mark) => mark === "c" || mark === "h").length : "";
  const { attempts, solved, clean, shown, rating } = t.columns;
  return [
    [
      t.pupil,
      attempts,
      solved,
      clean,
      shown,
      rating,
      ...assignments.map(({ title, items }) => `${title} (${items.length})`),
    ],
    ...report.pupils.map((pupil) => [
      pupil.name,
      pupil.attempts,
      pupil.solved,
      pupil.clean,
      pupil.shown,
      pupil.rating ?? "",
      ...assignments.map((each) => countSolved(pupil.marks[report.assignments.indexOf(each.id)])),
    ]),
  ];
}

async function listThemeRows({ id }: TeacherClass): Promise<Rows> {
  const t = messages();
  const report = await callAsMe<Report>(`/classes/${id}/report`);
  return [
    [t.pupil, t.columns.theme, t.columns.tried, t.columns.clean, "%"],
    ...report.pupils.flatMap(({ name, themes }) =>
      themes.map(({ theme, tries, clean, percent }) => [
        name,
        themeMessages().theme[theme].name,
        tries,
        clean,
        percent ?? "",
      ]),
    ),
  ];
}

async function listSeasonRows({ id }: TeacherClass): Promise<Rows> {
  const t = messages();
  const season = await callAsMe<Season>(`/classes/${id}/season`);
  const { rank, points, wins, draws, losses, attendance } = t.columns;
  return [
    [
      rank,
      t.pupil,
      points,
      wins,
      draws,
      losses,
      attendance,
      ...season.meetings.map(({ date }) => date),
    ],
    ...season.table.map((row) => [
      row.rank,
      row.name,
      row.halfPoints / 2,
      row.wins,
      row.draws,
      row.losses,
      countAttendance(season, row.id),
      ...season.meetings.map(({ present }) => Number(present.includes(row.id))),
    ]),
  ];
}

async function listGameRows({ id }: TeacherClass): Promise<Rows> {
  const { date, round, board, result } = messages().columns;
  const { games } = await callAsMe<Season>(`/classes/${id}/season`);
  return [
    [date, round, board, terms().side.black, terms().side.red, result],
    ...games.map((game) => [
      game.date,
      game.round,
      game.board,
      getPlayerName(game.black),
      getPlayerName(game.red),
      game.result ? terms().result[game.result] : "",
    ]),
  ];
}

async function listAttemptRows({ id, rules, pupils, assignments }: TeacherClass): Promise<Rows> {
  const t = messages();
  const { date, assignment, item, result, hints, moves } = t.columns;
  const rows: Rows = [[t.pupil, date, assignment, item, result, hints, "FEN", moves]];
  for (const pupil of pupils) {
    for (let offset: number | null = 0; offset !== null; ) {
      const record: PupilRecord = await callAsMe(
        `/classes/${id}/pupils/${pupil.id}?offset=${offset}`,
      );
      for (const attempt of record.attempts) {
        const source = assignments.find((each) => each.id === attempt.assignment);
        const task = source?.items[attempt.item];
        rows.push([
          pupil.name,
          // Swedish writes a local time as YYYY-MM-DD HH:MM:SS.
          new Date(attempt.at).toLocaleString("sv"),
          source?.title ?? t.pupilPage.earlierClass,
          `${attempt.item + 1}. ${task ? describeItem(task) : ""}`,
          t.pupilPage.outcome[attempt.outcome],
          attempt.hints,
          attempt.fen ?? "",
          displayMoves(rules, attempt.moves),
        ]);
      }
      offset = record.nextOffset;
    }
  }
  return rows;
}

const SHEETS = {
  homework: listHomeworkRows,
  themes: listThemeRows,
  season: listSeasonRows,
  games: listGameRows,
  attempts: listAttemptRows,
};
type SheetName = keyof typeof SHEETS;

export const SHEET_NAMES = Object.keys(SHEETS) as SheetName[];

export async function exportSheet(classroom: TeacherClass, name: SheetName): Promise<void> {
  const fileName = `${classroom.title} - ${messages().term.sheets[name]}.xlsx`;
  await saveWorkbook(fileName, await SHEETS[name](classroom));
}
