// What the server says of players, generated from api/openapi.json.
import type * as Api from "#api/types";

export type { Challenge, Me, Rating, TimeControl } from "#api/types";

export type MatchOptions = Pick<Api.Challenge, "rules" | "clock" | "rated">;

/** What it takes to show a player. A rating comes with a list that is about one rule set. */
export type Card = Pick<Api.Card, "id" | "names" | "picture" | "bot"> &
  Partial<Pick<Api.Card, "level" | "rating" | "provisional">>;

export type Player = Omit<Api.Profile, "token" | "score" | "blocked">;
export type GameInPlay = Api.Me["playing"][number];
export type FinishedGame = Api.PlayedGame;
export type Device = Api.Devices[number];
