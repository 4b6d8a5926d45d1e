// The organiser's dialogs for adding, changing and removing players.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/tournament";
import { EMPTY_ROSTER, useRoster } from "../../features/roster/use-roster";
import type { Entrant, Tournament } from "../../features/tournaments/types";
import { Button } from "../../ui/controls/button";
import { Toggle } from "../../ui/controls/choice";
import { Confirm, Dialog } from "../../ui/controls/dialog";
import { useSubmission } from "../../ui/controls/submission";
import { Select, TextField } from "./fields";
import { findPairing, formatPoints } from "./parts";
import { SharedLink } from "./shared-link";
import { type Action, describeRejection, type Live, notifyOnError } from "./use-event";

export interface EntrantInput {
  name: string;
  team: string;
  division: string;
}

interface DialogProps {
  live: Live;
  onClose: () => void;
}

function DivisionSelect(props: {
  event: Tournament;
  value: string;
  onChange: (division: string) => void;
}): JSX.Element | null {
  const { event, ...select } = props;
  const options = event.divisions.map((name): [string, string] => [name, name]);
  return options.length ? (
    <Select label={messages().players.division} options={[["", "…"], ...options]} {...select} />
  ) : null;
}

export function EntrantFields(props: {
  event: Tournament;
  input: EntrantInput;
  onChange: (input: EntrantInput) => void;
}): JSX.Element {
  const { event, input, onChange } = props;
  const t = messages().players;
  return (
    <>
      <TextField
        label={t.name}
        required
        value={input.name}
        onChange={(name) => onChange({ ...input, name })}
      />
      <TextField
        label={event.teamBoards ? messages().standings.team : t.team}
        required={event.teamBoards > 0}
        value={input.team}
        onChange={(team) => onChange({ ...input, team })}
      />
      <DivisionSelect
        event={event}
        value={input.division}
        onChange={(division) => onChange({ ...input, division })}
      />
    </>
  );
}

function listUnpaired(event: Tournament): Entrant[] {
  const paired = new Set(
    event.rounds.flatMap(({ pairings }) => pairings.flatMap(({ black, red }) => [black, red])),
  );
  return event.players.filter(({ id }) => !paired.has(id));
}

export function canRemovePlayers(event: Tournament): boolean {
  return listUnpaired(event).length > 0;
}

/** Returns who could be paired with `entrant` in the current round. */
function listFreeOpponents(event: Tournament, entrant: Entrant): Entrant[] {
  const round = event.rounds[event.rounds.length - 1];
  if (!round || round.knockout || event.status !== "playing" || event.teamBoards) return [];
  if (entrant.withdrawn || findPairing(round.pairings, entrant.id)) return [];
  return event.players.filter(
    ({ id, withdrawn, division }) =>
      id !== entrant.id &&
      !withdrawn &&
      division === entrant.division &&
      !findPairing(round.pairings, id)?.red,
  );
}

function AttendanceButtons(props: {
  event: Tournament;
  entrant: Entrant;
  send: (action: Action) => void;
}): JSX.Element {
  const { event, entrant, send } = props;
  const t = messages().players;
  const player = entrant.id;
  const isPresent = !entrant.withdrawn && !entrant.skipping;
  const canSkip = isPresent && event.system !== "knockout" && !event.rounds.some((r) => r.knockout);
  const points = event.points.draw * (event.scoring === "games" ? event.games : 1);
  return (
    <div class="row even divided">
      {!isPresent && <Button onClick={() => send({ type: "rejoin", player })}>{t.rejoin}</Button>}
      {canSkip && <Button onClick={() => send({ type: "skip", player })}>{t.skip}</Button>}
      {canSkip && event.system === "swiss" && !event.teamBoards && points > 0 && (
        <Button onClick={() => send({ type: "skip", player, points })}>
          {t.skipFor({ points: formatPoints(points) })}
        </Button>
      )}
      {!entrant.withdrawn && (
        <Button onClick={() => send({ type: "withdraw", player })}>{t.withdraw}</Button>
      )}
    </div>
  );
}

