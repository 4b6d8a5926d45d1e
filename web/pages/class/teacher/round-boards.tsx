// One round of the day's games: every online board at once, and each result to enter.
import type { JSX } from "preact";
import homeworkMessages from "#locales/homework";
import messages from "#locales/teach";
import terms from "#locales/terms";
import type { ClassGame } from "../../../features/classes/types";
import type { Room } from "../../../features/rooms/types";
import { useRooms } from "../../../features/rooms/use-rooms";
import type { Result, Side } from "../../../platform/core/types";
import { pageLink } from "../../../platform/links";
import { Diagram } from "../../../ui/board/diagram";
import { Icon } from "../../../ui/controls/icon";
import { getPlayerName } from "../parts";
import { notifyOnError, type TeachingProps } from "./context";
import { ConfirmButton } from "./controls";

const REFRESH_MS = 2000;

function BoardCard({
  teaching,
  game,
  room,
}: TeachingProps & { game: ClassGame; room: Room | undefined }): JSX.Element {
  const t = messages().room;
  const { date, round, board } = game;
  // A second press of the chosen result clears it.
  const renderButton = (result: Result, side?: Side) => (
    <button
      type="button"
      class="result-button"
      aria-pressed={game.result === result}
      onClick={() =>
        notifyOnError(
          teaching.act({
            type: "result",
            date,
            round,
            board,
            result: game.result === result ? null : result,
          }),
        )
      }
    >
      {side && <span class={`piece ${side}-man`} role="img" aria-label={terms().result[side]} />}
      <bdi>{side ? getPlayerName(game[side]) : terms().result.draw}</bdi>
      {side && game.result === side && <Icon name="trophy" />}
    </button>
  );
  if (!game.red) {
    return (
      <li class="card">
        <h4 class="muted">{homeworkMessages().bye}</h4>
        <bdi>{getPlayerName(game.black)}</bdi>
      </li>
    );
  }
  return (
    <li class="card">
      <h4 class="muted">{t.board({ number: board })}</h4>
      {room && (
        <a href={pageLink(`/r/${room.id}`, { watch: 1 })} aria-label={t.watch({ number: board })}>
          <Diagram rules={room.rules} fen={room.fen} lastMove={room.moves.at(-1)} />
        </a>
      )}
      {renderButton("black", "black")}
      {renderButton("red", "red")}
      {renderButton("draw")}
    </li>
  );
}

interface RoundBoardsProps extends TeachingProps {
  date: string;
  round: number;
  games: ClassGame[];
  /** Whether finished games keep their boards on show too. */
  isWatched: boolean;
}

export function RoundBoards({
  teaching,
  date,
  round,
  games,
  isWatched,
}: RoundBoardsProps): JSX.Element {
  const t = messages().room;
  const ids = games.flatMap(({ room, result }) => (room && (isWatched || !result) ? [room] : []));
  const { found } = useRooms(ids, undefined, REFRESH_MS);
  return (
    <section class="homework-list">
      <div class="row page-heading">
        <h3>{t.round({ number: round })}</h3>
        {games.every(({ result }) => !result) && (
          <ConfirmButton
            label={t.unpair}
            warning={t.unpairWarning}
            icon="undo"
            work={() => teaching.act({ type: "unpair", date, round })}
          />
        )}
      </div>
      {isWatched && <p class="muted">{ids.length > 0 ? t.onlineNote : t.boardNote}</p>}
      <ol class="board-cards">
        {games.map((game) => {
          const room = game.room && ids.includes(game.room) ? found[game.room] : undefined;
          return (
            <BoardCard
              key={game.board}
              {...{ teaching, game }}
              room={room === "gone" ? undefined : room}
            />
          );
        })}
      </ol>
    </section>
  );
}
