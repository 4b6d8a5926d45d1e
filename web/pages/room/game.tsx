// A room with its board, for a player or a spectator.
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import messages from "#locales/room";
import { OpeningName } from "../../features/openings/opening-name";
import { ReportButton } from "../../features/players/report";
import { showCode } from "../../features/rooms/code";
import { EarlierGames } from "../../features/rooms/earlier-games";
import { isLiveGame, PHRASES } from "../../features/rooms/types";
import { fenAt, legalMoves, replay } from "../../platform/core/rules";
import { opponent } from "../../platform/core/types";
import { useFetched } from "../../platform/network/use-fetched";
import type { FinishedGame } from "../../platform/players/types";
import { settings } from "../../platform/storage/settings.section";
import { Board } from "../../ui/board/board";
import { BoardLayout } from "../../ui/controls/board-layout";
import { Button } from "../../ui/controls/button";
import { Confirm, Dialog } from "../../ui/controls/dialog";
import { MoveList } from "../../ui/controls/move-list";
import { awaitsMove } from "./connection";
import { Controls, type Sheet } from "./controls";
import type { RoomProps } from "./lobby";
import type { RoomNotification } from "./notifications";
import { Players } from "./players";
import { RoomStatus } from "./room-status";
import { ShareDialog } from "./share";
import { useWakeLock } from "./use-wake-lock";

// Long enough to see the move that forced it.
const AUTO_CAPTURE_MS = 450;

function OpenSheet(props: RoomProps & { sheet: Sheet; onClose: () => void }): JSX.Element | null {
  const { connection, room, sheet, onClose } = props;
  const t = messages();
  if (sheet !== "chat" && sheet !== "share") {
    const [title, action, warning] = {
      resign: [t.resignTitle, t.tools.resign, t.resignWarning({ who: t.who[room.kind] })],
      "offer-draw": [t.drawTitle, t.tools.draw, t.drawWarning],
      "call-off": [t.callOffTitle, t.tools.callOff, t.callOffWarning],
    }[sheet] as [string, string, string];
    return room.status === "finished" ? null : (
      <Confirm {...{ title, action, onClose }} onConfirm={() => connection.act(sheet)}>
        {warning}
      </Confirm>
    );
  }
  if (sheet === "share") return <ShareDialog {...props} />;
  return (
    <Dialog title={t.chatTitle} onClose={onClose}>
      <div class="phrases">
        {PHRASES.map((phrase) => (
          <Button
            key={phrase}
            onClick={() => {
              connection.act("say", phrase);
              onClose();
            }}
          >
            {t.phrases[phrase]}
          </Button>
        ))}
      </div>
      <p class="muted">{t.chatNote}</p>
    </Dialog>
  );
}

export function Game(props: RoomProps & { notifications: RoomNotification }): JSX.Element {
  const { connection, room, notifications } = props;
  const { side, unsent } = connection;
  const { rules, start } = room;
  const moves = unsent && awaitsMove(room, unsent) ? [...room.moves, unsent.move] : room.moves;
  const line = `${room.game} ${moves.join(" ")}`;
  const game = useMemo(() => replay({ rules, start, moves }), [rules, start, line]);

  // Each of these lasts only until the game moves on.
  const [viewedPly, setViewedPly] = useState({ line: "", plies: 0 });
  const [note, setNote] = useState<{ plies: number; game: number; text: string | undefined }>();
  const [sheet, setSheet] = useState<{ game: number; name: Sheet }>();
  const [flipped, setFlipped] = useState(false);

  useWakeLock(side !== undefined && isLiveGame(room));

  const shown = viewedPly.line === line ? viewedPly.plies : moves.length;
  const show = (plies: number) => setViewedPly({ line: plies === moves.length ? "" : line, plies });
  const latest = shown === moves.length;
  const mayMove = latest && room.status === "playing" && game.turn === side && !unsent;
  const own = side ?? "black";
  const play = (move: string) => {
    // The board may have just explained this very move.
    setNote((last) => last && { ...last, plies: moves.length + 1 });
    connection.play(move);
  };
  const { premoves, autoCapture } = settings();
  const mayPremove = premoves && latest && room.status === "playing" && game.turn !== side;
  useEffect(() => {
    const [only, another] = mayMove && autoCapture ? legalMoves(rules, game.fen) : [];
    if (!only?.victims.length || another) return undefined;
    const timer = setTimeout(() => play(only.move), AUTO_CAPTURE_MS);
    return () => clearTimeout(timer);
  }, [line, mayMove, autoCapture]);

  const opponentId = side && room.players[opponent(side)]?.player;
  const ownId = side && room.rated && room.result && room.players[side]?.player;
  const path = ownId ? `/players/${ownId}/games?room=${room.id}` : undefined;
  const records = useFetched<{ games: FinishedGame[] }>(path).value;
  const currentNote =
    note?.game === room.game && note.plies === moves.length ? note.text : undefined;

  return (
    <BoardLayout
      title={messages().room({ code: showCode(room.id) })}
      scene={room.game}
      header={
        <Players
          connection={connection}
          room={room}
          notifications={notifications}
          turn={game.turn}
          first={own}
        />
      }
      board={
        <Board
          rules={rules}
          fen={fenAt(game, shown)}
          lastMove={moves[shown - 1]}
          bottom={flipped ? opponent(own) : own}
          onMove={mayMove ? play : undefined}
          premoves={mayPremove ? side : undefined}
          onNote={(text) => setNote({ game: room.game, plies: moves.length, text })}
        />
      }
    >
      <RoomStatus
        connection={connection}
        room={room}
        notifications={notifications}
        game={game}
        rated={records?.games.find((each) => each.game === room.game)}
        note={currentNote}
        onReturn={latest ? undefined : () => show(moves.length)}
      />
      <Controls
        connection={connection}
        room={room}
        onOpen={(name) => setSheet({ game: room.game, name })}
      />
      <MoveList
        rules={rules}
        moves={game.played}
        shown={shown}
        onShow={show}
        onFlip={() => setFlipped(!flipped)}
      />
      <OpeningName game={{ rules, start, moves: moves.slice(0, shown) }} />
      <EarlierGames room={room} />
      <ReportButton path={opponentId ? `/p/${opponentId}` : `/r/${room.id}`} />
      {sheet?.game === room.game && (
        <OpenSheet {...props} sheet={sheet.name} onClose={() => setSheet(undefined)} />
      )}
    </BoardLayout>
  );
}
