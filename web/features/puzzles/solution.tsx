// The solution with its idea in words, to step through.
import type { JSX } from "preact";
import messages from "#locales/puzzle";
import terms from "#locales/terms";
import themeMessages from "#locales/themes";
import { displayMoves } from "../../platform/core/numbering";
import { turnOf } from "../../platform/core/position";
import { opponent } from "../../platform/core/types";
import { say } from "../../platform/i18n/messages";
import type { Puzzle } from "../../platform/puzzles/types";
import { Button } from "../../ui/controls/button";
import { Stepper } from "../../ui/controls/move-list";
import type { Solver } from "./use-solver";

export function describeStep(puzzle: Puzzle, { steps }: Solver, ply: number): string {
  const role = puzzle.roles[ply];
  const them = terms().side[opponent(turnOf(puzzle.fen))];
  return role ? say(themeMessages().role[role], { them, count: steps[ply]?.victims.length }) : "";
}

export function Solution({ puzzle, solver }: { puzzle: Puzzle; solver: Solver }): JSX.Element {
  const t = messages();
  const { theme } = themeMessages();
  const { steps, shown, show } = solver;
  return (
    <section class="card puzzle-solution" aria-label={t.solution}>
      <h2>{puzzle.themes.map((each) => theme[each].name).join(" · ")}</h2>
      <p>{theme[puzzle.themes[0]].idea}</p>
      <ol>
        {steps.map(({ move, side }, ply) => (
          <li key={`${ply} ${move}`}>
            <button type="button" aria-current={ply + 1 === shown} onClick={() => show(ply + 1)}>
              <span class={`piece ${side}-man`} />
              <b>{displayMoves(puzzle.rules, move)}</b>
              <span>{describeStep(puzzle, solver, ply)}</span>
            </button>
          </li>
        ))}
      </ol>
      <div class="puzzle-stepper">
        <Stepper shown={shown} count={steps.length} onShow={show} />
        <Button kind="quiet" onClick={solver.restart}>
          {t.replay}
        </Button>
      </div>
    </section>
  );
}
