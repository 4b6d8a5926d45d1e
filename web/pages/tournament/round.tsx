// A round's boards. One tap enters a game; everything else about a board is in its dialog.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { TeamMatch } from "#api/types";
import messages from "#locales/tournament";
import type { Pairing, Round } from "../../features/tournaments/types";
import { pageLink } from "../../platform/links";
import { asApiError } from "../../platform/network/http";
import { Button, IconButton } from "../../ui/controls/button";
import { Confirm, Dialog } from "../../ui/controls/dialog";
import { useSubmission } from "../../ui/controls/submission";
import { announce } from "../../ui/shell/notices";
import { BoardDialog } from "./board-dialog";
import { Select } from "./fields";
import type { BoardProps } from "./parts";
import {
  Ballot,
  Countdown,
  describeBoard,
  describePlayOff,
  formatPoints,
  formatScore,
  getRoundName,
  hasWon,
  isThirdPlace,
  Name,
} from "./parts";
import {
  type Action,
  canEnterResults,
  describeRejection,
  type Live,
  notifyOnError,
} from "./use-event";
import { useResultQueue } from "./use-result-queue";

const MIN_BOARDS_FOR_SEARCH = 21;

function TeamMatchHeading({ match: { teams, gamePoints } }: { match: TeamMatch }): JSX.Element {
  return (
    <li class="team-match">
      <bdi>{teams[0]}</bdi>
      <b>{teams[1] ? gamePoints.map(formatPoints).join("–") : ""}</b>
      <bdi>{teams[1] ?? messages().board.bye}</bdi>
    </li>
  );
}

function Board(props: BoardProps): JSX.Element {
  const { live, round, pairing } = props;
  const t = messages().board;
  const { board, black, red, results, over, online, room } = pairing;
  const [editing, setEditing] = useState(false);
  const describeResult = (result: string) => {
    if (result === "draw") return t.drawOn({ board });
    const { name, team, mark } = live.player(result);
    return t.wins({ name: [name, team, mark].filter(Boolean).join(" ") });
  };
  const { pending, enqueue } = useResultQueue(props, (result) => announce(describeResult(result)));
  const tappable =
    canEnterResults(live) && !over && (!online || pairing.playOff?.drawLoser === null);
  const renderCell = (result: string, kind: string, content: JSX.Element | string) => {
    const classes = `${kind} ${hasWon(pairing, result) ? "won" : ""}`;
    return tappable ? (
      <button
        type="button"
        class={classes}
        aria-label={describeResult(result)}
        aria-busy={pending.includes(result)}
        data-repeats={(round.games > 1 && results.length < round.games) || undefined}
        onClick={() => enqueue(result)}
      >
        {content}
      </button>
    ) : (
      <span class={classes}>{content}</span>
    );
  };
  const renderSeat = (id: string, first: boolean) => {
    const isBlack = first === (over || results.length % 2 === 0);
    return renderCell(
      id,
      "seat",
      <span class="seated">
        {red && <span class={isBlack ? "piece black-man" : "piece red-man"} />}{" "}
        <Name live={live} id={id} />
      </span>,
    );
  };
  const game = results.length + 1;
  const notes = [
    describeBoard(live, round, pairing),
    isThirdPlace(round, pairing) && messages().round.third,
    pairing.forfeit && t.forfeit,
    pairing.scoresheets && messages().scoresheet.typed,
    !over && game > round.games && (describePlayOff(live, pairing) || t.extraGame),
    !over &&
      game <= round.games &&
      round.games > 1 &&
      t.gameOf({ number: game, count: round.games }),
    tappable && formatScore(pairing),
  ].filter(Boolean);
  return (
    <li
      class={[black, red].includes(live.own?.id ?? "") ? "pairing own" : "pairing"}
      data-board={board}
    >
      <b class="board-number">{board}</b>
      {renderSeat(black, true)}
      {red ? (
        renderCell("draw", "middle", tappable ? t.draw : formatScore(pairing) || "–")
      ) : (
        <span />
      )}
      {red ? renderSeat(red, false) : <span class="seat muted">{t.bye}</span>}
      {canEnterResults(live) && (red || live.event.you.role === "organiser") && (
        <IconButton icon="edit" label={t.edit({ board })} onClick={() => setEditing(true)} />
      )}
      {(notes.length > 0 || room) && (
        <p class="muted board-notes">
          {notes.join(" · ")}{" "}
          {room && <a href={pageLink(`/r/${room}`, { watch: 1 })}>{over ? t.see : t.watch}</a>}
        </p>
      )}
      {editing && <BoardDialog {...props} onClose={() => setEditing(false)} />}
    </li>
  );
}

