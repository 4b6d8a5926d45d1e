// Composing a problem: an editor, with the engine's verdict after each change.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Problem } from "#api/types";
import messages from "#locales/problem";
import { usePositionEditor } from "../../features/editor/position-editor";
import { analyzeProblem, type ProblemAnalysis } from "../../features/problems/calls";
import { getProblemSecret, ownProblems } from "../../features/problems/problems.section";
import { displayMoves } from "../../platform/core/numbering";
import { piecesOf, turnOf, writeFen } from "../../platform/core/position";
import { findGameError, replay } from "../../platform/core/rules";
import { isRules, type Rules } from "../../platform/core/types";
import { messageAsSentence } from "../../platform/i18n/errors";
import { pageLink } from "../../platform/links";
import { hasNoServer, useHost } from "../../platform/network/host";
import { requestWithRetry } from "../../platform/network/http";
import { HistoryValue } from "../../platform/storage/history";
import { settings } from "../../platform/storage/settings.section";
import { Board } from "../../ui/board/board";
import { Diagram } from "../../ui/board/diagram";
import { BoardLayout, Status } from "../../ui/controls/board-layout";
import { Button } from "../../ui/controls/button";
import { RulesSwitch } from "../../ui/controls/rules-switch";
import { useSubmission } from "../../ui/controls/submission";
import { describeTask } from "./caption";
import { ProblemUses } from "./uses";

const DEBOUNCE_MS = 400;
const MAX_TITLE_LENGTH = 80;

type Draft = Omit<Problem, "id">;

const savedDraft = new HistoryValue<Draft>("draft");

function readDraft(): Draft {
  const query = new URLSearchParams(location.search);
  const named = query.get("rules");
  const rules = isRules(named) ? named : settings().rules;
  const game = { rules, start: query.get("fen") ?? "", moves: [] };
  const fen = findGameError(game) ? writeFen("black", new Map()) : replay(game).start;
  return savedDraft.get() ?? { rules, fen, title: "" };
}

/** Undefined while the engine searches, and null if it could not be loaded. */
function useAnalysis(rules: Rules, fen: string | undefined): ProblemAnalysis | null | undefined {
  const key = `${rules} ${fen}`;
  const [result, setResult] = useState<{ key: string; analysis: ProblemAnalysis | null }>();
  useEffect(() => {
    if (!fen) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(async () => {
      const analysis = await analyzeProblem({ rules, start: fen, moves: [] }, signal).catch(
        () => null,
      );
      if (!signal.aborted) setResult({ key, analysis });
    }, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key]);
  return result?.key === key ? result.analysis : undefined;
}

function OwnProblems(): JSX.Element | null {
  const problems = ownProblems.get();
  return problems.length ? (
    <section class="stack" aria-label={messages().compose.own}>
      <h2>{messages().compose.own}</h2>
      <div class="problem-list">
        {problems.map(({ id, rules, fen, title }) => (
          <a key={id} href={pageLink(`/problem/${id}`)}>
            <Diagram rules={rules} fen={fen} bottom={turnOf(fen)} />
            {title || describeTask(fen)}
          </a>
        ))}
      </div>
    </section>
  ) : null;
}

export function Composer(): JSX.Element {
  const t = messages().compose;
  const host = useHost();
  const [draft, setDraft] = useState(readDraft);
  const { rules, fen, title } = draft;
  const update = (change: Partial<Draft>) => {
    savedDraft.set({ ...draft, ...change });
    setDraft({ ...draft, ...change });
  };
  const editor = usePositionEditor(fen, (next) => update({ fen: next }));
  const game = { rules, start: fen, moves: [] };
  const error = findGameError(game);
  const isPlayable = !error && !replay(game).result;
  const analysis = useAnalysis(rules, isPlayable ? fen : undefined);
  const submission = useSubmission(async () => {
    const body = { ...draft, token: getProblemSecret() };
    const { id, token } = await requestWithRetry<{ id: string; token: string }>("/problems", {
      body,
    });
    ownProblems.put({ ...draft, id, token, time: Date.now() });
    location.assign(`${pageLink(`/problem/${id}`)}#share`);
  });

  const describeState = () => {
    if (error && piecesOf(fen).size > 1) return messageAsSentence(error);
    if (!isPlayable) return t.placePieces;
    if (!analysis) return analysis === null ? messages().engineFailed : messages().searching;
    const { verdict, proved } = analysis;
    return `${t.verdicts[verdict]} ${verdict === "unknown" ? "" : proved ? t.proved : t.estimated}`;
  };
  // An author may know of a win that is too deep for the engine, but not of one that it disproves.
  const canShare =
    analysis && (analysis.verdict === "win" || !analysis.proved) && !hasNoServer(host);
  const header = (
    <>
      <RulesSwitch rules={rules} onChange={(next) => update({ rules: next })} />
      <Button
        kind="primary"
        icon="share"
        disabled={!canShare}
        onClick={() => submission.onSubmit()}
      >
        {messages().share}
      </Button>
    </>
  );
  const board = (
    <Board
      rules={rules}
      fen={fen}
      bottom={turnOf(fen)}
      numbers
      silent
      onSquare={editor.paintSquare}
    />
  );
  return (
    <BoardLayout title={t.title} header={header} board={board}>
      <Status tone={analysis?.verdict === "win" ? "good" : "plain"}>{describeState()}</Status>
      {editor.brushChoice}
      {submission.errorAlert}
      {analysis?.verdict === "win" && (
        <div class="card stack">
          <p>{t.solution({ moves: displayMoves(rules, analysis.solution.join(" ")) })}</p>
          <p class={analysis.alternatives.length ? "notice" : "muted"}>
            {analysis.alternatives.length
              ? t.alternatives({ moves: displayMoves(rules, analysis.alternatives.join(", ")) })
              : t.unique}
          </p>
        </div>
      )}
      {editor.turnChoice}
      <label>
        <span class="muted">{t.titleLabel}</span>
        <input
          class="field"
          maxLength={MAX_TITLE_LENGTH}
          value={title}
          onInput={(event) => update({ title: event.currentTarget.value })}
        />
      </label>
      {canShare ? (
        <ProblemUses {...draft} />
      ) : (
        <Button icon="upload" href={pageLink("/scan")}>
          {t.fromImage}
        </Button>
      )}
      <OwnProblems />
    </BoardLayout>
  );
}
