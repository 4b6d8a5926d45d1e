// Small pieces that the teacher's views and the pupil's share.
import type { ComponentChildren, JSX } from "preact";
import messages from "#locales/homework";
import type { ClassGame, GamePlayer } from "../../features/classes/types";
import { Icon } from "../../ui/controls/icon";

export function BackLink(props: { href: string; children: ComponentChildren }): JSX.Element {
  return (
    <a class="chip back-link" href={props.href}>
      <Icon name="previous" />
      <bdi>{props.children}</bdi>
    </a>
  );
}

export function getPlayerName(player: GamePlayer | null): string {
  return player ? (player.name ?? messages().formerPupil) : messages().bye;
}

/** The game from the side of the pupil with `pupilId`. */
export function describeOwnGame(game: ClassGame, pupilId: string): string {
  const t = messages().game;
  if (!game.red) return t.bye;
  const side = game.black.id === pupilId ? "black" : "red";
  const name = getPlayerName(side === "black" ? game.red : game.black);
  if (!game.result) return t.against({ name });
  return (game.result === "draw" ? t.drew : game.result === side ? t.won : t.lost)({ name });
}
