// What a new game may have besides a side and a level: a clock, odds or a ballot.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import openingMessages from "#locales/openings";
import messages from "#locales/play";
import { acceptedBallots } from "../../platform/core/openings";
import { pageLink } from "../../platform/links";
import { Choice } from "../../ui/controls/choice";
import { chooseBallot, type Setup } from "./game";

const CLOCKS = {
  none: undefined,
  blitz: { seconds: 180, increment: 2 },
  quick: { seconds: 300, increment: 3 },
  steady: { seconds: 600, increment: 5 },
};

export interface Options {
  clock: keyof typeof CLOCKS;
  start: "usual" | "take" | "give" | "ballot";
  /** Drawn at random if absent. */
  ballot?: number | undefined;
}

export function optionsOf({ clock, odds, ballot }: Setup): Options {
  const names = Object.keys(CLOCKS) as Options["clock"][];
  return {
    clock: names.find((name) => CLOCKS[name]?.seconds === clock?.seconds) ?? "none",
    start: odds ?? (ballot ? "ballot" : "usual"),
  };
}

/** Odds are between a person and the computer, and the ballots are American. */
function listStarts({ rules, side }: Setup): Options["start"][] {
  const odds = side ? (["take", "give"] as const) : [];
  return ["usual", ...odds, ...(rules === "american" ? (["ballot"] as const) : [])];
}

function getValidStart(setup: Setup, { start }: Options): Options["start"] {
  return listStarts(setup).includes(start) ? start : "usual";
}

export function withOptions(setup: Setup, options: Options): Setup {
  const start = getValidStart(setup, options);
  const number = start === "ballot" ? chooseBallot(options.ballot) : undefined;
  return {
    ...setup,
    clock: CLOCKS[options.clock],
    odds: start === "give" || start === "take" ? start : undefined,
    ballot: number ? { number } : undefined,
  };
}

interface GameOptionsProps {
  setup: Setup;
  options: Options;
  onChange: (options: Options) => void;
}

export function GameOptions({ setup, options, onChange }: GameOptionsProps): JSX.Element {
  const t = messages();
  const start = getValidStart(setup, options);
  // Choices carried over from the last game are never hidden.
  const [open] = useState(start !== "usual" || options.clock !== "none");
  const ballots = useMemo(() => (start === "ballot" ? acceptedBallots() : []), [start]);
  const clockName = (name: Options["clock"]) => {
    const clock = CLOCKS[name];
    return clock ? `${clock.seconds / 60}+${clock.increment}` : t.noClock;
  };
  const clock = CLOCKS[options.clock];
  return (
    <details class="game-options" open={open}>
      <summary>{t.moreOptions}</summary>
      <Choice
        label={t.clock}
        options={{
          none: clockName("none"),
          blitz: clockName("blitz"),
          quick: clockName("quick"),
          steady: clockName("steady"),
        }}
        value={options.clock}
        onChange={(clock) => onChange({ ...options, clock })}
      />
      {clock && (
        <p class="muted">
          {t.clockNote({ minutes: clock.seconds / 60, increment: clock.increment })}
        </p>
      )}
      <label>
        <span class="muted">{t.startWith}</span>
        <select
          class="field"
          value={start}
          onChange={(event) =>
            onChange({ ...options, start: event.currentTarget.value as Options["start"] })
          }
        >
          {listStarts(setup).map((each) => (
            <option key={each} value={each}>
              {t.starts[each]}
            </option>
          ))}
        </select>
      </label>
      {start === "ballot" && (
        <select
          class="field"
          aria-label={t.whichBallot}
          value={options.ballot ?? ""}
          onChange={(event) =>
            onChange({ ...options, ballot: Number(event.currentTarget.value) || undefined })
          }
        >
          <option value="">{t.drawnBallot}</option>
          {ballots.map((ballot) => (
            <option key={ballot.number} value={ballot.number}>
              {openingMessages().ballot(ballot)}
            </option>
          ))}
        </select>
      )}
      {setup.side && start === "ballot" && <p class="muted">{t.ballotNote}</p>}
      {setup.side && start !== "usual" && <p class="muted">{t.offLadder}</p>}
      <a href={pageLink("/drill")}>{t.drill}</a>
    </details>
  );
}
