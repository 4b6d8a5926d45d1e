// Every kind of time control, in one table. The pages never inspect a time control's fields.
import messages from "#locales/rooms";
import terms from "#locales/terms";
import type { TimeControl } from "../../platform/players/types";

export interface TimeControlField {
  name: "seconds" | "increment" | "days";
  label: "timeEach" | "increment" | "timeEachMove";
  choices: number[];
  describe: (value: number) => string;
}

interface KindDefinition {
  /** The value that a form starts with. */
  initial: TimeControl;
  fields: TimeControlField[];
  describe: (clock: TimeControl) => string;
}

export function describeTime(seconds: number): string {
  const t = messages();
  return seconds % 60 ? t.seconds({ count: seconds }) : t.minutes({ count: seconds / 60 });
}

function describeDays(count: number): string {
  return terms().days({ count });
}

export const CLOCK_KINDS = {
  game: {
    initial: { seconds: 600, increment: 5 },
    fields: [
      {
        name: "seconds",
        label: "timeEach",
        choices: [60, 180, 300, 600, 900, 1800, 3600],
        describe: describeTime,
      },
      {
        name: "increment",
        label: "increment",
        choices: [0, 2, 3, 5, 10, 30],
        describe: (count) => messages().seconds({ count }),
      },
    ],
    describe({ seconds = 0, increment }) {
      const t = messages().timeControl;
      const time = describeTime(seconds);
      return increment ? t.added({ time, increment }) : t.plain({ time });
    },
  },
  move: {
    // As in Thai events.
    initial: { seconds: 120, perMove: true },
    fields: [
      {
        name: "seconds",
        label: "timeEachMove",
        choices: [15, 30, 60, 120, 300],
        describe: describeTime,
      },
    ],
    describe: ({ seconds = 0 }) => messages().timeControl.perMove({ time: describeTime(seconds) }),
  },
  days: {
    initial: { days: 3 },
    fields: [
      { name: "days", label: "timeEachMove", choices: [1, 2, 3, 7, 14], describe: describeDays },
    ],
    describe: ({ days = 0 }) => messages().timeControl.perMove({ time: describeDays(days) }),
  },
} satisfies Record<string, KindDefinition>;

export type ClockKind = keyof typeof CLOCK_KINDS;

export function getClockKind(clock: TimeControl): ClockKind {
  return clock.days ? "days" : clock.perMove ? "move" : "game";
}

export function describeClock(clock: TimeControl | null): string {
  return clock ? CLOCK_KINDS[getClockKind(clock)].describe(clock) : messages().noClock;
}
