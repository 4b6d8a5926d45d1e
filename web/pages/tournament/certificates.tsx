import type { JSX } from "preact";
import terms from "#locales/terms";
import messages from "#locales/tournament";
import type { Tournament } from "../../features/tournaments/types";
import { formatDate } from "../../platform/i18n/language";
import { type CertificateOptions, certificateOptions } from "./certificates.section";
import { Select, TextField } from "./fields";
import { listParticipants } from "./standings";
import type { Live } from "./use-event";

const MAX_TEAM_PRIZES = 3;

interface Award {
  name: string;
  team: string;
  division?: string | undefined;
  text: string;
}

/** A roster once stored a second Ploy as "Ploy (2)", which is no part of her name. */
function getPrintedName({ players }: Tournament, name: string): string {
  const plain = name.replace(/ \(\d+\)$/, "");
  const isSame = (other: string) => other.toLowerCase() === plain.toLowerCase();
  return plain !== name && players.some((other) => isSame(other.name)) ? plain : name;
}

function listAwards(live: Live, { prizeCount, forEveryone }: CertificateOptions): Award[] {
  const t = messages().certificate;
  const { event } = live;
  const describeRank = (rank: number) =>
    rank > prizeCount ? t.tookPart : (t.places[rank - 1] ?? t.place({ rank }));
  const describeTeamRank = (rank: number) =>
    rank > prizeCount ? t.tookPart : t.ofTeams({ award: describeRank(rank) });
  // In a team event each player shares the team's award.
  const players = listParticipants(live).flatMap(({ player, rank: ownRank }) => {
    const { name, team, division } = live.player(player);
    const teamRow = event.teamStandings.find(
      (row) => row.team === team && row.division === division,
    );
    const rank = event.teamBoards && teamRow ? teamRow.rank : ownRank;
    const text = (event.teamBoards ? describeTeamRank : describeRank)(rank);
    if (!forEveryone && rank > prizeCount) return [];
    return [{ name: getPrintedName(event, name), team, division, text }];
  });
  const teams = event.teamStandings
    .filter(({ rank }) => rank <= Math.min(prizeCount, MAX_TEAM_PRIZES))
    .map(({ team, rank, division }) => ({
      name: team,
      team: "",
      division,
      text: describeTeamRank(rank),
    }));
  return [...players, ...teams];
}

export function Certificates({ live }: { live: Live }): JSX.Element {
  const t = messages().certificate;
  const { event } = live;
  const options = certificateOptions.get();
  const date = formatDate(event.rounds[event.rounds.length - 1]?.startedAt ?? event.now, {
    dateStyle: "long",
  });
  return (
    <>
      {listAwards(live, options).map(({ name, team, division, text }, index) => (
        <section key={index} class="paper landscape certificate">
          <div>
            <span class="piece red-king" />
            <p class="issuer">{options.issuer}</p>
            <p>{t.opening}</p>
            <h2>
              <bdi>{name}</bdi>
            </h2>
            <p>
              <bdi>{team}</bdi>
            </p>
            <p class="award">{text}</p>
            <p>
              <bdi>
                {[event.title || terms().rules[event.rules], division].filter(Boolean).join(" · ")}
              </bdi>
            </p>
            <p class="muted">{t.given({ date })}</p>
            <p class="signed">{options.signer || t.signer}</p>
          </div>
        </section>
      ))}
    </>
  );
}

export function CertificateFields({ event }: { event: Tournament }): JSX.Element {
  const t = messages();
  const options = certificateOptions.get();
  const update = (change: Partial<CertificateOptions>) =>
    certificateOptions.update((current) => ({ ...current, ...change }));
  return (
    <>
      {event.status !== "finished" && <p class="notice">{t.certificate.early}</p>}
      <div class="field-pair">
        <Select
          label={t.certificate.prizes}
          options={[1, 2, 3, 4, 5, 8, 10].map((count) => [count, `${count}`])}
          value={options.prizeCount}
          onChange={(prizeCount) => update({ prizeCount })}
        />
        <Select
          label={t.certificate.who}
          options={[
            [true, t.settings.everyone],
            [false, t.certificate.winners],
          ]}
          value={options.forEveryone}
          onChange={(forEveryone) => update({ forEveryone })}
        />
        <TextField
          label={t.certificate.issuer}
          value={options.issuer}
          onChange={(issuer) => update({ issuer })}
        />
        <TextField
          label={t.certificate.signedBy}
          value={options.signer}
          onChange={(signer) => update({ signer })}
        />
      </div>
    </>
  );
}
