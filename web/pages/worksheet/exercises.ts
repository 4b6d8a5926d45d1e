// Turns puzzles, and the items of an assignment, into worksheets.
import course from "#locales/course";
import homeworkMessages from "#locales/homework";
import puzzleMessages from "#locales/puzzle";
import terms from "#locales/terms";
import themeMessages from "#locales/themes";
import messages from "#locales/worksheet";
import { describeItem, formatDay, getTask } from "../../features/classes/items";
import type {
  AssignmentResults,
  Task,
  TeacherAssignment,
  TeacherClass,
} from "../../features/classes/types";
import { findLesson } from "../../features/lessons/chapters";
import { ruleSet } from "../../platform/core/facts";
import { turnOf } from "../../platform/core/position";
import { legalMoves } from "../../platform/core/rules";
import type { Rules } from "../../platform/core/types";
import { isOneMoveTheme, type Puzzle, type Theme } from "../../platform/puzzles/types";
import type { Selection } from "./selection";
import type { SheetExercise, Worksheet } from "./sheets";

function describeTheme(theme: Theme): string {
  const { name, idea } = themeMessages().theme[theme];
  return `${name}: ${idea}`;
}

function describeGoal({ fen, winsGame, lead, themes }: Puzzle): string {
  const t = messages();
  const side = terms().side[turnOf(fen)];
  if (isOneMoveTheme(themes[0])) return t.bestMove({ side });
  return winsGame ? t.goalWin({ side }) : t.goalLead({ side, count: lead });
}

export function createPuzzleSheet(selection: Selection, puzzles: readonly Puzzle[]): Worksheet {
  const { rules, theme, tier, set } = selection;
  const facts = [
    terms().rulesShort[rules],
    theme !== "all" && themeMessages().theme[theme].name,
    tier !== "all" && puzzleMessages().tier[tier],
  ];
  return {
    rules,
    title: messages().sheet({ set }),
    answersTitle: messages().answers({ set }),
    subtitle: facts.filter(Boolean).join(" · "),
    exercises: puzzles.map((puzzle) => ({
      ...puzzle,
      goal: describeGoal(puzzle),
      path: `/puzzle?rules=${rules}&puzzle=${puzzle.name}`,
      note: describeTheme(puzzle.themes[0]),
    })),
  };
}

function listLessonExercises(rules: Rules, id: string, path: string): SheetExercise[] {
  const lesson = findLesson(id)?.lesson;
  if (!lesson) return [];
  const { title } = course().lessons[lesson.id];
  return lesson.exercises.map((exercise) => {
    const { fen } = exercise;
    const goal = `${title}: ${terms().turnOf({ side: terms().side[turnOf(fen)] })}`;
    if (exercise.kind === "line") return { fen, goal, path, solution: exercise.line.split(" ") };
    if (exercise.kind === "ending")
      return { fen, goal, path, solution: [], note: messages().playOut };
    const avoided = exercise.avoid?.split(" ") ?? [];
    const example = legalMoves(rules, fen).find(({ move }) => !avoided.includes(move));
    return { fen, goal, path, solution: example ? [example.move] : [], note: messages().example };
  });
}

function listTaskExercises(rules: Rules, task: Task, path: string): SheetExercise[] {
  const t = messages();
  if (task.kind === "lesson") return listLessonExercises(rules, task.lesson, path);
  if (task.kind === "level") {
    return [
      { fen: ruleSet(rules).start, goal: describeItem(task), path, solution: [], note: t.playOut },
    ];
  }
  const { fen } = task;
  if (task.kind === "ending") {
    return [{ fen, goal: t.endingGoal[task.ending], path, solution: [], note: t.playOut }];
  }
  const goal = t.bestMove({ side: terms().side[turnOf(fen)] });
  return task.kind === "puzzle"
    ? [{ fen, goal, path, solution: task.solution, note: describeTheme(task.theme) }]
    : [{ fen, goal: task.title ? `${task.title}: ${goal}` : goal, path, solution: task.solution }];
}

export interface AssignmentSource {
  classroom: TeacherClass;
  assignment: TeacherAssignment;
  results: AssignmentResults;
}

export interface GroupSheet extends Worksheet {
  /** The pupils who get it; empty if everyone gets the same. */
  names: string[];
}

/** One worksheet, or with puzzles at own level, one for each band that has a pupil. */
export function createAssignmentSheets({
  classroom,
  assignment,
  results,
}: AssignmentSource): GroupSheet[] {
  const { rules } = classroom;
  const { title, items, due } = assignment;
  const isAdaptive = items.some(({ kind }) => kind === "adaptive");
  const bands = isAdaptive ? [...new Set(results.pupils.map(({ band }) => band))].sort() : [];
  const path = `/c/${classroom.id}?assignment=${assignment.id}`;
  return (bands.length > 0 ? bands : [0]).map((band, groupIndex) => {
    const ids = results.pupils.filter((pupil) => pupil.band === band).map(({ id }) => id);
    const facts = [terms().rulesShort[rules], homeworkMessages().due({ date: formatDay(due) })];
    if (bands.length > 1) facts.push(messages().set({ number: groupIndex + 1 }));
    return {
      rules,
      title,
      answersTitle: messages().assignmentAnswers({ title }),
      subtitle: facts.join(" · "),
      names: classroom.pupils
        .filter(({ id }) => bands.length > 1 && ids.includes(id))
        .map(({ name }) => name),
      exercises: items.flatMap((item, index) => {
        const task = getTask(item, band);
        return task ? listTaskExercises(rules, task, `${path}&item=${index + 1}`) : [];
      }),
    };
  });
}
