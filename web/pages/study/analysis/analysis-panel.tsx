// The analysis beside the board: who stands better, the best lines, and the tables' verdict.
import type { JSX } from "preact";
import messages from "#locales/review";
import terms from "#locales/terms";
import { addLine } from "../../../features/studies/tree";
import { displayMoves } from "../../../platform/core/numbering";
import type { GameState, Result, Rules } from "../../../platform/core/types";
import { describeCountdown, describeReason } from "../../../platform/i18n/outcome";
import { Status } from "../../../ui/controls/board-layout";
import { Button } from "../../../ui/controls/button";
import { Toggle } from "../../../ui/controls/choice";
import { describeStanding } from "../review/verdict";
import type { StudyController } from "../state/state";
import type { Analysis, AnalysisControl, EngineLine } from "./use-analysis";

const LINE_COUNTS = [1, 2, 3, 5, 10];

interface AnalysisPanelProps extends StudyController, AnalysisControl {
  game: GameState;
  note: string | undefined;
}

function describeAnalysis({ lines: [best], tables, solved }: Analysis): string | undefined {
  const t = messages();
  if (solved && tables[0]) return t.tablesSay({ result: terms().result[tables[0].result] });
  if (!best) return undefined;
  if (best.proved) return t.forcedWin({ side: terms().side[best.score > 0 ? "black" : "red"] });
  return t.sentence({ text: describeStanding(best.expected) });
}

function Standing({ studyState, game, analysis, note, state }: AnalysisPanelProps): JSX.Element {
  const t = messages();
  if (note) return <Status tone="note">{note}</Status>;
  if (game.result && game.reason) {
    return (
      <Status>
        <p>
          <strong>{t.sentence({ text: terms().result[game.result] })}</strong>{" "}
          {describeReason(game.result, game.reason)}
        </p>
      </Status>
    );
  }
  return (
    <Status>
      <span class={`piece ${game.turn}-man`} />
      <p>
        <strong>{t.sentence({ text: terms().turnOf({ side: terms().side[game.turn] }) })}</strong>{" "}
        {state === "failed" ? t.failed : analysis && describeAnalysis(analysis)}{" "}
        {describeCountdown(studyState.tree.rules, game.quietPlies)}
      </p>
    </Status>
  );
}

/** What the move does for its player, in men or in words, colored for the side that is ahead. */
export function Score({
  score,
  proved,
  turn,
}: Pick<EngineLine, "score"> & { proved?: boolean; turn: Result }): JSX.Element {
  const leader = score > 0 ? "black" : "red";
  if (proved) {
    return (
      <span class={`score ${leader}`}>{leader === turn ? messages().wins : messages().loses}</span>
    );
  }
  const men = (Math.abs(score) / 100).toFixed(2);
  if (score === 0) return <span class="score draw">{men}</span>;
  return <span class={`score ${leader}`}>{`${leader === turn ? "+" : "−"}${men}`}</span>;
}

interface LinesProps {
  analysis: Analysis | undefined;
  rules: Rules;
  turn: Result;
  onPlay: (moves: string[]) => void;
}

function EngineLines({ analysis, onPlay, turn, rules }: LinesProps): JSX.Element {
  return (
    <ol class={analysis?.solved ? "engine-lines proved-line" : "engine-lines"}>
      {analysis?.lines.map((line, rank) => (
        <li key={rank}>
          <Score {...line} turn={turn} />
          <div>
            {line.moves.map((move, index) => (
              <button
                key={index}
                type="button"
                onClick={() => onPlay(line.moves.slice(0, index + 1))}
              >
                {displayMoves(rules, move)}
              </button>
            ))}
          </div>
        </li>
      ))}
    </ol>
  );
}

function TableMoves({ analysis, onPlay, turn, rules }: LinesProps): JSX.Element {
  const t = messages();
  const moves = analysis?.tables ?? [];
  const label = (result: Result) =>
    result === "draw" ? t.draws : result === turn ? t.wins : t.loses;
  return (
    <ol class="engine-lines table-moves">
      {[...new Set(moves.map(({ result }) => result))].map((result) => (
        <li key={result}>
          <span class={`score ${result}`}>{label(result)}</span>
          <div>
            {moves
              .filter((each) => each.result === result)
              .map(({ move }) => (
                <button key={move} type="button" onClick={() => onPlay([move])}>
                  {displayMoves(rules, move)}
                </button>
              ))}
          </div>
        </li>
      ))}
    </ol>
  );
}

function Options({ options, setOptions }: AnalysisControl): JSX.Element {
  const t = messages();
  return (
    <div class="engine-title engine-options">
      <Toggle
        label={t.endless}
        checked={options.endless}
        onChange={(endless) => setOptions({ endless })}
      />
      <select
        class="field"
        aria-label={t.lineCount}
        value={options.lines}
        onChange={(event) => setOptions({ lines: Number(event.currentTarget.value) })}
      >
        {LINE_COUNTS.map((count) => (
          <option key={count} value={count}>
            {t.lines({ count })}
          </option>
        ))}
      </select>
    </div>
  );
}

export function AnalysisPanel(props: AnalysisPanelProps): JSX.Element {
  const { studyState, edit, analysis, state, options, setOptions } = props;
  const t = messages();
  const { turn } = props.game;
  const { rules } = studyState.tree;
  const onPlay = (moves: string[]) => edit(() => addLine(studyState.tree, studyState.node, moves));
  const searches = options.on && !analysis?.solved;
  // A solved win or loss still shows its best line, which runs to the next capture or man move.
  const provedLine = analysis?.solved &&
    analysis.lines[0]?.proved && { ...analysis, lines: analysis.lines.slice(0, 1) };
  return (
    <>
      <Standing {...props} />
      <section class="card engine" aria-label={t.bestLines} data-state={state}>
        <div class="engine-title">
          <Toggle label={t.bestLines} checked={options.on} onChange={(on) => setOptions({ on })} />
          {analysis && analysis.lines.length > 0 && (
            <span class="muted">
              {analysis.solved ? t.exact : t.depth({ depth: analysis.depth })}
              {state === "thinking" && "…"}
            </span>
          )}
          {state === "failed" && (
            <Button kind="quiet" onClick={() => setOptions({})}>
              {t.onceMore}
            </Button>
          )}
        </div>
        {searches && <EngineLines {...{ analysis, onPlay, turn, rules }} />}
        {options.on && provedLine && (
          <EngineLines analysis={provedLine} {...{ onPlay, turn, rules }} />
        )}
        {Boolean(analysis?.tables.length) && <TableMoves {...{ analysis, onPlay, turn, rules }} />}
        {searches && <Options {...props} />}
      </section>
    </>
  );
}
