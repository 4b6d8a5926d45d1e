// The lesson in the room: a live question, a race, attendance, and the day's games.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import puzzleMessages from "#locales/puzzle";
import messages from "#locales/teach";
import { formatDay } from "../../../features/classes/items";
import type { ItemRequest, Season } from "../../../features/classes/types";
import { isDate, today } from "../../../platform/puzzles/dates";
import { ONE_MOVE_THEMES, type Tier } from "../../../platform/puzzles/types";
import { Button } from "../../../ui/controls/button";
import { Choice } from "../../../ui/controls/choice";
import { Dialog } from "../../../ui/controls/dialog";
import { notify } from "../../../ui/shell/notices";
import { getViewLink, navigate } from "../navigation";
import { notifyOnError, type TeachingProps, useClassResource } from "./context";
import { Input, Pending, PupilPicker, Select, WorkButton } from "./controls";
import { PuzzleBrowser } from "./item-pickers";
import { PositionEditor } from "./position-editor";
import { RoundBoards } from "./round-boards";

const RACE_MINUTES = [1, 2, 3, 5, 10];
const RACE_PUZZLE_COUNT = 20;

function QuestionDialog({ teaching }: TeachingProps): JSX.Element {
  const t = messages().room;
  const { id, rules } = teaching.classroom;
  const [source, setSource] = useState<"puzzle" | "own">("puzzle");
  const ask = (fen: string, answer?: string) =>
    notifyOnError(
      teaching
        .act({ type: "ask", fen, answer })
        .then(() => navigate(getViewLink(id, { view: "live" }))),
    );
  return (
    <>
      <Choice label={t.position} options={t.sources} value={source} onChange={setSource} />
      {source === "own" ? (
        <PositionEditor rules={rules} action={t.ask} onDone={ask} />
      ) : (
        <PuzzleBrowser
          rules={rules}
          chosen={[]}
          onPick={({ fen, solution }) => ask(fen, solution[0])}
        />
      )}
    </>
  );
}

function listRaceItems(level: Tier | "starter"): ItemRequest[] {
  if (level !== "starter") return [{ count: RACE_PUZZLE_COUNT, tier: level }];
  const themes = Array.from(
    { length: RACE_PUZZLE_COUNT / ONE_MOVE_THEMES.length },
    () => ONE_MOVE_THEMES,
  );
  return themes.flat().map((theme) => ({ count: 1, theme }));
}

function RaceDialog({ teaching }: TeachingProps): JSX.Element {
  const t = messages().room;
  const [level, setLevel] = useState<Tier | "starter">("starter");
  const [minutes, setMinutes] = useState(3);
  const start = async () => {
    await teaching.act({ type: "race", seconds: 60 * minutes, items: listRaceItems(level) });
    navigate(getViewLink(teaching.classroom.id, { view: "live" }));
  };
  return (
    <>
      <p>{t.raceNote({ count: RACE_PUZZLE_COUNT })}</p>
      <Choice
        label={puzzleMessages().difficulty}
        options={{ starter: t.oneMove, ...puzzleMessages().tier }}
        value={level}
        onChange={setLevel}
      />
      <Select
        label={t.duration}
        options={RACE_MINUTES.map((count) => [count, t.minutes({ count })] as const)}
        value={minutes}
        onChange={setMinutes}
      />
      <WorkButton kind="primary" icon="start" work={start}>
        {t.startRace}
      </WorkButton>
    </>
  );
}

function Meeting({
  teaching,
  season,
  date,
}: TeachingProps & { season: Season; date: string }): JSX.Element {
  const t = messages().room;
  const { classroom, act } = teaching;
  const [edited, setEdited] = useState<string[]>();
  const [venue, setVenue] = useState<"online" | "board">("board");
  const ids = classroom.pupils.map(({ id }) => id);
  const stored = season.meetings.find((meeting) => meeting.date === date)?.present;
  const pupils = (edited ?? stored ?? ids).filter((id) => ids.includes(id));
  const games = season.games.filter((game) => game.date === date);
  const rounds = [...new Set(games.map(({ round }) => round))].reverse();
  const [lastRound = 0] = rounds;
  const renderRound = (round: number) => (
    <RoundBoards
      key={round}
      {...{ teaching, date, round }}
      games={games.filter((game) => game.round === round)}
      isWatched={round === lastRound}
    />
  );
  const saveAttendance = async () => {
    await act({ type: "attend", date, pupils });
    notify(t.attendanceSaved);
  };
  return (
    <>
      {rounds.slice(0, 1).map(renderRound)}
      <details class="card" open={rounds.length === 0}>
        <summary>{t.present({ count: pupils.length, date: formatDay(date) })}</summary>
        <PupilPicker
          label={t.attendance}
          pupils={classroom.pupils}
          chosen={pupils}
          onChange={setEdited}
        />
        <WorkButton kind="quiet" icon="check" work={saveAttendance}>
          {t.saveAttendance}
        </WorkButton>
      </details>
      <div class="pairing-controls">
        <Choice label={t.venue} options={t.venues} value={venue} onChange={setVenue} />
        <WorkButton
          kind="primary"
          icon="friend"
          disabled={pupils.length < 2}
          work={() => act({ type: "pair", date, pupils, venue, round: lastRound + 1 })}
        >
          {t.pair}
        </WorkButton>
      </div>
      {rounds.slice(1).map(renderRound)}
    </>
  );
}

export function RoomTab({ teaching }: TeachingProps): JSX.Element {
  const t = messages().room;
  const [dialog, setDialog] = useState<"question" | "race">();
  const [chosenDate, setDate] = useState<string>();
  const date = isDate(chosenDate) ? chosenDate : today();
  const { value: season, error } = useClassResource<Season>(teaching, "/season");
  return (
    <>
      <div class="row button-row">
        {teaching.live.state?.activity && (
          <Button
            kind="primary"
            icon="eye"
            href={getViewLink(teaching.classroom.id, { view: "live" })}
          >
            {t.running}
          </Button>
        )}
        <Button icon="chat" onClick={() => setDialog("question")}>
          {t.question}
        </Button>
        <Button icon="clock" onClick={() => setDialog("race")}>
          {t.race}
        </Button>
      </div>
      <div class="row page-heading">
        <h2>{t.games}</h2>
        <Input label={t.date} type="date" value={chosenDate ?? date} onChange={setDate} />
      </div>
      {season ? <Meeting key={date} {...{ teaching, season, date }} /> : <Pending error={error} />}
      {dialog && (
        <Dialog title={t[dialog]} onClose={() => setDialog(undefined)}>
          {dialog === "race" ? (
            <RaceDialog teaching={teaching} />
          ) : (
            <QuestionDialog teaching={teaching} />
          )}
        </Dialog>
      )}
    </>
  );
}
