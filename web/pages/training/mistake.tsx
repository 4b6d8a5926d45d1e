// A position from the player's own game. Any move that a review would not blame solves it.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/training";
import { drawHint } from "../../features/coach/drawing";
import { HintMessages } from "../../features/coach/hint-messages";
import { whyText } from "../../features/coach/why";
import { listMistakes, type Mistake } from "../../features/progress/mistakes.section";
import { getDueDate } from "../../features/progress/plan";
import { ExerciseTools, Saying } from "../../features/puzzles/exercise-parts";
import { judgeRetry } from "../../features/review/retry";
import { listEntries, logTraining, wasHinted } from "../../platform/activity/training.section";
import { displayMoves } from "../../platform/core/numbering";
import { turnOf } from "../../platform/core/position";
import { findGameError, replay } from "../../platform/core/rules";
import { formatDate } from "../../platform/i18n/language";
import { useLoaded } from "../../platform/use-loaded";
import { Board } from "../../ui/board/board";
import { playSound } from "../../ui/board/sound";
import { BoardLayout } from "../../ui/controls/board-layout";
import { type ExerciseProps, NotLoaded } from "./exercise";

function Retry(props: ExerciseProps & { mistake: Mistake }): JSX.Element {
  const t = messages();
  const { mistake, rules } = props;
  const { position, fen, played, best } = mistake;
  const side = turnOf(fen);
  const [tried, setTried] = useState<string>();
  const [help, setHelp] = useState<"hint" | "solution" | undefined>(
    wasHinted(rules, position) ? "hint" : undefined,
  );
  const { value: answer, retry } = useLoaded(
    async () => (tried ? judgeRetry({ rules, start: fen, moves: [] }, mistake, tried) : undefined),
    [tried],
  );
  const over = answer?.solved || help === "solution";

  useEffect(() => {
    if (answer?.solved) {
      props.onScore(position, wasHinted(rules, position) ? 0.5 : 1);
      playSound("win");
    } else if (answer || over) props.onScore(position, 0);
  }, [answer, over]);

  const showHint = () => {
    logTraining({ rules, kind: "hint", item: position, score: 0 });
    setHelp("hint");
  };
  const renderStatus = () => {
    const reason = answer?.why ? whyText(answer.why, side) : undefined;
    if (help === "solution")
      return (
        <Saying
          side={side}
          tone="note"
          headline={t.answerIs({ move: displayMoves(rules, best) })}
        />
      );
    if (retry) return <Saying side={side} tone="bad" text={t.notLoaded} />;
    if (answer?.solved) return <Saying side={side} tone="good" headline={t.right} text={reason} />;
    if (answer) {
      return (
        <Saying
          side={side}
          tone="bad"
          headline={answer.outcome === "same-move" ? t.sameMove : t.notThat}
          text={reason}
        />
      );
    }
    if (tried) return <Saying side={side} text={t.checking} />;
    if (help)
      return (
        <Saying
          side={side}
          tone="note"
          text={<HintMessages rules={rules} move={best} step={1} />}
        />
      );
    const date = formatDate(mistake.time, { day: "numeric", month: "short" });
    return <Saying side={side} headline={t.findBetter} text={t.youPlayed({ date })} />;
  };
  const shown = help === "solution" ? undefined : tried;
  const occurrences = listMistakes(rules).filter((each) => each.position === position);
  const due = over && getDueDate(occurrences, listEntries(rules));
  const board = (
    <Board
      rules={rules}
      fen={replay({ rules, start: fen, moves: shown ? [shown] : [] }).fen}
      bottom={side}
      lastMove={shown}
      marks={help === "hint" && !shown ? drawHint(best, 1).marks : []}
      arrows={
        shown
          ? []
          : [help === "solution" ? { move: best, kind: "good" } : { move: played, kind: "danger" }]
      }
      onMove={tried || over ? undefined : (move) => setTried(move)}
    />
  );
  return (
    <BoardLayout title={t.heading} header={props.header} board={board}>
      {renderStatus()}
      <ExerciseTools
        onNext={over ? props.onNext : undefined}
        onTryAgain={!over && (answer || retry) ? () => setTried(undefined) : undefined}
        onHint={over || tried ? undefined : showHint}
        onSolution={over ? undefined : () => setHelp("solution")}
      />
      {due && (
        <p class="card muted">
          {t.comesBack({ date: formatDate(new Date(due), { dateStyle: "long", timeZone: "UTC" }) })}
        </p>
      )}
    </BoardLayout>
  );
}

export function MistakeExercise(props: ExerciseProps & { mistake: Mistake }): JSX.Element {
  const { rules, position, fen, played, best } = props.mistake;
  // Storage checks only its shape. One that the rules refuse is passed over.
  const damaged = [played, best].some((move) =>
    findGameError({ rules, start: fen, moves: [move] }),
  );
  useEffect(() => {
    if (!damaged) return;
    props.onScore(position, 0);
    props.onNext();
  }, []);
  return damaged ? <NotLoaded {...props} retry={undefined} /> : <Retry {...props} />;
}
