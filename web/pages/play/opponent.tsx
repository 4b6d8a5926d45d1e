// The opponent as a character: its face, and what it says about the latest moves.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import characters from "#locales/characters";
import messages from "#locales/play";
import terms from "#locales/terms";
import { callCore } from "../../platform/core/core";
import type { GameText, Side } from "../../platform/core/types";
import { characterName } from "../../platform/i18n/levels";
import { outcomeOf, type SavedGame } from "../../platform/storage/games.section";
import { settings } from "../../platform/storage/settings.section";
import { Face, type Mood } from "../../ui/art/face";
import { Icon } from "../../ui/controls/icon";
import type { Setup } from "./game";

/** From the computer's point of view: see src/teaching/coach/incident.h. */
const MOODS = {
  blunder: "worried",
  "lost-several": "surprised",
  "lost-piece": "worried",
  "allowed-king": "surprised",
  "took-several": "happy",
  "took-piece": "happy",
  crowned: "happy",
  trade: "calm",
  win: "happy",
  loss: "surprised",
  draw: "calm",
} satisfies Record<string, Mood>;

type Incident = keyof typeof MOODS;

declare module "../../platform/core/calls" {
  interface CoreCalls {
    coach_incident(game: GameText, side: Side): Incident | null;
  }
}

export interface Reaction {
  mood: Mood;
  line: string | undefined;
}

function getVoice(level: number): "child" | "adult" | "master" {
  return level <= 3 ? "child" : level <= 9 ? "adult" : "master";
}

export function getGreeting(level: number): Reaction {
  return { mood: "calm", line: characters().greetings[level - 1] };
}

function findIncident(game: SavedGame): Incident | null {
  if (!game.side) return null;
  if (game.result) return ({ win: "loss", loss: "win", draw: "draw" } as const)[outcomeOf(game)];
  return callCore("coach_incident", game, game.side === "black" ? "red" : "black");
}

export function useReaction(game: SavedGame): Reaction | undefined {
  const { level = 1, side, moves } = game;
  const incident = useMemo(() => findIncident(game), [game]);
  if (!side || !settings().playful) return undefined;
  if (incident) return { mood: MOODS[incident], line: characters()[getVoice(level)][incident] };
  return moves.length < 2 ? getGreeting(level) : undefined;
}

interface OpponentProps {
  setup: Setup;
  reaction: Reaction | undefined;
  onClick?: () => void;
}

export function Opponent({
  setup: { side, level },
  reaction,
  onClick,
}: OpponentProps): JSX.Element {
  return (
    <div class={side ? "opponent with-face" : "opponent"}>
      {side && <Face key={reaction?.mood} level={level} mood={reaction?.mood} />}
      <button type="button" aria-haspopup="dialog" onClick={onClick}>
        <b>{side ? terms().level({ level }) : messages().twoPlayers}</b>{" "}
        {side && <span>{characterName(level)}</span>}
        <Icon name="down" />
      </button>
      {side && reaction?.line && <p class="speech">{reaction.line}</p>}
    </div>
  );
}