export function PlayerDialog(props: DialogProps & { entrant: Entrant }): JSX.Element {
  const { live, entrant, onClose } = props;
  const { event } = live;
  const t = messages().players;
  const { id: player, name, team, division = "" } = entrant;
  const [input, setInput] = useState({ name, team, division });
  const [seq] = useState(event.seq);
  const [isRemoving, setRemoving] = useState(false);
  const rename = useSubmission(
    () => live.act({ type: "rename", player, ...input }, seq).then(onClose),
    describeRejection,
  );
  const send = (action: Action) => {
    onClose();
    notifyOnError(live.act(action));
  };
  const opponents = listFreeOpponents(event, entrant);
  return (
    <Dialog title={live.player(player).label} onClose={onClose}>
      <form class="stack" onSubmit={rename.onSubmit}>
        <EntrantFields event={event} input={input} onChange={setInput} />
        {rename.errorAlert}
        <Button kind="primary" type="submit">
          {messages().save}
        </Button>
      </form>
      {opponents.length > 0 && (
        <Select
          label={t.pairNow}
          options={[
            ["", "…"],
            ...opponents.map(({ id }): [string, string] => [id, live.player(id).label]),
          ]}
          value=""
          onChange={(other) =>
            send({ type: "swap", round: event.rounds.length, players: [other, player] })
          }
        />
      )}
      {event.status !== "finished" && <AttendanceButtons {...{ event, entrant, send }} />}
      <Toggle
        label={t.isMe}
        checked={live.own?.id === player}
        onChange={(isMe) => live.setOwnToken(isMe ? event.you.tokens?.[player] : undefined)}
      />
      <SharedLink live={live} link={player} label={t.ownLink} about={t.ownLinkAbout} />
      {listUnpaired(event).includes(entrant) && (
        <Button kind="quiet" icon="trash" onClick={() => setRemoving(true)}>
          {t.remove}
        </Button>
      )}
      {isRemoving && (
        <Confirm
          title={t.remove}
          action={t.remove}
          onClose={() => setRemoving(false)}
          onConfirm={() => send({ type: "remove", player })}
        >
          {t.removeWarning}
        </Confirm>
      )}
    </Dialog>
  );
}

export function AddDialog({ live, onClose }: DialogProps): JSX.Element {
  const t = messages().players;
  const { event } = live;
  const [input, setInput] = useState(EMPTY_ROSTER);
  const [division, setDivision] = useState("");
  const { people, isInvalid, field } = useRoster(input, setInput, {
    label: messages().roster.more,
    meanings: ["name", "team", ...(event.divisions.length ? ["division" as const] : []), "unused"],
    known: [...event.players, ...event.divisions.map((name) => ({ division: name }))],
  });
  const players = people.map((person) => ({ ...person, division: person.division || division }));
  const add = useSubmission(
    () => live.act({ type: "add", players }).then(onClose),
    describeRejection,
  );
  return (
    <Dialog title={t.add} onClose={onClose}>
      {field}
      {people.some((person) => !person.division) && (
        <DivisionSelect event={event} value={division} onChange={setDivision} />
      )}
      {event.rounds.length > 0 && <p class="muted">{t.late}</p>}
      {add.errorAlert}
      <Button kind="primary" disabled={isInvalid || players.length === 0} onClick={add.onSubmit}>
        {t.add}
      </Button>
    </Dialog>
  );
}

export function RemoveDialog({ live, onClose }: DialogProps): JSX.Element {
  const t = messages().players;
  const ids = listUnpaired(live.event).map(({ id }) => id);
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const players = ids.filter((id) => selected.has(id));
  const remove = useSubmission(
    () => live.act({ type: "remove", players }).then(onClose),
    describeRejection,
  );
  const select = (id: string, isSelected: boolean) =>
    setSelected(new Set(isSelected ? [...players, id] : players.filter((each) => each !== id)));
  return (
    <Dialog title={t.removeSeveral} onClose={onClose}>
      <p class="muted">{t.removeWarning}</p>
      <Select
        label={t.selectFrom}
        options={[["", "…"], ...ids.map((id): [string, string] => [id, live.player(id).label])]}
        value=""
        onChange={(id) => setSelected(new Set(id ? ids.slice(ids.indexOf(id)) : []))}
      />
      <div class="removal-list" data-repeats>
        {ids.map((id) => (
          <Toggle
            key={id}
            label={live.player(id).label}
            checked={selected.has(id)}
            onChange={(isSelected) => select(id, isSelected)}
          />
        ))}
      </div>
      {remove.errorAlert}
      <Button kind="primary" disabled={players.length === 0} onClick={remove.onSubmit}>
        {t.removeCount({ count: players.length })}
      </Button>
    </Dialog>
  );
}
