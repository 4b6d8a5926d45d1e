// The player's choices about the coach.
import { defineSection, isRecord } from "../../platform/storage/section";

const LAST_BEGINNER_LEVEL = 3;

const DEFAULTS = { warnBeginner: true, warnHigher: false, threats: false };
type Choices = typeof DEFAULTS;

// Only what the player chose is stored, so that an import can fill in the rest.
const section = defineSection<Partial<Choices>>({
  name: "coach",
  version: 1,
  initial: {},
  read(data) {
    if (!isRecord(data)) return undefined;
    const chosen = Object.keys(DEFAULTS).filter((name) => typeof data[name] === "boolean");
    return Object.fromEntries(chosen.map((name) => [name, data[name]]));
  },
  merge: (mine, theirs) => ({ ...theirs, ...mine }),
});

export type Choice = keyof Choices;

export function getWarningChoice(level: number): Choice {
  return level <= LAST_BEGINNER_LEVEL ? "warnBeginner" : "warnHigher";
}

export function isChosen(choice: Choice): boolean {
  return section.get()[choice] ?? DEFAULTS[choice];
}

export function choose(choice: Choice, on: boolean): void {
  section.update((current) => ({ ...current, [choice]: on }));
}
