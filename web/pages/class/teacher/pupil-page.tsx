// One pupil: their card, their results, and their games and attempts.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/teach";
import { describeItem, formatDay } from "../../../features/classes/items";
import type {
  ClassSummary,
  Pupil,
  PupilRecord,
  RecordedAttempt,
  Report,
} from "../../../features/classes/types";
import { displayMoves } from "../../../platform/core/numbering";
import { formatDate } from "../../../platform/i18n/language";
import { pageLink, reviewLink } from "../../../platform/links";
import { useHost } from "../../../platform/network/host";
import { useFetched } from "../../../platform/network/use-fetched";
import { playerToken } from "../../../platform/players/player.section";
import { Button } from "../../../ui/controls/button";
import { getParameter, getViewLink, navigate } from "../navigation";
import { describeOwnGame } from "../parts";
import { PupilCard, type PupilCardData } from "./cards";
import { type TeachingProps, useClassResource } from "./context";
import { ConfirmButton, Input, Pending, Select, Subview, WorkButton } from "./controls";
import { PupilSummary } from "./reports";

const MAX_SHOWN_PLIES = 7;

function AttemptRow({
  teaching,
  attempt,
}: TeachingProps & { attempt: RecordedAttempt }): JSX.Element {
  const t = messages().pupilPage;
  const { rules, assignments } = teaching.classroom;
  const assignment = assignments.find(({ id }) => id === attempt.assignment);
  const item = assignment?.items[attempt.item];
  const moves = attempt.moves ? attempt.moves.split(" ") : [];
  const text =
    moves.slice(0, MAX_SHOWN_PLIES).join(" ") + (moves.length > MAX_SHOWN_PLIES ? " …" : "");
  const mark = { solved: attempt.hints ? "helped" : "clean", wrong: "wrong", shown: "shown" }[
    attempt.outcome
  ];
  return (
    <li>
      <i class={`mark ${mark}`} />
      <span>
        <bdi>
          {item
            ? `${assignment.title} · ${attempt.item + 1}. ${describeItem(item)}`
            : t.earlierClass}
        </bdi>
        <span class="muted">
          {t.outcome[attempt.outcome]}
          {attempt.hints > 0 && ` · ${t.withHint}`}
          {` · ${formatDate(attempt.at, { dateStyle: "medium", timeStyle: "short" })} `}
          {item && attempt.fen && moves.length > 0 && (
            <a href={reviewLink({ rules, start: attempt.fen, moves })}>
              {displayMoves(rules, text)}
            </a>
          )}
        </span>
      </span>
    </li>
  );
}

interface PupilProps extends TeachingProps {
  pupil: Pupil;
}

function History({ teaching, pupil }: PupilProps): JSX.Element {
  const t = messages().pupilPage;
  const offset = Number(getParameter("offset")) || 0;
  const path = `/pupils/${pupil.id}?offset=${offset}`;
  const { value: record, error } = useClassResource<PupilRecord>(teaching, path);
  if (!record) return <Pending error={error} />;
  const query = { view: "pupil", id: pupil.id, offset: record.nextOffset ?? 0 };
  return (
    <>
      <section class="card">
        <h2>{t.games}</h2>
        {record.games.length === 0 && <p class="muted">{t.noGames}</p>}
        <ul class="history-list">
          {[...record.games].reverse().map((game) => (
            <li key={`${game.date} ${game.round}`}>
              <span class="muted">{formatDay(game.date)}</span>
              {game.room ? (
                <a href={pageLink(`/r/${game.room}`, { watch: 1 })}>
                  {describeOwnGame(game, pupil.id)}
                </a>
              ) : (
                describeOwnGame(game, pupil.id)
              )}
            </li>
          ))}
        </ul>
      </section>
      <section class="card">
        <h2>{t.attempts}</h2>
        {record.attempts.length === 0 && <p class="muted">{t.noAttempts}</p>}
        <ul class="history-list">
          {record.attempts.map((attempt) => (
            <AttemptRow key={attempt.id} teaching={teaching} attempt={attempt} />
          ))}
        </ul>
        {record.nextOffset && (
          <Button href={getViewLink(teaching.classroom.id, query)}>{t.older}</Button>
        )}
      </section>
    </>
  );
}

