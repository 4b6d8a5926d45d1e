// What is printed: pages of six exercises for the pupils, and the answers for the teacher.
import type { JSX } from "preact";
import messages from "#locales/worksheet";
import { displayMoves } from "../../platform/core/numbering";
import { turnOf } from "../../platform/core/position";
import { opponent, type Rules } from "../../platform/core/types";
import { type KnownHost, sharedLink } from "../../platform/network/host";
import { Diagram } from "../../ui/board/diagram";
import { QrCode } from "../../ui/controls/qr";
import { PUZZLES_PER_PAGE } from "./selection";

export interface SheetExercise {
  /** A practice puzzle's name, if it is one. */
  name?: string;
  fen: string;
  goal: string;
  /** The site path that its QR code opens. */
  path: string;
  solution: readonly string[];
  /** Printed under the solution. */
  note?: string | undefined;
}

export interface Worksheet {
  rules: Rules;
  title: string;
  answersTitle: string;
  subtitle: string;
  exercises: SheetExercise[];
}

function Heading({ title, subtitle }: { title: string; subtitle: string }): JSX.Element {
  return (
    <div>
      <h2>{title}</h2>
      <p>{subtitle}</p>
    </div>
  );
}

interface ExerciseProps {
  rules: Rules;
  exercise: SheetExercise;
  number: number;
  /** For its QR code, or null for none. */
  host: KnownHost | null;
}

function Exercise({ rules, exercise, number, host }: ExerciseProps): JSX.Element {
  const { fen, name, goal, path } = exercise;
  return (
    <li class="exercise" data-puzzle={name}>
      <p>
        <b>{number}.</b> <span class={`piece ${turnOf(fen)}-man`} /> {goal}
      </p>
      <Diagram rules={rules} fen={fen} bottom={turnOf(fen)} numbers />
      {host !== null && (
        <QrCode text={sharedLink(host, path)} label={messages().code({ number })} />
      )}
      <p class="blank">{messages().answer}</p>
    </li>
  );
}

export function ExerciseSheets({
  sheet,
  host,
}: {
  sheet: Worksheet;
  host: KnownHost | null;
}): JSX.Element {
  const t = messages();
  const { rules, exercises } = sheet;
  const starts = [...exercises.keys()].filter((index) => index % PUZZLES_PER_PAGE === 0);
  return (
    <>
      {starts.map((start) => (
        <section key={start} class="paper">
          <header>
            <Heading {...sheet} />
            <p class="blank">{t.name}</p>
            <p class="blank">{t.class}</p>
          </header>
          <ol class="exercises">
            {exercises.slice(start, start + PUZZLES_PER_PAGE).map((exercise, index) => (
              <Exercise key={index} {...{ rules, exercise, host }} number={start + index + 1} />
            ))}
          </ol>
          <p>{t.howToWrite}</p>
        </section>
      ))}
    </>
  );
}

function Answer({ rules, exercise }: Pick<ExerciseProps, "rules" | "exercise">): JSX.Element {
  const first = turnOf(exercise.fen);
  return (
    <li>
      <p class="answer-moves">
        {exercise.solution.map((move, ply) => (
          <span key={`${ply} ${move}`}>
            <span class={`piece ${ply % 2 ? opponent(first) : first}-man`} />
            {ply % 2 ? displayMoves(rules, move) : <b>{displayMoves(rules, move)}</b>}
          </span>
        ))}
      </p>
      {exercise.note && <p>{exercise.note}</p>}
    </li>
  );
}

export function AnswerSheet({ sheet }: { sheet: Worksheet }): JSX.Element {
  return (
    <section class="paper">
      <Heading title={sheet.answersTitle} subtitle={sheet.subtitle} />
      <ol class="answers">
        {sheet.exercises.map((exercise, index) => (
          <Answer key={index} rules={sheet.rules} exercise={exercise} />
        ))}
      </ol>
    </section>
  );
}
