// One assignment's results: who has not started, the common wrong moves, and each pupil's marks.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import homeworkMessages from "#locales/homework";
import messages from "#locales/teach";
import terms from "#locales/terms";
import { describeDue, MarkDots } from "../../../features/classes/homework-list";
import { describeItem } from "../../../features/classes/items";
import { countFinished, isStarted, MARK_NAMES } from "../../../features/classes/marks";
import type {
  AssignmentResults,
  Item,
  TeacherAssignment,
  WrongMove,
} from "../../../features/classes/types";
import { displayMoves } from "../../../platform/core/numbering";
import { turnOf } from "../../../platform/core/position";
import { fenAt, replay } from "../../../platform/core/rules";
import type { Rules } from "../../../platform/core/types";
import { pageLink } from "../../../platform/links";
import { BoardLayout } from "../../../ui/controls/board-layout";
import { Button } from "../../../ui/controls/button";
import { RulesName } from "../../../ui/controls/rules-switch";
import { type CountedArrow, CountedBoard } from "../counted-board";
import { getParameter, getViewLink, navigate } from "../navigation";
import { BackLink } from "../parts";
import { getPupilName, type TeachingProps, useClassResource } from "./context";
import { Pending, ScrollingTable, Subview, WorkButton } from "./controls";

const REFRESH_MS = 5000;
const MAX_SHOWN_WRONG_MOVES = 6;

/** The solution's move in the position `fen`, if the item has a solution that passes through it. */
function findRightMove(rules: Rules, item: Item | undefined, fen: string): string | undefined {
  const tasks =
    item?.kind === "adaptive" ? item.variants : item && "solution" in item ? [item] : [];
  return tasks
    .map(({ fen: start, solution }) => {
      const line = replay({ rules, start, moves: solution });
      return solution.find((_, ply) => fenAt(line, ply) === fen);
    })
    .find(Boolean);
}

function describeWrongMove(rules: Rules, { item, move, count }: WrongMove): string {
  return messages().results.wrongMove({ number: item + 1, count, move: displayMoves(rules, move) });
}

interface AssignmentProps extends TeachingProps {
  assignment: TeacherAssignment;
}

function WrongMoveProjector({
  teaching,
  assignment,
  wrong,
}: AssignmentProps & { wrong: WrongMove }): JSX.Element {
  const t = messages().results;
  const { id, rules } = teaching.classroom;
  const [showsAnswer, setShowsAnswer] = useState(false);
  const answer = findRightMove(rules, assignment.items[wrong.item], wrong.fen);
  const arrows: CountedArrow[] = [{ move: wrong.move, count: wrong.count, kind: "danger" }];
  if (answer && showsAnswer) arrows.push({ move: answer, kind: "good" });
  const askClass = async () => {
    await teaching.act({ type: "ask", fen: wrong.fen, answer });
    navigate(getViewLink(id, { view: "live" }));
  };
  const header = (
    <>
      <BackLink href={getViewLink(id, { view: "results", id: assignment.id })}>
        {assignment.title}
      </BackLink>
      <RulesName rules={rules} />
    </>
  );
  return (
    <BoardLayout
      title={t.wrongMoves}
      header={header}
      board={<CountedBoard {...{ rules, arrows }} fen={wrong.fen} />}
    >
      <p class="projector-text">{terms().turnOf({ side: terms().side[turnOf(wrong.fen)] })}</p>
      <p>{describeWrongMove(rules, wrong)}</p>
      {answer && (
        <Button icon="eye" onClick={() => setShowsAnswer(!showsAnswer)}>
          {showsAnswer ? t.hideAnswer : t.showAnswer}
        </Button>
      )}
      <WorkButton icon="chat" work={askClass}>
        {t.askClass}
      </WorkButton>
    </BoardLayout>
  );
}