function Management({
  teaching,
  pupil,
  onRelease,
}: PupilProps & { onRelease: (code: string) => void }): JSX.Element {
  const t = messages().pupilPage;
  const { classroom, act } = teaching;
  const [name, setName] = useState(pupil.name);
  const [chosenTarget, setTarget] = useState<string>();
  const all = useFetched<{ classes: ClassSummary[] }>("/me/classes", {
    token: playerToken(),
  }).value;
  const others =
    all?.classes.filter(({ id, role }) => role === "teacher" && id !== classroom.id) ?? [];
  const target = chosenTarget ?? others[0]?.id;
  const leave = () => navigate(getViewLink(classroom.id, { tab: "pupils" }), "replace");
  const remove = async () => {
    const { code } = await act({ type: "remove-pupil", pupil: pupil.id });
    if (code) onRelease(code);
    else leave();
  };
  return (
    <details class="card">
      <summary>{t.manage}</summary>
      <div class="stack">
        <div class="field-and-button">
          <Input label={t.name} value={name} onChange={setName} />
          <WorkButton
            disabled={!name.trim() || name.trim() === pupil.name}
            work={() => act({ type: "rename-pupil", pupil: pupil.id, name })}
          >
            {messages().save}
          </WorkButton>
        </div>
        {target && (
          <div class="field-and-button">
            <Select
              label={t.moveTo}
              options={others.map(({ id, title }) => [id, title] as const)}
              value={target}
              onChange={setTarget}
            />
            <WorkButton
              work={() => act({ type: "move-pupil", pupil: pupil.id, to: target }).then(leave)}
            >
              {t.move}
            </WorkButton>
          </div>
        )}
        <div class="row">
          <ConfirmButton
            label={t.signOut}
            warning={t.signOutWarning}
            icon="lock"
            work={() => act({ type: "issue-code", pupil: pupil.id, signOut: true })}
          />
          <ConfirmButton label={t.remove} warning={t.removeWarning} work={remove} />
        </div>
      </div>
    </details>
  );
}

export function PupilPage({ teaching }: TeachingProps): JSX.Element {
  const t = messages().pupilPage;
  const { classroom, act } = teaching;
  const host = useHost();
  const [recoveryCode, setRecoveryCode] = useState<string>();
  const pupil = classroom.pupils.find(({ id }) => id === getParameter("id"));
  const cards = useClassResource<{ cards: PupilCardData[] }>(teaching, "/cards").value?.cards;
  const report = useClassResource<Report>(teaching, "/report").value;
  if (!pupil) {
    return (
      <Subview teaching={teaching} tab="pupils" title={t.gone}>
        {recoveryCode && (
          <div class="card stack">
            <p>{t.recovery}</p>
            <p class="room-code">{recoveryCode}</p>
          </div>
        )}
      </Subview>
    );
  }
  const card = cards?.find((each) => each.pupil === pupil.id);
  const results = report?.pupils.find(({ id }) => id === pupil.id);
  return (
    <Subview teaching={teaching} tab="pupils" title={pupil.name}>
      <div class="two-columns">
        <section class="stack">
          {card && <PupilCard {...{ teaching, card, host }} />}
          <div class="row button-row">
            <WorkButton icon="again" work={() => act({ type: "issue-code", pupil: pupil.id })}>
              {t.replaceCard}
            </WorkButton>
            <Button href={getViewLink(classroom.id, { view: "cards", id: pupil.id })}>
              {t.printCard}
            </Button>
            <Button href={getViewLink(classroom.id, { view: "parents", id: pupil.id })}>
              {t.forParents}
            </Button>
          </div>
        </section>
        {report && results && (
          <section class="card stack">
            <PupilSummary {...{ teaching, report, results }} />
          </section>
        )}
      </div>
      <Management teaching={teaching} pupil={pupil} onRelease={setRecoveryCode} />
      <History teaching={teaching} pupil={pupil} />
    </Subview>
  );
}
