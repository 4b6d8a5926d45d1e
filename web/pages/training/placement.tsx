// "I know how to play": a few puzzles find the player's rating by bisection.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import terms from "#locales/terms";
import todayMessages from "#locales/today";
import messages from "#locales/training";
import { getPlacedLevel } from "../../features/progress/ladder";
import { choosePuzzle } from "../../features/puzzles/practice";
import { attemptAt, getProgress, savePlacement } from "../../features/puzzles/progress.section";
import { PuzzleSession } from "../../features/puzzles/puzzle-session";
import {
  getPlacementRating,
  PLACEMENT_PUZZLE_COUNT,
  scoreAttempt,
} from "../../features/puzzles/rating";
import { Waiting } from "../../features/puzzles/waiting";
import type { Rules } from "../../platform/core/types";
import { characterName, levelDescription } from "../../platform/i18n/levels";
import { playLink } from "../../platform/links";
import { openBank } from "../../platform/puzzles/bank";
import { seededRandom } from "../../platform/seed";
import { HistoryValue } from "../../platform/storage/history";
import { useLoaded } from "../../platform/use-loaded";
import { Face } from "../../ui/art/face";
import { Button } from "../../ui/controls/button";
import { RulesName } from "../../ui/controls/rules-switch";
import { StepMeter } from "./exercise";

/** For each puzzle so far, whether it was solved at the first try. */
const savedAnswers = new HistoryValue<boolean[]>("placement");

function Result({ rules }: { rules: Rules }): JSX.Element {
  const level = getPlacedLevel(rules);
  const name = characterName(level);
  return (
    <div class="column stack training-finish">
      <header class="hero">
        <Face level={level} mood="happy" />
        <h1>{messages().placed({ name })}</h1>
      </header>
      <p>
        <b>{terms().level({ level })}</b> · {levelDescription(level)}
      </p>
      <div class="big-action">
        <Button kind="primary" icon="start" href={playLink({ rules, level })}>
          {todayMessages().startGame({ name })}
        </Button>
      </div>
    </div>
  );
}

export function Placement({ rules }: { rules: Rules }): JSX.Element {
  const t = messages();
  const [answers, setAnswers] = useState(savedAnswers.get() ?? []);
  const { value: puzzle, retry } = useLoaded(async () => {
    const request = { target: getPlacementRating(answers), random: seededRandom(`${answers}`) };
    return choosePuzzle(await openBank(rules), getProgress(rules), request);
  }, [answers]);
  if (answers.length === PLACEMENT_PUZZLE_COUNT) return <Result rules={rules} />;

  const header = (
    <>
      <StepMeter index={answers.length} count={PLACEMENT_PUZZLE_COUNT} />
      <RulesName rules={rules} />
    </>
  );
  if (!puzzle) {
    return (
      <Waiting header={header} error={retry && t.notLoaded}>
        {retry && <Button onClick={retry}>{t.tryAgain}</Button>}
      </Waiting>
    );
  }
  const advance = () => {
    const next = [...answers, scoreAttempt(attemptAt(puzzle)) === 1];
    if (next.length === PLACEMENT_PUZZLE_COUNT) savePlacement(rules, getPlacementRating(next));
    savedAnswers.set(next);
    setAnswers(next);
  };
  const skip = (
    <Button kind="tool" icon="next" onClick={advance}>
      {t.skip}
    </Button>
  );
  return (
    <PuzzleSession
      puzzle={puzzle}
      title={t.placement}
      caption={t.placement}
      header={header}
      tools={skip}
      onNext={advance}
    />
  );
}
