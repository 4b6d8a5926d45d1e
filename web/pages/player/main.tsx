import "../../ui/styles/forms.css";
import "../../features/players/players.css";
import "./player.css";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import messages from "#locales/player";
import playerMessages from "#locales/players";
import { Action, reportError } from "../../features/players/actions";
import { describeBot, describePlayerError, nickname, Portrait } from "../../features/players/card";
import { ChallengeDialog } from "../../features/players/challenge";
import { ReportButton } from "../../features/players/report";
import { formatDate } from "../../platform/i18n/language";
import { pageLink } from "../../platform/links";
import { useFetched } from "../../platform/network/use-fetched";
import { askMe, ensurePlayer, useMe } from "../../platform/players/me";
import { ownCard, playerToken } from "../../platform/players/player.section";
import type { Player } from "../../platform/players/types";
import { Button } from "../../ui/controls/button";
import { Confirm } from "../../ui/controls/dialog";
import { mountPage } from "../../ui/shell/mount";
import { Games } from "./games";
import { Ratings } from "./ratings";

/** The score is the asker's. */
type PlayerWithScore = Player & { score?: Record<"wins" | "draws" | "losses", number> };

const id = /\/p\/([^/]+)/.exec(location.pathname)?.[1] ?? "";

function PlayerActions({
  player,
  blocked,
}: {
  player: PlayerWithScore;
  blocked: boolean;
}): JSX.Element {
  const t = messages();
  const [asking, setAsking] = useState<"challenge" | "block">();
  const close = () => setAsking(undefined);
  const path = `/me/blocks/${player.id}`;
  const block = () => ensurePlayer().then(() => askMe(path, { body: {} }));
  const { score } = player;
  return (
    <>
      {score && score.wins + score.draws + score.losses > 0 && <p>{t.score(score)}</p>}
      {blocked && <p class="notice">{t.blocked}</p>}
      <div class="row">
        {blocked ? (
          <Action run={() => askMe(path, { method: "DELETE" })}>{playerMessages().unblock}</Action>
        ) : (
          <>
            <Button kind="primary" icon="play" onClick={() => setAsking("challenge")}>
              {t.challenge}
            </Button>
            <Button kind="quiet" onClick={() => setAsking("block")}>
              {t.block}
            </Button>
          </>
        )}
        <ReportButton path={`/p/${player.id}`} />
      </div>
      {asking === "challenge" && <ChallengeDialog to={player} onClose={close} />}
      {asking === "block" && (
        <Confirm
          title={t.blockTitle({ name: nickname(player) })}
          action={t.block}
          onConfirm={() => block().catch(reportError)}
          onClose={close}
        >
          {t.blockWarning}
        </Confirm>
      )}
    </>
  );
}

function PlayerPage(): JSX.Element {
  const t = messages();
  const me = useMe(true);
  const { value: player, error } = useFetched<PlayerWithScore>(`/players/${id}`, {
    token: playerToken(),
  });
  const title = player ? nickname(player) : t.title;
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
  if (!player) {
    return (
      <div class="column stack">
        <h1 class={error ? undefined : "visually-hidden"}>{t.title}</h1>
        {error && <p class="notice">{describePlayerError(error)}</p>}
      </div>
    );
  }
  const own = player.id === ownCard()?.id;
  const about = [
    player.bot && describeBot(player),
    player.online && !own && t.online,
    t.since({ date: formatDate(player.createdAt, { month: "long", year: "numeric" }) }),
  ];
  return (
    <div class="column stack">
      <Portrait card={player}>{about.filter(Boolean).join(" · ")}</Portrait>
      {own ? (
        <div class="row">
          <Button icon="settings" href={pageLink("/me")}>
            {t.manage}
          </Button>
        </div>
      ) : (
        <PlayerActions
          player={player}
          blocked={Boolean(me?.blocked.some(({ id }) => id === player.id))}
        />
      )}
      <Ratings player={player} />
      <Games player={player} />
    </div>
  );
}

mountPage(PlayerPage);
