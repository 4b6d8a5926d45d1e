import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/embed";
import terms from "#locales/terms";
import { ruleSet } from "../../platform/core/facts";
import { fenAt, findGameError, replay } from "../../platform/core/rules";
import { isSide, opponent, type Side } from "../../platform/core/types";
import { messageAsSentence } from "../../platform/i18n/errors";
import { pageLink } from "../../platform/links";
import { Board } from "../../ui/board/board";
import { BoardLayout } from "../../ui/controls/board-layout";
import { MoveList } from "../../ui/controls/move-list";
import { type EmbedProps, Failure, Header } from "./frame";

export function EmbeddedGame({ rules, query }: EmbedProps): JSX.Element {
  const [ply, setPly] = useState(Math.floor(Number(query.ply)) || 0);
  const [bottom, setBottom] = useState<Side>(isSide(query.bottom) ? query.bottom : "black");
  const game = { rules, start: query.fen || ruleSet(rules).start, moves: [query.moves ?? ""] };
  const error = findGameError(game);
  if (error)
    return (
      <Failure>
        {messages().badGame} {messageAsSentence(error)}
      </Failure>
    );

  const state = replay(game);
  const { played } = state;
  const shown = Math.max(0, Math.min(ply, played.length));
  const { black, red } = query;
  const result = isSide(query.result) || query.result === "draw" ? query.result : state.result;
  const facts = [
    (black || red) && `${black ?? "?"} – ${red ?? "?"}`,
    result && terms().result[result],
  ];
  const caption = played.length
    ? facts.filter(Boolean).join(" · ")
    : terms().turnOf({ side: terms().side[state.turn] });
  const href = pageLink("/review", { ...query, rules, ply: shown, bottom });
  const board = (
    <Board
      {...{ rules, bottom }}
      fen={fenAt(state, shown)}
      lastMove={played[shown - 1]?.move}
      numbers
      silent
    />
  );
  return (
    <BoardLayout
      title={messages().title}
      header={<Header rules={rules} href={href} />}
      board={board}
    >
      {caption && (
        <p class="embed-caption" dir="auto">
          {caption}
        </p>
      )}
      {played.length > 0 && (
        <MoveList
          rules={rules}
          moves={played}
          shown={shown}
          onShow={setPly}
          onFlip={() => setBottom(opponent(bottom))}
        />
      )}
    </BoardLayout>
  );
}
