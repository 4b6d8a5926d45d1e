// Loaded on demand, since the first move does not need it.
import type { JSX } from "preact";
import messages from "#locales/play";
import { ShareGame } from "../../features/rooms/share-game";
import { ShareLink } from "../../features/rooms/share-link";
import { sharedLink, useHost } from "../../platform/network/host";
import type { SavedGame } from "../../platform/storage/games.section";
import { Dialog } from "../../ui/controls/dialog";

export function ShareDialog({
  game,
  onClose,
}: {
  game: SavedGame;
  onClose: () => void;
}): JSX.Element {
  const host = useHost();
  const { rules, start, moves, result, reason } = game;
  const url = sharedLink(host, "/review", {
    rules,
    fen: start,
    moves: moves.join(" "),
    result,
    reason,
  });
  return (
    <Dialog title={messages().share} onClose={onClose}>
      <ShareGame game={game} bottom={game.side ?? "black"}>
        <ShareLink
          host={host}
          url={url}
          label={messages().share}
          message={messages().shareMessage}
        />
      </ShareGame>
    </Dialog>
  );
}