/** The organiser's next step: to pair, or to know what that is waiting for. */
export function NextRound({ live, shown }: { live: Live; shown?: number }): JSX.Element | null {
  const t = messages().round;
  const { event } = live;
  const [hasNoPairing, setNoPairing] = useState(false);
  const pair = useSubmission(
    () =>
      live.act({ type: "pair" }).catch((error) => {
        if (asApiError(error).code !== "no-pairing") throw error;
        setNoPairing(true);
      }),
    describeRejection,
  );
  const resolve = (action: Action) => {
    setNoPairing(false);
    notifyOnError(live.act(action));
  };
  if (event.status === "finished" || !canEnterResults(live)) return null;
  const open = event.rounds.flatMap(({ pairings }, index) =>
    pairings.flatMap(({ over }) => (over ? [] : [index])),
  );
  const [earliest = 0] = open;
  if (open.length > 0 || event.you.role !== "organiser") {
    const toTap = event.rounds[earliest]?.pairings.some(({ over, online }) => !over && !online);
    const missing =
      earliest + 1 !== shown
        ? t.missingIn({ number: earliest + 1 })
        : (toTap ? t.missing : t.waiting)({ count: open.length });
    return <p class="next-round muted">{open.length ? missing : t.allIn}</p>;
  }
  return (
    <>
      <div class="main-action">
        <Button
          kind="primary"
          icon="start"
          disabled={pair.busy || event.players.length < 2}
          onClick={pair.onSubmit}
        >
          {t.pair({ number: event.rounds.length + 1 })}
        </Button>
      </div>
      {pair.errorAlert}
      {hasNoPairing && (
        <Dialog title={t.stuck} onClose={() => setNoPairing(false)}>
          <p>{messages().errors["no-pairing"]}</p>
          <Button onClick={() => resolve({ type: "pair", repeats: true })}>{t.repeat}</Button>
          <Button onClick={() => resolve({ type: "finish" })}>{messages().manage.finish}</Button>
        </Dialog>
      )}
    </>
  );
}

function RoundTools({ live, round }: { live: Live; round: Round }): JSX.Element {
  const t = messages().round;
  const [undoing, setUndoing] = useState<number>();
  const number = live.event.rounds.length;
  const minutes = [5, 10, 12, 15, 20, 30, 45, 60, 90, 120];
  return (
    <div class="field-pair round-tools">
      <Select
        label={t.clock}
        options={[
          [-1, t.setClock],
          ...minutes.map((count): [number, string] => [count, messages().minutes({ count })]),
          ...(round.endsAt ? [[0, t.stopClock] as [number, string]] : []),
        ]}
        value={-1}
        onChange={(count) =>
          notifyOnError(live.act({ type: "clock", round: number, minutes: count }))
        }
      />
      <Button icon="undo" onClick={() => setUndoing(live.event.seq)}>
        {t.undo}
      </Button>
      {undoing && (
        <Confirm
          title={t.undo}
          action={t.undo}
          onClose={() => setUndoing(undefined)}
          onConfirm={() => notifyOnError(live.act({ type: "undo", round: number }, undoing))}
        >
          {t.undoWarning}
        </Confirm>
      )}
    </div>
  );
}

export function RoundView({ live }: { live: Live }): JSX.Element | null {
  const t = messages().round;
  const { event } = live;
  const count = event.rounds.length;
  const [viewed, setViewed] = useState({ number: count, roundCount: count });
  const [search, setSearch] = useState("");
  const number = viewed.roundCount === count ? viewed.number : count;
  const round = event.rounds[number - 1];
  if (!round) return null;
  const query = search.trim().toLowerCase();
  const matches = ({ board, black, red }: Pairing) =>
    `${board}` === query ||
    [black, red].some((id) => id && live.player(id).name.toLowerCase().includes(query));
  const isLatest = number === count && event.status === "playing";
  return (
    <section class="stack">
      <div class="round-heading">
        <IconButton
          icon="previous"
          label={t.previous}
          disabled={number === 1}
          onClick={() => setViewed({ number: number - 1, roundCount: count })}
        />
        <h2>{getRoundName(event, number - 1)}</h2>
        {isLatest && round.endsAt && <Countdown live={live} until={round.endsAt} />}
        <IconButton
          icon="next"
          label={t.next}
          disabled={number === count}
          onClick={() => setViewed({ number: number + 1, roundCount: count })}
        />
      </div>
      <Ballot round={round} />
      <NextRound live={live} shown={number} />
      {round.pairings.length >= MIN_BOARDS_FOR_SEARCH && (
        <input
          class="field"
          type="search"
          aria-label={t.find}
          placeholder={t.find}
          value={search}
          onInput={(typing) => setSearch(typing.currentTarget.value)}
        />
      )}
      <ol class="pairings">
        {round.pairings
          .filter(matches)
          .flatMap((pairing) => [
            ...round.matches
              .filter(({ firstBoard, boardCount }) => boardCount && firstBoard === pairing.board)
              .map((match) => (
                <TeamMatchHeading key={`${number}-match-${match.number}`} match={match} />
              )),
            <Board key={`${number}-${pairing.board}`} {...{ live, number, round, pairing }} />,
          ])}
      </ol>
      {isLatest && event.you.role === "organiser" && <RoundTools live={live} round={round} />}
    </section>
  );
}
