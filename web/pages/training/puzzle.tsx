// The puzzle of the day, or practice at the player's target rating.
import type { JSX } from "preact";
import puzzleMessages from "#locales/puzzle";
import messages from "#locales/training";
import { chooseTrainingPuzzle } from "../../features/puzzles/practice";
import { attemptAt, getProgress } from "../../features/puzzles/progress.section";
import { PuzzleSession } from "../../features/puzzles/puzzle-session";
import { scoreAttempt } from "../../features/puzzles/rating";
import { cacheBankForOffline, openBank } from "../../platform/puzzles/bank";
import type { Puzzle, Tier } from "../../platform/puzzles/types";
import { useLoaded } from "../../platform/use-loaded";
import { type ExerciseProps, NotLoaded } from "./exercise";

type PuzzleProps = ExerciseProps & { daily?: Tier };

async function loadPuzzle({ rules, seed, daily }: PuzzleProps): Promise<Puzzle> {
  const bank = await openBank(rules);
  cacheBankForOffline(bank, "all");
  return chooseTrainingPuzzle(bank, getProgress(rules), seed, daily);
}

export function PuzzleExercise(props: PuzzleProps): JSX.Element {
  const t = messages();
  const { value: puzzle, retry } = useLoaded(() => loadPuzzle(props), []);
  if (!puzzle) return <NotLoaded {...props} retry={retry} />;
  return (
    <PuzzleSession
      puzzle={puzzle}
      title={t.heading}
      caption={puzzle.date ? puzzleMessages().heading : t.heading}
      header={props.header}
      // A first result is logged where it is scored. A puzzle that came round again has none.
      onAttempt={({ outcome }) =>
        outcome === "wrong" || props.onScore(puzzle.name, scoreAttempt(attemptAt(puzzle)))
      }
      onNext={props.onNext}
    />
  );
}
