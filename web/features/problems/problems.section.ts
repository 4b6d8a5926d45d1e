// The problems that this person has shared, and the secret behind their tokens and attempts.
import * as v from "valibot";
import { RULES, type Rules } from "../../platform/core/types";
import { defineCollection } from "../../platform/storage/collection";
import { defineSection, randomId, readWith, TIME } from "../../platform/storage/section";

export interface OwnProblem {
  id: string;
  token: string;
  title: string;
  rules: Rules;
  fen: string;
  time: number;
}

const OWN_PROBLEM = v.object({
  id: v.string(),
  token: v.string(),
  title: v.string(),
  rules: v.picklist(RULES),
  fen: v.string(),
  time: TIME,
});

export const ownProblems = defineCollection<OwnProblem>({
  name: "problems",
  version: 1,
  read: readWith<OwnProblem[]>(v.array(OWN_PROBLEM)),
  merge: (mine, theirs) => (mine.token ? mine : theirs),
  compare: (one, other) => other.time - one.time,
  redact: (problems) => problems.map((problem) => ({ ...problem, token: "" })),
  shared: true,
});

const secret = defineSection<string>({
  name: "problem-secret",
  version: 1,
  initial: "",
  read: readWith<string>(v.string()),
  merge: (mine, theirs) => theirs || mine,
  redact: () => undefined,
  shared: true,
});

/** Stored before its first use, so that a retry after a lost reply finds the same problem. */
export function getProblemSecret(): string {
  secret.update((current) => current || randomId(24));
  return secret.get();
}
