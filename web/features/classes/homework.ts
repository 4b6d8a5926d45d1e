// A pupil's homework: what is open, and the queue that reports each attempt exactly once.
import { useEffect } from "preact/hooks";
import { ATTEMPT_MAX_ID_LENGTH, LINE_MAX_PLIES } from "#api/limits";
import { pageLink } from "../../platform/links";
import { type ApiError, asApiError, request } from "../../platform/network/http";
import { playerToken } from "../../platform/players/player.section";
import { today } from "../../platform/puzzles/dates";
import { seedOf } from "../../platform/seed";
import { pastGames } from "../../platform/storage/games.section";
import { pageProfile, saveProfile } from "../../platform/storage/profiles";
import { randomId } from "../../platform/storage/section";
import { signalChange } from "../../platform/storage/signal";
import { countsOnLadder } from "../progress/ladder";
import { enrollments, type PendingAttempt, pendingAttempts } from "./homework.section";
import { countFinished, isFinishedMark } from "./marks";
import type { ClassSummary, PupilAssignment, PupilClass } from "./types";

const RETRY_MS = 15_000;

export interface Homework extends PupilAssignment {
  classId: string;
  isComplete: boolean;
  href: string;
}

/** The mark that the server is expected to give. Its own replaces it at the next sync. */
function predictMarks(marks: string, { item, outcome, hints }: PendingAttempt): string {
  if (isFinishedMark(marks[item]) || item >= marks.length) return marks;
  const solved = marks[item] === "-" && hints === 0 ? "c" : "h";
  const mark = { wrong: "w", shown: "s", solved }[outcome];
  return marks.slice(0, item) + mark + marks.slice(item + 1);
}

function applyAttempts(assignment: PupilAssignment, attempts: PendingAttempt[]): PupilAssignment {
  const own = attempts.filter(
    (each) => each.assignment === assignment.id && each.version === assignment.version,
  );
  return { ...assignment, marks: own.reduce(predictMarks, assignment.marks) };
}

/** The assignments that have opened, by due date, with the attempts that are still queued. */
export function listHomework(enrollment: PupilClass): Homework[] {
  const date = today();
  return enrollment.assignments
    .filter(({ opens }) => (opens ?? date) <= date)
    .map((stored) => {
      const assignment = applyAttempts(stored, pendingAttempts.get());
      return {
        ...assignment,
        classId: enrollment.id,
        isComplete: countFinished(assignment.marks) === assignment.items.length,
        href: pageLink(`/c/${enrollment.id}`, { assignment: assignment.id }),
      };
    });
}

export function listOpenHomework(): Homework[] {
  return enrollments
    .get()
    .flatMap(listHomework)
    .filter(({ isComplete }) => !isComplete);
}

export type AttemptDetails = Pick<PendingAttempt, "outcome" | "moves" | "lines" | "seeds"> &
  Partial<Pick<PendingAttempt, "id" | "hints">>;

interface AttemptTarget {
  classId: string;
  id: string;
  version: number;
}

function enqueueAttempt(target: AttemptTarget, item: number, details: AttemptDetails): void {
  const { classId, id: assignment, version } = target;
  // Strictly increasing, since the order of two attempts decides the mark.
  const time = Math.max(Date.now(), (pendingAttempts.get().at(-1)?.time ?? 0) + 1);
  pendingAttempts.put({
    id: randomId(12),
    hints: 0,
    ...details,
    classId,
    assignment,
    version,
    item,
    time,
  });
}

/** Stores the attempt first, so that it survives being offline or a closed tab. */
export function recordAttempt(target: AttemptTarget, item: number, details: AttemptDetails): void {
  enqueueAttempt(target, item, details);
  void schedule(sendPendingAttempts);
}

/** Queues each win against the computer that an open "beat level N" item asks for. */
function enqueueLevelWins(): void {
  for (const homework of listOpenHomework()) {
    const rules = enrollments.find(homework.classId)?.rules;
    for (const [index, item] of homework.items.entries()) {
      if (item.kind !== "level" || isFinishedMark(homework.marks[index])) continue;
      const win = pastGames().find(
        (game) =>
          game.rules === rules &&
          game.level === item.level &&
          game.time > homework.createdAt &&
          game.result === game.side &&
          game.result !== null &&
          game.moves.length <= LINE_MAX_PLIES &&
          countsOnLadder(game),
      );
      if (!win) continue;
      enqueueAttempt(homework, index, {
        id: `${homework.id}-${index}-${win.id}`.slice(0, ATTEMPT_MAX_ID_LENGTH),
        outcome: "solved",
        hints: win.assisted ? 1 : 0,
        moves: win.moves,
        seeds: win.moves.map((_, ply) => seedOf(win.id, ply)),
      });
    }
  }
}