function Results({
  teaching,
  assignment,
  results,
}: AssignmentProps & { results: AssignmentResults }): JSX.Element {
  const t = messages().results;
  const { id, rules } = teaching.classroom;
  const notStarted = results.pupils.filter(({ marks }) => !isStarted(marks));
  const started = results.pupils.filter(({ marks }) => isStarted(marks));
  return (
    <>
      <section class="card">
        <h2>{notStarted.length > 0 ? t.notStarted({ count: notStarted.length }) : t.allStarted}</h2>
        <p class="name-tags">
          {notStarted.map((pupil) => (
            <bdi key={pupil.id}>{getPupilName(teaching, pupil.id)}</bdi>
          ))}
        </p>
      </section>
      <section class="homework-list">
        <h2>{t.wrongMoves}</h2>
        {results.wrongMoves.length === 0 && <p class="muted">{t.noWrongMoves}</p>}
        <div class="board-cards">
          {results.wrongMoves.slice(0, MAX_SHOWN_WRONG_MOVES).map((wrong) => (
            <a
              key={`${wrong.item} ${wrong.fen} ${wrong.move}`}
              class="card"
              href={getViewLink(id, {
                view: "results",
                id: assignment.id,
                fen: wrong.fen,
                move: wrong.move,
              })}
            >
              <CountedBoard
                rules={rules}
                fen={wrong.fen}
                arrows={[{ ...wrong, kind: "danger" }]}
                isSmall
              />
              {describeWrongMove(rules, wrong)}
            </a>
          ))}
        </div>
      </section>
      {started.length > 0 && (
        <>
          <ScrollingTable label={t.marks}>
            <thead>
              <tr>
                <th scope="col">{messages().pupil}</th>
                <th scope="col">{t.marks}</th>
              </tr>
            </thead>
            <tbody>
              {started.map((pupil) => (
                <tr key={pupil.id}>
                  <th scope="row">
                    <a href={getViewLink(id, { view: "pupil", id: pupil.id })}>
                      <bdi>{getPupilName(teaching, pupil.id)}</bdi>
                    </a>
                  </th>
                  <td>
                    <span class="row">
                      {`${countFinished(pupil.marks)}/${pupil.marks.length}`}
                      <MarkDots marks={pupil.marks} />
                    </span>
                  </td>
                </tr>
              ))}
            </tbody>
          </ScrollingTable>
          <p class="row muted mark-legend">
            {Object.values(MARK_NAMES).map((name) => (
              <span key={name}>
                <i class={`mark ${name}`} /> {homeworkMessages().mark[name]}
              </span>
            ))}
          </p>
        </>
      )}
      <details class="card">
        <summary>{messages().form.items({ count: assignment.items.length })}</summary>
        <ol>
          {assignment.items.map((item, index) => (
            <li key={index}>
              <bdi>{describeItem(item)}</bdi>
            </li>
          ))}
        </ol>
      </details>
    </>
  );
}

export function AssignmentResultsView({ teaching }: TeachingProps): JSX.Element {
  const t = messages();
  const { classroom } = teaching;
  const id = getParameter("id") ?? "";
  const assignment = classroom.assignments.find((each) => each.id === id);
  const path = `/assignments/${encodeURIComponent(id)}`;
  const { value: results, error } = useClassResource<AssignmentResults>(teaching, path, REFRESH_MS);
  const wrong = results?.wrongMoves.find(
    ({ fen, move }) => fen === getParameter("fen") && move === getParameter("move"),
  );
  if (assignment && wrong) return <WrongMoveProjector {...{ teaching, assignment, wrong }} />;
  return (
    <Subview teaching={teaching} tab="homework" title={assignment?.title ?? t.tabs.homework}>
      {assignment && (
        <div class="row page-heading">
          <p class="muted">{describeDue(assignment.due)}</p>
          <div class="row">
            <Button
              icon="list"
              href={pageLink("/worksheet", { class: classroom.id, assignment: id })}
            >
              {t.results.worksheet}
            </Button>
            <Button icon="edit" href={getViewLink(classroom.id, { view: "assign", id })}>
              {t.edit}
            </Button>
          </div>
        </div>
      )}
      {assignment && results ? (
        <Results {...{ teaching, assignment, results }} />
      ) : (
        <Pending error={error} />
      )}
    </Subview>
  );
}
