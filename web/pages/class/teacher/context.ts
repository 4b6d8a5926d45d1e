// What every view of the teacher's gets: the class, its stream, and a way to change it.
import { describeClassError } from "../../../features/classes/errors";
import type { TeacherClass } from "../../../features/classes/types";
import { type Fetched, useFetched } from "../../../platform/network/use-fetched";
import { playerToken } from "../../../platform/players/player.section";
import { notify } from "../../../ui/shell/notices";
import type { Live } from "../use-live";

export interface ActionReply {
  id?: string;
  code?: string | null;
}

export interface Teaching {
  classroom: TeacherClass;
  live: Live;
  /** Sends an action, and resolves once `classroom` shows its effect. Rejects with an ApiError. */
  act: (action: { type: string; [field: string]: unknown }, key?: string) => Promise<ActionReply>;
}

export interface TeachingProps {
  teaching: Teaching;
}

/** For a button with no form around it: a failure becomes a notice. */
export function notifyOnError(work: Promise<unknown>): void {
  work.catch((error) => notify(describeClassError(error)));
}

/** Reads a route under the class again at each revision, and every `everyMs` if that is given. */
export function useClassResource<T>(
  { classroom }: Teaching,
  path: string,
  everyMs = 0,
): Fetched<T> {
  const options = { token: playerToken(), version: classroom.revision, everyMs };
  return useFetched<T>(`/classes/${classroom.id}${path}`, options);
}

export function getPupilName({ classroom }: Teaching, id: string): string {
  return classroom.pupils.find((pupil) => pupil.id === id)?.name ?? "";
}