function settleAttempt(attempt: PendingAttempt, solved: boolean): void {
  const enrollment = enrollments.find(attempt.classId);
  const judged: PendingAttempt =
    attempt.outcome === "solved" && !solved ? { ...attempt, outcome: "wrong" } : attempt;
  if (enrollment) {
    const assignments = enrollment.assignments.map((each) => applyAttempts(each, [judged]));
    enrollments.put({ ...enrollment, assignments });
  }
  pendingAttempts.remove(attempt.id);
}

async function sendPendingAttempts(token: string): Promise<void> {
  for (const attempt of pendingAttempts.get()) {
    const { classId, outcome, id, assignment, version, item, hints, moves, lines, seeds } = attempt;
    const shown = outcome === "shown";
    const body = { id, assignment, version, item, hints, moves, lines, seeds, shown };
    try {
      const path = `/classes/${classId}/attempts`;
      settleAttempt(attempt, (await request<{ solved: boolean }>(path, { token, body })).solved);
    } catch (caught) {
      const error = asApiError(caught);
      // "no-class" is also what a server on the wrong database says, so that attempt is kept.
      if (error.passing || error.status === 401) throw error;
      if (error.code !== "no-class") pendingAttempts.remove(id);
    }
  }
}

async function readEnrollments(token: string): Promise<void> {
  const { classes } = await request<{ classes: ClassSummary[] }>("/me/classes", { token });
  const ids = classes.filter(({ role }) => role === "pupil").map(({ id }) => id);
  for (const id of ids) enrollments.put(await request<PupilClass>(`/classes/${id}`, { token }));
  const left = enrollments.get().filter(({ id }) => !ids.includes(id));
  for (const { id } of left) enrollments.remove(id);
  for (const { id, classId } of pendingAttempts.get()) {
    if (!ids.includes(classId)) pendingAttempts.remove(id);
  }
  // On a shared computer, a child looks for their own name.
  const label = enrollments.get()[0]?.you.name;
  if (label || left.length > 0) saveProfile({ id: pageProfile, label });
}

export interface SyncStatus {
  /** Whether the classes have been read from the server since the page loaded. */
  isFresh: boolean;
  error?: ApiError | undefined;
}

const status: SyncStatus = { isFresh: false };
let queue: Promise<void> = Promise.resolve();

/** Runs one exchange at a time, so that a stale read never replaces a newer mark. */
function schedule(exchange: (token: string) => Promise<void>): Promise<void> {
  queue = queue.then(async () => {
    const token = playerToken();
    if (!token) return;
    status.error = await exchange(token).then(() => undefined, asApiError);
    signalChange();
  });
  return queue;
}

/** Sends the queued attempts, and reads the pupil's classes again. Never rejects. */
export function syncHomework(): Promise<void> {
  return schedule(async (token) => {
    enqueueLevelWins();
    await sendPendingAttempts(token);
    await readEnrollments(token);
    status.isFresh = true;
  });
}

/** Syncs now, when `version` changes, when the network returns, and periodically after a failure. */
export function useHomeworkSync(version?: unknown): SyncStatus {
  const token = playerToken();
  useEffect(() => {
    const sync = () => void syncHomework();
    const timer = setInterval(() => status.error && sync(), RETRY_MS);
    const onPageShow = (event: PageTransitionEvent) => event.persisted && sync();
    addEventListener("online", sync);
    addEventListener("pageshow", onPageShow);
    sync();
    return () => {
      clearInterval(timer);
      removeEventListener("online", sync);
      removeEventListener("pageshow", onPageShow);
    };
  }, [token, version]);
  return status;
}

/** The pupil's unfinished assignments; none for anybody else. */
export function useHomework(): Homework[] {
  useHomeworkSync();
  return listOpenHomework();
}
