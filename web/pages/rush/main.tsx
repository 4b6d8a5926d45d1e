// Puzzle rush: as many as can be solved in three minutes, each harder than the last.
import "./rush.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import puzzleMessages from "#locales/puzzle";
import messages from "#locales/rush";
import { inOrderOf } from "../../features/puzzles/practice";
import { getBestRush } from "../../platform/activity/training.section";
import type { Rules } from "../../platform/core/types";
import { pageLink } from "../../platform/links";
import { cacheBankForOffline, loadPractice, openBank } from "../../platform/puzzles/bank";
import { isOneMoveTheme, type Puzzle } from "../../platform/puzzles/types";
import { settings } from "../../platform/storage/settings.section";
import { useLoaded } from "../../platform/use-loaded";
import { Confetti } from "../../ui/art/confetti";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { RulesSwitch } from "../../ui/controls/rules-switch";
import { mountPage } from "../../ui/shell/mount";
import { MAX_MISSES, Run, type Tally } from "./run";

/** More than anybody solves in the time. */
const RUN_LENGTH = 80;
const FIRST_RATING = 800;
const RATING_STEP = 18;

/** All before the clock starts. Offline, whichever files are available. */
async function loadAll(rules: Rules): Promise<Puzzle[]> {
  const bank = await openBank(rules);
  cacheBankForOffline(bank, "all");
  const files = await Promise.all(
    bank.practice
      .filter(({ theme }) => !isOneMoveTheme(theme))
      .map((file) => loadPractice(bank, file).catch(() => [])),
  );
  if (files.flat().length < RUN_LENGTH) throw new Error("too few puzzles are at hand");
  return files.flat();
}

/** Every run climbs the same ratings, so that scores compare. */
function drawRun(all: readonly Puzzle[]): Puzzle[] {
  const left = inOrderOf(all, Math.random);
  return Array.from({ length: RUN_LENGTH }, (_, index) => {
    const gaps = left.map(({ rating }) => Math.abs(rating - FIRST_RATING - RATING_STEP * index));
    return left.splice(gaps.indexOf(Math.min(...gaps)), 1);
  }).flat();
}

function Rush({ rules }: { rules: Rules }): JSX.Element {
  const t = messages();
  const { value: all, retry } = useLoaded(() => loadAll(rules), []);
  const [run, setRun] = useState<{ puzzles: Puzzle[]; toBeat: number; tally?: Tally }>();
  const tally = run?.tally;
  if (run && !tally)
    return <Run rules={rules} puzzles={run.puzzles} onEnd={(tally) => setRun({ ...run, tally })} />;

  const best = getBestRush(rules);
  const start = all && (() => setRun({ puzzles: drawRun(all), toBeat: best }));
  return (
    <div class="column stack rush">
      <header class="hero">
        <span class="rush-emblem">
          <Icon name="clock" />
        </span>
        <h1>{t.heading}</h1>
        <RulesSwitch />
        {tally && tally.solved > run.toBeat && <Confetti />}
      </header>
      <div role="status">
        {tally ? (
          <>
            <p>{tally.missed.length < MAX_MISSES ? t.timeUp : t.missedOut}</p>
            <p class="rush-score">{t.solved({ count: tally.solved })}</p>
          </>
        ) : (
          <p>{t.description}</p>
        )}
        {best > 0 && (
          <p class="muted">
            {tally && tally.solved > run.toBeat ? t.newBest : t.best({ count: best })}
          </p>
        )}
      </div>
      {retry && <p class="notice bad">{puzzleMessages().problem["not-downloaded"]}</p>}
      <div class="big-action">
        {" "}
        <Button kind="primary" icon="start" disabled={!start && !retry} onClick={start ?? retry}>
          {retry ? puzzleMessages().tryAgain : tally ? t.again : t.start}
        </Button>
      </div>
      <div class="row even">
        {tally?.missed.map(({ name }, index) => (
          <Button key={name} icon="puzzle" href={pageLink("/puzzle", { rules, puzzle: name })}>
            {t.lookAt({ number: index + 1 })}
          </Button>
        ))}
      </div>
    </div>
  );
}

function Page(): JSX.Element {
  const { rules } = settings();
  return <Rush key={rules} rules={rules} />;
}

mountPage(Page, () => messages().title);
