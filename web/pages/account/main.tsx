// All that a player decides for themselves. What others see is on the player's page.
import { ExpiryNote } from "../../features/expiry/expiry-note";
import "../../ui/styles/forms.css";
import "../../features/players/players.css";
import "./account.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/account";
import playerMessages from "#locales/players";
import { Action, reportError } from "../../features/players/actions";
import { describePlayerError, PlayerRow, Portrait, playerLink } from "../../features/players/card";
import { PushToggle } from "../../features/players/push";
import { NoRooms } from "../../features/rooms/host";
import { hasNoServer, type KnownHost, useHost } from "../../platform/network/host";
import { asApiError } from "../../platform/network/http";
import { askMe, callAsMe, ensurePlayer, useMe } from "../../platform/players/me";
import { NOBODY, ownCard, savedPlayer, session } from "../../platform/players/player.section";
import { syncNow } from "../../platform/players/sync";
import type { Card, Me } from "../../platform/players/types";
import { pageProfile, saveProfile } from "../../platform/storage/profiles";
import { exportProgress } from "../../platform/storage/transfer";
import { Button } from "../../ui/controls/button";
import { Confirm } from "../../ui/controls/dialog";
import { saveFile } from "../../ui/controls/save-file";
import { mountPage } from "../../ui/shell/mount";
import { notify } from "../../ui/shell/notices";
import { Devices, Recovery } from "./devices";
import { linkedCode, SignIn } from "./sign-in";

function Blocked({ me }: { me: Me }): JSX.Element | null {
  return me.blocked.length ? (
    <section class="labelled" aria-label={messages().blocked}>
      <h2>{messages().blocked}</h2>
      <ul class="card link-list">
        {me.blocked.map((card) => (
          <li key={card.id}>
            <a href={playerLink(card)}>
              <PlayerRow card={{ ...card, rating: undefined }} />
            </a>
            <Action run={() => askMe(`/me/blocks/${card.id}`, { method: "DELETE" })}>
              {playerMessages().unblock}
            </Action>
          </li>
        ))}
      </ul>
    </section>
  ) : null;
}

interface ExportPage {
  games: object[];
  next: string | null;
}

/** A progress file, which Settings can import, with all that the server holds added to it. */
async function exportEverything({ id }: Card): Promise<void> {
  await syncNow();
  const { next: second, ...server } = await callAsMe<ExportPage>("/me/export");
  for (let next = second; next; ) {
    const page = await callAsMe<ExportPage>(`/me/export?before=${next}`);
    server.games.push(...page.games);
    next = page.next;
  }
  const file = { ...JSON.parse(exportProgress()), server };
  saveFile(`makhos-${id}.json`, `${JSON.stringify(file)}\n`, "application/json");
}

async function deletePlayer(): Promise<void> {
  await callAsMe("/me", { method: "DELETE" }).catch((error) => {
    // The first try went through, and its reply was lost.
    if (asApiError(error).status !== 401) throw error;
  });
  savedPlayer.update(() => NOBODY);
  saveProfile({ id: pageProfile, card: undefined, label: undefined });
  notify(messages().data.deleted);
}

function Data({ card }: { card: Card }): JSX.Element {
  const t = messages().data;
  const [deleting, setDeleting] = useState(false);
  return (
    <section class="card stack" aria-label={t.title}>
      <div>
        <h2>{t.title}</h2>
        <p class="muted">{t.what}</p>
        <ExpiryNote path="/me" token={savedPlayer.get().token ?? undefined} />
      </div>
      <div class="row even">
        <Action icon="download" run={() => exportEverything(card)}>
          {t.export}
        </Action>
        <Button icon="trash" onClick={() => setDeleting(true)}>
          {t.delete}
        </Button>
      </div>
      {deleting && (
        <Confirm
          title={t.deleteTitle}
          action={t.delete}
          onConfirm={() => deletePlayer().catch(reportError)}
          onClose={() => setDeleting(false)}
        >
          {t.deleteWarning}
        </Confirm>
      )}
    </section>
  );
}

function Account({ card, host }: { card: Card; host: KnownHost }): JSX.Element {
  const t = messages();
  const me = useMe(true);
  const { streamError, synced, syncError } = session();
  const error = streamError ?? syncError;
  return (
    <>
      <Portrait card={card}>{t.strangersSee}</Portrait>
      <div class="row even">
        <Action icon="again" run={() => askMe("/me/nickname", { body: {} })}>
          {t.drawAgain}
        </Action>
        <Button icon="review" href={playerLink(card)}>
          {t.ownPage}
        </Button>
      </div>
      <p class={error ? "notice" : "notice good"} role="status">
        {error ? `${t.notSynced} ${describePlayerError(error)}` : synced ? t.synced : t.syncing}
      </p>
      {me && (
        <>
          <Recovery me={me} />
          <Devices me={me} host={host} />
          <PushToggle me={me} />
          <Blocked me={me} />
        </>
      )}
      <Data card={card} />
      {me && (
        <details>
          <summary>{t.signIn.another}</summary>
          <SignIn />
        </details>
      )}
    </>
  );
}

function Stranger(): JSX.Element {
  const t = messages();
  return (
    <>
      <h1>{t.title}</h1>
      {session().isRejected && <p class="notice">{playerMessages().errors["bad-token"]}</p>}
      <section class="card stack">
        <p>{t.description}</p>
        <Action kind="primary" icon="plus" run={ensurePlayer}>
          {t.make}
        </Action>
      </section>
      <SignIn />
    </>
  );
}

function AccountPage(): JSX.Element {
  const host = useHost();
  const card = ownCard();
  let body = card ? <Account key={card.id} card={card} host={host} /> : <Stranger />;
  if (hasNoServer(host) || linkedCode()) {
    body = (
      <>
        <h1>{messages().title}</h1>
        {hasNoServer(host) ? <NoRooms /> : <SignIn key={linkedCode()} />}
      </>
    );
  }
  return <div class="column stack account">{body}</div>;
}

mountPage(AccountPage, () => messages().title);
