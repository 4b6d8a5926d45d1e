import type { JSX } from "preact";
import messages from "#locales/rooms";
import { pageLink } from "../../platform/links";
import type { Room } from "./types";

/** The room's page fetches that game, and passes on to its review. */
export function gameLink(room: string, game: number, side?: string): string {
  return pageLink(`/r/${room}`, { game, side });
}

/** Links to the games from before a rematch. */
export function EarlierGames({ room }: { room: Room }): JSX.Element | null {
  const numbers = Array.from({ length: room.game - 1 }, (_, index) => index + 1);
  return numbers.length ? (
    <p class="earlier-games">
      {numbers.map((number) => (
        <a key={number} href={gameLink(room.id, number)}>
          {messages().earlier({ number })}
        </a>
      ))}
    </p>
  ) : null;
}
