// One tap to look for a game, and what there is to do until it is found.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/online";
import playerMessages from "#locales/players";
import { Action, reportError } from "../../features/players/actions";
import { describeBot, describeGame, PlayerRow } from "../../features/players/card";
import { RatedToggle, RulesChoice, sendChallenge } from "../../features/players/challenge";
import { useCountdown } from "../../features/rooms/countdown";
import { CLOCK_KINDS } from "../../features/rooms/time-control";
import type { Rules } from "../../platform/core/types";
import { showTime } from "../../platform/i18n/duration";
import { pageLink } from "../../platform/links";
import { askMe, ensurePlayer, expectGame } from "../../platform/players/me";
import { session } from "../../platform/players/player.section";
import type { MatchOptions, Me, Player } from "../../platform/players/types";
import { settings } from "../../platform/storage/settings.section";
import { Button } from "../../ui/controls/button";
import { Toggle } from "../../ui/controls/choice";
import { type Lobby, sortByLevel } from "./lists";

// Few, since each one divides the people who are waiting. The last is that of Thai events.
const CLOCKS = {
  fast: { seconds: 180, increment: 2 },
  calm: { seconds: 600, increment: 5 },
  move: CLOCK_KINDS.move.initial,
} satisfies Record<string, MatchOptions["clock"]>;

function haveSameOptions(first: MatchOptions, second: MatchOptions): boolean {
  return describeGame(first) === describeGame(second);
}

/** Gives the address of the player's game, if they are in one by then. */
async function seek({ rules, clock, rated }: MatchOptions): Promise<string | undefined> {
  await ensurePlayer();
  expectGame();
  const { playing } = await askMe("/seeks", { body: { rules, clock, rated } });
  const live = playing.find((game) => !game.clock.days);
  return live && pageLink(`/r/${live.room}`);
}

function ClockButton(props: { name: keyof typeof CLOCKS; lobby: Lobby | undefined }): JSX.Element {
  const { rules, rated } = settings();
  const requested = { rules, rated, clock: CLOCKS[props.name] };
  const count = props.lobby?.seeks.find((each) => haveSameOptions(each, requested))?.count;
  const { title, text } = messages().clocks[props.name];
  return (
    <Action kind="primary" run={() => seek(requested)}>
      <strong>{title}</strong>
      <span>{count ? messages().waitingCount({ count }) : text}</span>
    </Action>
  );
}

/** Those who are waiting on other terms than these. */
function OtherSeeks({
  lobby,
  shown,
}: {
  lobby: Lobby | undefined;
  shown: MatchOptions[];
}): JSX.Element {
  const others =
    lobby?.seeks.filter((each) => !shown.some((own) => haveSameOptions(each, own))) ?? [];
  return (
    <>
      {others.map((each) => (
        <div key={describeGame(each)} class="offer">
          <span class="link-text">
            <strong>{messages().waitingCount(each)}</strong>
            <span class="muted">{describeGame(each)}</span>
          </span>
          <Action run={() => seek(each)}>{messages().play}</Action>
        </div>
      ))}
    </>
  );
}

/** The nearest in rating. While a rating is unsure, the gentlest is the kindest guess. */
function chooseBot(me: Me, rules: Rules, bots: Player[]): Player | undefined {
  const { rating, provisional } = me.ratings[rules];
  const gap = (bot: Player) => (provisional ? 0 : Math.abs(bot.ratings[rules].rating - rating));
  return sortByLevel(bots).sort((first, second) => gap(first) - gap(second))[0];
}

function SeekAlert({ me, rules }: { me: Me; rules: Rules }): JSX.Element {
  const t = messages().alert;
  const [pending, setPending] = useState<boolean>();
  const setAlert = (enabled: boolean) => {
    setPending(enabled);
    askMe("/me/alert", enabled ? { body: { rules } } : { method: "DELETE" })
      .catch(reportError)
      .finally(() => setPending(undefined));
  };
  return (
    <div>
      <Toggle label={t.label} checked={pending ?? me.alert !== null} onChange={setAlert} />
      {me.alert && <p class="muted">{t.about}</p>}
    </div>
  );
}

function Seeking({
  me,
  own,
  lobby,
}: {
  me: Me;
  own: MatchOptions;
  lobby: Lobby | undefined;
}): JSX.Element {
  const t = messages();
  const bot = chooseBot(me, own.rules, lobby?.bots ?? []);
  return (
    <>
      <div class="offer">
        <span class="link-text" role="status">
          <strong class="waiting-line">{t.seeking}</strong>
          <span class="muted">{describeGame(own)}</span>
        </span>
        <Action run={() => askMe("/seeks", { method: "DELETE" })}>{t.stop}</Action>
      </div>
      <OtherSeeks lobby={lobby} shown={[own]} />
      <SeekAlert me={me} rules={own.rules} />
      <p class="divided">{t.meanwhile}</p>
      <div class="row even">
        <Button icon="puzzle" href={pageLink("/puzzle")}>
          {t.solve}
        </Button>
        <Button icon="play" href={pageLink("/")}>
          {t.computer}
        </Button>
      </div>
      {bot && (
        <div class="offer">
          <PlayerRow card={bot}>{describeBot(bot)}</PlayerRow>
          <Action run={() => sendChallenge(own, { to: bot.id })}>{t.playBot}</Action>
        </div>
      )}
    </>
  );
}

export function QuickMatch(props: { me: Me | undefined; lobby: Lobby | undefined }): JSX.Element {
  const { me, lobby } = props;
  const t = messages();
  const { rules, rated } = settings();
  const names = Object.keys(CLOCKS) as (keyof typeof CLOCKS)[];
  const wait = useCountdown(me?.waitIn ?? 0, me?.waitIn ? session().heardAt : undefined, 1000);
  return (
    <section class="card stack quick-match" aria-label={t.quick}>
      {me?.seek ? (
        <Seeking me={me} own={me.seek} lobby={lobby} />
      ) : (
        <>
          <h2>{t.quick}</h2>
          <RulesChoice />
          {wait > 0 ? (
            <p class="notice">
              {playerMessages().errors["left-games"]} <span role="timer">{showTime(wait)}</span>
            </p>
          ) : (
            <div class="quick-clocks">
              {names.map((name) => (
                <ClockButton key={name} name={name} lobby={lobby} />
              ))}
            </div>
          )}
          <RatedToggle />
          {me?.alert && <SeekAlert me={me} rules={rules} />}
          <OtherSeeks
            lobby={lobby}
            shown={names.map((name) => ({ rules, rated, clock: CLOCKS[name] }))}
          />
          {!me && <p class="muted">{t.noAccount}</p>}
        </>
      )}
    </section>
  );
}
