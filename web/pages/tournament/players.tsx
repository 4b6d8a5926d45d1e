// The list of players, and the form for joining.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import events from "#locales/events";
import messages from "#locales/tournament";
import type { Entrant, Tournament } from "../../features/tournaments/types";
import { Button, IconButton } from "../../ui/controls/button";
import { useSubmission } from "../../ui/controls/submission";
import { OrderDialog } from "./order-dialog";
import { formatPoints, Name } from "./parts";
import {
  AddDialog,
  canRemovePlayers,
  EntrantFields,
  PlayerDialog,
  RemoveDialog,
} from "./roster-dialogs";
import { SharedLink } from "./shared-link";
import { canEnterResults, describeRejection, type Live } from "./use-event";

/** One list for each team of a team event, in board order, or else for each division. */
function groupPlayers(event: Tournament): [string, Entrant[]][] {
  const groups = new Map<string, Entrant[]>();
  for (const entrant of event.players) {
    const title = [entrant.division, event.teamBoards && entrant.team].filter(Boolean).join(" · ");
    groups
      .set(title, groups.get(title) ?? [])
      .get(title)
      ?.push(entrant);
  }
  for (const list of groups.values())
    list.sort((a, b) => (a.boardOrder ?? 0) - (b.boardOrder ?? 0));
  return [...groups];
}

function LineUpButton(props: { live: Live; team: string; members: Entrant[] }): JSX.Element {
  const { live, team } = props;
  const { event } = live;
  const t = messages().lineUp;
  const [isOpen, setOpen] = useState(false);
  const isRegistering = event.status === "waiting";
  const getOrder = ({ nextBoard }: Entrant) => (isRegistering ? 0 : (nextBoard ?? 99));
  const members = props.members
    .filter(({ withdrawn, skipping }) => isRegistering || !(withdrawn || skipping))
    .sort((a, b) => getOrder(a) - getOrder(b));
  const labels = members.map((_, index) =>
    index < event.teamBoards
      ? t.board({ number: index + 1 })
      : t.reserveNumber({ number: index + 1 - event.teamBoards }),
  );
  const title = isRegistering ? t.register : t.choose;
  return (
    <>
      <Button kind="quiet" icon="list" disabled={members.length < 2} onClick={() => setOpen(true)}>
        {title}
      </Button>
      {isOpen && (
        <OrderDialog
          live={live}
          type="line-up"
          title={`${title}: ${team}`}
          about={isRegistering ? t.registerAbout : t.about[event.lineUp]}
          players={members.map(({ id }) => id)}
          labels={isRegistering ? labels : labels.slice(0, event.teamBoards)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

function describeStatus({ withdrawn, skipping, skipPoints, nextBoard }: Entrant): string {
  const t = messages();
  if (withdrawn) return t.players.withdrawn;
  if (skipping) return t.players.skipping + (skipPoints ? ` +${formatPoints(skipPoints)}` : "");
  if (nextBoard === undefined) return "";
  return nextBoard ? t.lineUp.board({ number: nextBoard }) : t.lineUp.reserve;
}

export function Players({ live }: { live: Live }): JSX.Element {
  const t = messages().players;
  const { event } = live;
  const [dialog, setDialog] = useState<string>();
  const onClose = () => setDialog(undefined);
  const isOrganiser = event.you.role === "organiser";
  const isRunning = event.status !== "finished";
  const entrant = event.players.find(({ id }) => id === dialog);
  return (
    <section class="stack">
      <div class="row spread">
        <h2>
          {events().players({ count: event.players.filter(({ withdrawn }) => !withdrawn).length })}
        </h2>
        {isOrganiser && isRunning && (
          <Button icon="plus" onClick={() => setDialog("add")}>
            {t.add}
          </Button>
        )}
      </div>
      {isOrganiser && event.status === "waiting" && (
        <details open={event.players.length === 0}>
          <summary>{t.invite}</summary>
          <div class="stack">
            <SharedLink live={live} link="join" label={t.invite} about={t.inviteAbout} />
          </div>
        </details>
      )}
      {groupPlayers(event).map(([title, members]) => (
        <div key={title}>
          {title && (
            <div class="row spread">
              <h3>
                <bdi>{title}</bdi>
              </h3>
              {event.teamBoards > 0 && isRunning && canEnterResults(live) && (
                <LineUpButton live={live} team={title} members={members} />
              )}
            </div>
          )}
          <ol class="entrants">
            {members.map((member) => (
              <li key={member.id}>
                <Name live={live} id={member.id} />
                {describeStatus(member) && <span class="tag">{describeStatus(member)}</span>}
                {isOrganiser && (
                  <IconButton
                    icon="edit"
                    label={t.edit({ name: live.player(member.id).label })}
                    onClick={() => setDialog(member.id)}
                  />
                )}
              </li>
            ))}
          </ol>
        </div>
      ))}
      {isOrganiser && canRemovePlayers(event) && (
        <Button kind="quiet" icon="trash" onClick={() => setDialog("remove")}>
          {t.removeSeveral}
        </Button>
      )}
      {dialog === "add" && <AddDialog live={live} onClose={onClose} />}
      {dialog === "remove" && <RemoveDialog live={live} onClose={onClose} />}
      {entrant && <PlayerDialog live={live} entrant={entrant} onClose={onClose} />}
    </section>
  );
}

export function JoinForm({ live }: { live: Live }): JSX.Element {
  const t = messages().players;
  const { event } = live;
  const [input, setInput] = useState({ name: "", team: "", division: "" });
  const join = useSubmission(() => live.act({ type: "join", ...input }), describeRejection);
  if (!event.startsAt && event.status !== "waiting")
    return <p class="notice">{messages().errors.begun}</p>;
  return (
    <form class="card stack" aria-label={t.join} onSubmit={join.onSubmit}>
      {event.startsAt ? (
        <p>{t.joinAbout}</p>
      ) : (
        <EntrantFields event={event} input={input} onChange={setInput} />
      )}
      {join.errorAlert}
      <div class="main-action">
        <Button kind="primary" type="submit">
          {t.join}
        </Button>
      </div>
    </form>
  );
}
