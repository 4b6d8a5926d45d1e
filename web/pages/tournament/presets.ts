// The kinds of event that the form offers, by rule set.
import { CLOCK_KINDS } from "../../features/rooms/time-control";
import type { Rules } from "../../platform/core/types";
import { ASSOCIATION_CLOCKS, type Chosen, DEFAULT_TIE_BREAKS } from "./fields";

export const DEFAULTS: Omit<Chosen, "rules" | "venue"> = {
  system: "swiss",
  rounds: null,
  games: 1,
  knockoutGames: 1,
  points: { win: 1, draw: 0.5, loss: 0, bye: 1 },
  scoring: "games",
  tieBreaks: DEFAULT_TIE_BREAKS.swiss,
  groups: 0,
  advance: 2,
  qualifiers: 0,
  thirdPlace: true,
  tie: "extra-games",
  ballots: false,
  apart: false,
  teams: 0,
  teamBoards: 0,
  lineUp: "ordered",
  divisions: [],
  agreedDraws: true,
  clock: { seconds: 600, increment: 5 },
  wait: 300,
  listed: false,
};

// The Thailand Chess Association's rules of 2025.
const ASSOCIATION = {
  rules: "thai",
  games: 2,
  knockoutGames: 2,
  scoring: "matches",
  tieBreaks: ["head-to-head", "opponents", "beaten", "minor", "play-off"],
  tie: "play-off",
  agreedDraws: false,
  clock: ASSOCIATION_CLOCKS.standard,
} satisfies Partial<Chosen>;

export const PRESETS = {
  class: { rounds: 4, clock: { seconds: 180, increment: 2 }, wait: 120 },
  school: {},
  association: ASSOCIATION,
  associationKnockout: { ...ASSOCIATION, qualifiers: 4 },
  associationRoundRobin: {
    ...ASSOCIATION,
    system: "round-robin",
    tieBreaks: ["head-to-head", "beaten", "minor", "play-off"],
  },
  associationTeams: { ...ASSOCIATION, teamBoards: 3 },
  thaiOpen: {
    rules: "thai",
    system: "groups",
    games: 4,
    knockoutGames: 6,
    points: { win: 3, draw: 1, loss: 0, bye: 3 },
    scoring: "matches",
    tieBreaks: DEFAULT_TIE_BREAKS.groups,
    clock: CLOCK_KINDS.move.initial,
  },
  acf: {
    rules: "american",
    games: 2,
    points: { win: 2, draw: 1, loss: 0, bye: 2 },
    ballots: true,
    clock: { seconds: 1800, increment: 0 },
  },
} satisfies Record<string, Partial<Chosen>>;

export type Preset = keyof typeof PRESETS;

/** A preset never changes the rule set that was chosen. */
export function listPresets(rules: Rules): Preset[] {
  return (Object.keys(PRESETS) as Preset[]).filter(
    (name) => ((PRESETS[name] as Partial<Chosen>).rules ?? rules) === rules,
  );
}
