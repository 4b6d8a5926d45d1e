// A player in a line of text or a list.
import type { ComponentChildren, JSX } from "preact";
import messages from "#locales/players";
import terms from "#locales/terms";
import { pageLink } from "../../platform/links";
import { describeError } from "../../platform/network/errors";
import { nameOf } from "../../platform/players/player.section";
import type { Card, MatchOptions } from "../../platform/players/types";
import { Image } from "../../ui/controls/picture";
import { describeClock, describeTime } from "../rooms/time-control";

export function nickname(card: Card | null): string {
  return card ? nameOf(card) : messages().deleted;
}

export function playerLink(card: Card): string {
  return pageLink(`/p/${card.id}`);
}

/** A provisional rating has a question mark. */
export function showRating({ rating, provisional }: Pick<Card, "rating" | "provisional">): string {
  return rating === undefined ? "" : `${Math.round(rating)}${provisional ? "?" : ""}`;
}

export function describeGame({ rules, clock, rated }: MatchOptions): string {
  const t = messages();
  const { seconds = 0, increment } = clock;
  const time = increment
    ? t.addedTime({ time: describeTime(seconds), increment })
    : describeClock(clock);
  return [terms().rulesShort[rules], time, rated ? t.rated : t.casual].join("\u00a0· ");
}

export function describeBot({ level }: Card): string {
  return level ? messages().botAt({ level }) : messages().isBot;
}

export function describePlayerError(error: unknown): string {
  return describeError(error, messages().errors);
}

export function RatingChange({ change }: { change: number }): JSX.Element {
  const points = Math.round(change);
  return (
    <span class={points < 0 ? "change down" : "change"}>
      {points < 0 ? `−${-points}` : `+${points}`}
    </span>
  );
}

export function BotTag({ card }: { card: Card | null | undefined }): JSX.Element | null {
  return card?.bot ? <span class="bot-tag">{messages().bot}</span> : null;
}

export function PlayerName({ card }: { card: Card | null }): JSX.Element {
  return (
    <span class="named">
      <BotTag card={card} />
      <strong>{nickname(card)}</strong>
      {card?.rating !== undefined && <span class="muted">{showRating(card)}</span>}
    </span>
  );
}

/** The inside of a row of a `.link-list`. */
export function PlayerRow(props: { card: Card | null; children?: ComponentChildren }): JSX.Element {
  return (
    <>
      <Image card={props.card} />
      <span class="link-text">
        <PlayerName card={props.card} />
        {props.children && <span class="muted">{props.children}</span>}
      </span>
    </>
  );
}

/** The head of a page that is about one player. */
export function Portrait(props: { card: Card; children: ComponentChildren }): JSX.Element {
  return (
    <div class="portrait">
      <Image card={props.card} />
      <div>
        <h1 class="named">
          <BotTag card={props.card} />
          {nickname(props.card)}
        </h1>
        <p class="muted">{props.children}</p>
      </div>
    </div>
  );
}
