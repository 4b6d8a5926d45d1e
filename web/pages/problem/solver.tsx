// Solving a shared problem against the engine's best defence.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Problem } from "#api/types";
import messages from "#locales/problem";
import { ReportButton } from "../../features/players/report";
import { type AttemptStatus, analyzeProblem, defendProblem } from "../../features/problems/calls";
import { getProblemSecret, ownProblems } from "../../features/problems/problems.section";
import { wasCancelled } from "../../platform/core/engine";
import { displayMoves } from "../../platform/core/numbering";
import { turnOf } from "../../platform/core/position";
import { replay } from "../../platform/core/rules";
import { Outbox, pause } from "../../platform/network/http";
import { HistoryValue } from "../../platform/storage/history";
import { moveDuration } from "../../ui/board/animation";
import { Board } from "../../ui/board/board";
import { playSound } from "../../ui/board/sound";
import { useLine } from "../../ui/board/use-line";
import { BoardLayout, Status } from "../../ui/controls/board-layout";
import { Button } from "../../ui/controls/button";
import { RulesName } from "../../ui/controls/rules-switch";
import { notify } from "../../ui/shell/notices";
import { describeTask } from "./caption";
import { AuthorResults, ShareDialog } from "./share";
import { ProblemUses } from "./uses";

const REPLY_PAUSE_MS = 400;

interface Attempt {
  moves: string[];
  status: AttemptStatus | "showing";
  /** Once the solution has been shown, attempts are no longer reported. */
  solution?: string[];
}

const savedAttempt = new HistoryValue<Attempt>("attempt");
const outbox = new Outbox();

function useAttempt({ id, rules, fen }: Problem): [Attempt, (change: Partial<Attempt>) => void] {
  const [attempt, setAttempt] = useState(
    savedAttempt.get() ?? { moves: [], status: "open" as const },
  );
  const update = (change: Partial<Attempt>) => {
    savedAttempt.set({ ...attempt, ...change });
    setAttempt({ ...attempt, ...change });
  };
  const { moves, status, solution } = attempt;
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const game = { rules, start: fen, moves };
    const defend = async () => {
      const delay = pause(moveDuration(moves.at(-1)) + REPLY_PAUSE_MS);
      const [reply] = await Promise.all([defendProblem(game, signal), delay]);
      if (signal.aborted) return;
      const played = reply.defence ? [...moves, reply.defence] : moves;
      const isCounted = !solution && !ownProblems.find(id);
      if (isCounted && (moves.length === 1 || reply.status === "solved")) {
        const body = { solver: `${getProblemSecret()} ${id}`, moves: played };
        outbox.send(`/problems/${id}/attempts`, { body });
      }
      if (reply.status === "solved") playSound("win");
      update({ moves: played, status: reply.status });
    };
    const solve = async () => update({ solution: (await analyzeProblem(game, signal)).solution });
    const onError = (error: unknown) => {
      if (wasCancelled(error)) return;
      notify(messages().engineFailed);
      update({ moves: moves.slice(0, -1), status: "open" });
    };
    if (status === "open" && moves.length % 2 === 1) defend().catch(onError);
    if (status === "showing" && !solution) solve().catch(onError);
    return () => controller.abort();
  }, [moves, status]);
  return [attempt, update];
}

export function Solver({ problem }: { problem: Problem }): JSX.Element {
  const t = messages();
  const { id, rules, fen, title } = problem;
  const [{ moves, status, solution }, update] = useAttempt(problem);
  const [isSharing, setSharing] = useState(location.hash === "#share");
  const token = ownProblems.find(id)?.token;
  const shownLine =
    status === "showing" && solution ? { rules, start: fen, moves: solution } : undefined;
  const frame = useLine(shownLine) ?? {
    fen: replay({ rules, start: fen, moves }).fen,
    lastMove: moves.at(-1),
  };
  const isSolverTurn = status === "open" && moves.length % 2 === 0;
  const board = (
    <Board
      rules={rules}
      fen={frame.fen}
      lastMove={frame.lastMove}
      bottom={turnOf(fen)}
      onMove={isSolverTurn ? (move) => update({ moves: [...moves, move] }) : undefined}
    />
  );
  const header = (
    <>
      <strong class="problem-title">{title || t.title}</strong>
      <RulesName rules={rules} />
    </>
  );
  const statusTexts = {
    open: isSolverTurn ? (moves.length ? t.goOn : describeTask(fen)) : t.defending,
    solved: t.solved,
    failed: t.failed,
    showing: solution ? displayMoves(rules, solution.join(" ")) : t.searching,
  };
  const closeShare = () => {
    savedAttempt.set(savedAttempt.get(), location.pathname + location.search);
    setSharing(false);
  };
  return (
    <BoardLayout title={title || t.title} header={header} board={board}>
      <Status tone={({ solved: "good", failed: "bad" } as const)[status as "solved"]}>
        {statusTexts[status]}
      </Status>
      <div class="row even">
        <Button
          icon="again"
          kind={status === "failed" ? "primary" : "plain"}
          onClick={() => update({ moves: [], status: "open" })}
        >
          {t.restart}
        </Button>
        <Button icon="eye" onClick={() => update({ moves: [], status: "showing" })}>
          {t.showSolution}
        </Button>
        <Button icon="share" onClick={() => setSharing(true)}>
          {t.share}
        </Button>
      </div>
      {token && <AuthorResults problem={problem} token={token} />}
      {(token || solution || status === "solved") && <ProblemUses {...problem} />}
      {!token && <ReportButton path={`/problem/${id}`} />}
      {isSharing && <ShareDialog problem={problem} onClose={closeShare} />}
    </BoardLayout>
  );
}
