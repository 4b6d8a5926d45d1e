// What the server says of a tournament, generated from api/openapi.json.
import type * as Api from "#api/types";

/** A request may leave out any setting, but a reply has them all. */
export type Settings = Required<Omit<Api.TournamentSettings, "rounds" | "points">> & {
  points: Required<NonNullable<Api.TournamentSettings["points"]>>;
};

export type Tournament = Required<Omit<Api.Tournament, keyof Settings | "token">> & Settings;

export type System = Settings["system"];
export type TieBreak = Settings["tieBreaks"][number];
export type Status = Tournament["status"];
export type Role = Tournament["you"]["role"];
export type Entrant = Tournament["players"][number];
export type Round = Tournament["rounds"][number];
export type Pairing = Api.Pairing;
export type Standing = Tournament["standings"][number];
export type Listing = Api.Replies["listTournaments"]["tournaments"][number];
