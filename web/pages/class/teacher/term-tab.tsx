// The term: the season table, the class's tournaments, the reports and the spreadsheets.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/teach";
import type { Season } from "../../../features/classes/types";
import { pageLink } from "../../../platform/links";
import { requestWithRetry } from "../../../platform/network/http";
import { randomId } from "../../../platform/storage/section";
import { Button } from "../../../ui/controls/button";
import { Choice } from "../../../ui/controls/choice";
import { Dialog } from "../../../ui/controls/dialog";
import { getViewLink } from "../navigation";
import { type TeachingProps, useClassResource } from "./context";
import { ConfirmButton, Input, Pending, PupilPicker, ScrollingTable, WorkButton } from "./controls";
import { countAttendance, formatPoints } from "./season";
import { exportSheet, SHEET_NAMES } from "./spreadsheets";

function getOrganiserLink({ id, token }: { id: string; token: string }): string {
  return `${pageLink(`/t/${id}`)}#key=${token}`;
}

function NewTournament({ teaching }: TeachingProps): JSX.Element {
  const t = messages().term;
  const { classroom, act } = teaching;
  const [token] = useState(() => randomId(16));
  const [title, setTitle] = useState(classroom.title);
  const [system, setSystem] = useState<keyof typeof t.systems>("swiss");
  const [venue, setVenue] = useState<"board" | "online">("board");
  const [chosen, setChosen] = useState(classroom.pupils.map(({ id }) => id));
  const create = async () => {
    const entrants = classroom.pupils.filter(({ id }) => chosen.includes(id));
    const players = entrants.map(({ name }) => ({ name }));
    const body = { title: title.trim(), rules: classroom.rules, system, venue, players, token };
    const { id } = await requestWithRetry<{ id: string }>("/tournaments", { body });
    await act({
      type: "link-tournament",
      tournament: id,
      token,
      pupils: entrants.map((each) => each.id),
    });
    location.assign(getOrganiserLink({ id, token }));
  };
  return (
    <>
      <Input label={t.tournamentTitle} value={title} onChange={setTitle} />
      <Choice label={t.system} options={t.systems} value={system} onChange={setSystem} />
      <Choice
        label={messages().room.venue}
        options={messages().room.venues}
        value={venue}
        onChange={setVenue}
      />
      <PupilPicker
        label={t.entrants}
        pupils={classroom.pupils}
        chosen={chosen}
        onChange={setChosen}
      />
      <WorkButton kind="primary" disabled={chosen.length < 2} work={create}>
        {t.createTournament}
      </WorkButton>
    </>
  );
}

function SeasonTable({ season }: { season: Season }): JSX.Element {
  const t = messages();
  if (
    season.meetings.length === 0 &&
    season.table.every((row) => row.wins + row.draws + row.losses === 0)
  ) {
    return <p class="card">{t.term.empty}</p>;
  }
  const { columns } = t;
  return (
    <>
      <ScrollingTable label={t.term.table}>
        <thead>
          <tr>
            {[t.pupil, columns.points, columns.record, columns.attendance].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {season.table.map(({ id, name, rank, halfPoints, wins, draws, losses }) => (
            <tr key={id}>
              <th scope="row">
                <span class="muted">{rank}.</span> <bdi>{name}</bdi>
              </th>
              <td>
                <b>{formatPoints(halfPoints)}</b>
              </td>
              <td>{`${wins}–${draws}–${losses}`}</td>
              <td>{`${countAttendance(season, id)}/${season.meetings.length}`}</td>
            </tr>
          ))}
        </tbody>
      </ScrollingTable>
      <p class="muted">{t.term.scoring}</p>
    </>
  );
}

export function TermTab({ teaching }: TeachingProps): JSX.Element {
  const t = messages().term;
  const { classroom, act } = teaching;
  const [isCreating, setCreating] = useState(false);
  const { value: season, error } = useClassResource<Season>(teaching, "/season");
  return (
    <>
      <div class="row button-row">
        <Button icon="list" href={getViewLink(classroom.id, { view: "report" })}>
          {messages().report.heading}
        </Button>
        <Button icon="friend" href={getViewLink(classroom.id, { view: "parents" })}>
          {messages().report.parents}
        </Button>
      </div>
      <h2>{t.table}</h2>
      {season ? <SeasonTable season={season} /> : <Pending error={error} />}
      <section class="card stack">
        <h2>{t.tournaments}</h2>
        {classroom.tournaments.map((tournament) => (
          <div key={tournament.id} class="row page-heading">
            <a href={getOrganiserLink(tournament)}>
              <bdi>{tournament.title || t.tournaments}</bdi>
            </a>
            <ConfirmButton
              label={t.removeTournament}
              warning={t.removeTournamentWarning}
              work={() => act({ type: "remove-tournament", tournament: tournament.id })}
            />
          </div>
        ))}
        <div class="row">
          <Button icon="trophy" onClick={() => setCreating(true)}>
            {t.newTournament}
          </Button>
        </div>
      </section>
      <section class="card stack">
        <h2>{t.spreadsheets}</h2>
        <div class="row button-row">
          {SHEET_NAMES.map((name) => (
            <WorkButton key={name} icon="download" work={() => exportSheet(classroom, name)}>
              {t.sheets[name]}
            </WorkButton>
          ))}
        </div>
      </section>
      {isCreating && (
        <Dialog title={t.newTournament} onClose={() => setCreating(false)}>
          <NewTournament teaching={teaching} />
        </Dialog>
      )}
    </>
  );
}
