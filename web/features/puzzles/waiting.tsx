// An empty board, for while a puzzle loads or when there is none.
import type { ComponentChildren, JSX } from "preact";
import messages from "#locales/puzzle";
import { Diagram } from "../../ui/board/diagram";
import { BoardLayout, Status } from "../../ui/controls/board-layout";

interface WaitingProps {
  header?: ComponentChildren;
  error?: string | undefined;
  children?: ComponentChildren;
}

export function Waiting({ header, error, children }: WaitingProps): JSX.Element {
  const t = messages();
  const board = <Diagram rules="american" fen="B:W:B" label={error ?? t.loading} />;
  return (
    <BoardLayout title={t.heading} header={header} board={board}>
      <Status tone={error ? "bad" : "plain"}>{error ?? t.loading}</Status>
      {children}
    </BoardLayout>
  );
}
