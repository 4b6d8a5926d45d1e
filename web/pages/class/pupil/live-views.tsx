// A pupil's side of the live question and of the puzzle race.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/homework";
import terms from "#locales/terms";
import { describeClassError } from "../../../features/classes/errors";
import { recordAttempt } from "../../../features/classes/homework";
import type { PupilClass, Question, Race } from "../../../features/classes/types";
import { Saying } from "../../../features/puzzles/exercise-parts";
import { displayMoves } from "../../../platform/core/numbering";
import { turnOf } from "../../../platform/core/position";
import { callAsMe } from "../../../platform/players/me";
import { randomId } from "../../../platform/storage/section";
import { TabValue } from "../../../platform/storage/tab";
import { Board } from "../../../ui/board/board";
import { BoardLayout } from "../../../ui/controls/board-layout";
import { Button } from "../../../ui/controls/button";
import { Icon } from "../../../ui/controls/icon";
import { RulesName } from "../../../ui/controls/rules-switch";
import { ChoiceList, CountedBoard, getQuestionArrows } from "../counted-board";
import { formatCountdown, type Live, useServerTime } from "../use-live";
import { TaskBoard } from "./task-board";

interface LiveProps {
  enrollment: PupilClass;
  live: Live;
  onClose: () => void;
}

/** Both survive a reload. */
const sentAnswer = new TabValue<{ id: string; move: string }>("question-answer");
const raceProgress = new TabValue<{ id: string; results: boolean[] }>("race-progress");

function CloseButton({ onClose }: Pick<LiveProps, "onClose">): JSX.Element {
  return (
    <button type="button" class="chip" onClick={onClose}>
      <Icon name="previous" />
      {messages().heading}
    </button>
  );
}

export function QuestionView(props: LiveProps & { question: Question }): JSX.Element {
  const t = messages().live;
  const { id, fen, revealed } = props.question;
  const { rules } = props.enrollment;
  const side = turnOf(fen);
  const stored = sentAnswer.get();
  const [answer, setAnswer] = useState<{ move?: string; isSent?: boolean; error?: unknown }>(
    stored?.id === id ? { move: stored.move, isSent: true } : {},
  );
  const send = async (move: string) => {
    setAnswer({ move });
    const body = { id: randomId(12), assignment: id, item: 0, moves: [move] };
    try {
      await callAsMe(`/classes/${props.enrollment.id}/attempts`, { body });
      sentAnswer.set({ id, move });
      setAnswer({ move, isSent: true });
    } catch (error) {
      setAnswer({ error });
    }
  };
  const { move, isSent, error } = answer;
  const ownMove = move && t.yourAnswer({ move: displayMoves(rules, move) });
  const header = (
    <>
      <CloseButton onClose={props.onClose} />
      <RulesName rules={rules} />
    </>
  );
  const board = revealed ? (
    <CountedBoard rules={rules} fen={fen} arrows={getQuestionArrows(props.question)} />
  ) : (
    <Board
      {...{ rules, fen }}
      bottom={side}
      arrows={move ? [{ move }] : undefined}
      onMove={move ? undefined : send}
    />
  );
  const isRight = isSent && move === props.question.answer;
  return (
    <BoardLayout title={t.question} header={header} board={board}>
      {revealed ? (
        <>
          <Saying
            side={side}
            tone={isRight ? "good" : "plain"}
            headline={isRight ? messages().task.reached : t.revealed}
            text={ownMove}
          />
          <ChoiceList rules={rules} question={props.question} />
        </>
      ) : error ? (
        <Saying side={side} tone="bad" text={describeClassError(error)} />
      ) : (
        <Saying
          side={side}
          tone={isSent ? "good" : "plain"}
          headline={ownMove || messages().task.findMove({ side: terms().side[side] })}
          text={isSent ? t.sent : move ? t.sending : t.question}
        />
      )}
      {isSent && !revealed && (
        <Button icon="undo" onClick={() => setAnswer({})}>
          {t.changeAnswer}
        </Button>
      )}
    </BoardLayout>
  );
}

export function RaceView({
  enrollment,
  live,
  race,
  onClose,
}: LiveProps & { race: Race }): JSX.Element {
  const t = messages().live;
  const now = useServerTime(live, race.endsAt);
  const stored = raceProgress.get();
  const results = stored?.id === race.id ? stored.results : [];
  const [index, setIndex] = useState(results.length);
  const task = race.items[index];
  const score = t.score({ count: results.filter(Boolean).length });
  const isOver = !task || race.revealed || now > race.endsAt;
  if (isOver || now < race.startsAt) {
    return (
      <div class="column stack race-screen" role="status">
        <h1>{isOver ? t.raceOver : t.getReady}</h1>
        <p class="large-number">{isOver ? score : Math.ceil((race.startsAt - now) / 1000)}</p>
        {isOver && <Button onClick={onClose}>{t.close}</Button>}
      </div>
    );
  }
  return (
    <TaskBoard
      key={index}
      isRace
      rules={enrollment.rules}
      task={task}
      title={t.race}
      caption={messages().itemOf({ number: index + 1, count: race.items.length })}
      header={
        <>
          <b role="timer">{formatCountdown(race.endsAt - now)}</b>
          <span>{score}</span>
          <RulesName rules={enrollment.rules} />
        </>
      }
      onAttempt={(attempt) => {
        raceProgress.set({ id: race.id, results: [...results, attempt.outcome === "solved"] });
        recordAttempt({ classId: enrollment.id, id: race.id, version: 1 }, index, attempt);
      }}
      onNext={() => setIndex(index + 1)}
    />
  );
}
