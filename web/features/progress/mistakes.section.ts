// What reviews found in the player's own games: one record for each reviewed game.
import * as v from "valibot";
import { RULES, type Rules } from "../../platform/core/types";
import { defineCollection } from "../../platform/storage/collection";
import { minBy, TIME } from "../../platform/storage/section";

export interface BlamedMove {
  /** From 1. */
  ply: number;
  /** Before the move. */
  fen: string;
  played: string;
  best: string;
  verdict: "mistake" | "blunder";
  /** The code of the coach's reason. */
  why: string | null;
}

export interface ReviewedGame {
  /** The past game's id. */
  id: string;
  rules: Rules;
  /** Of the game. */
  time: number;
  accuracy: number | null;
  /** The player's own move count. 0 if only the mistakes of the game are known. */
  moves: number;
  /** The time of the review. A later review replaces an earlier one. */
  reviewed: number;
  mistakes: BlamedMove[];
  /** Plies from 1. Absent from a version 1 review, whose `mistakes` may also be incomplete. */
  highlights?: { best: number | null; deciding: number | null };
}

/** One occurrence of a mistake. */
export interface Mistake extends BlamedMove {
  /** The game and the ply. */
  id: string;
  /** The rules and the FEN. Occurrences that share it are one exercise. */
  position: string;
  rules: Rules;
  game: string;
  time: number;
}

const MOVE_FIELDS = {
  ply: v.number(),
  fen: v.string(),
  played: v.string(),
  best: v.string(),
  verdict: v.picklist(["mistake", "blunder"]),
  why: v.nullish(v.string(), null),
};
const RECORD_FIELDS = {
  id: v.string(),
  rules: v.picklist(RULES),
  time: TIME,
  reviewed: v.optional(v.number(), 0),
};
const GAME_FIELDS = { ...RECORD_FIELDS, accuracy: v.nullish(v.number(), null), moves: v.number() };
const PLY = v.nullable(v.number());

const VERSION_2 = v.array(
  v.object({
    ...GAME_FIELDS,
    mistakes: v.array(v.object(MOVE_FIELDS)),
    highlights: v.exactOptional(v.object({ best: PLY, deciding: PLY })),
  }),
);

/** Version 1 held two lists, and keyed each mistake by its position. */
function readVersion1(data: unknown): ReviewedGame[] {
  const mistake = v.object({ ...RECORD_FIELDS, ...MOVE_FIELDS, game: v.nullish(v.string()) });
  const schema = v.object({ mistakes: v.array(mistake), games: v.array(v.object(GAME_FIELDS)) });
  const { mistakes, games } = v.parse(schema, data);
  const byId = new Map<string, ReviewedGame>(
    games.map((game) => [game.id, { ...game, mistakes: [] }]),
  );
  for (const { id: position, game: gameId, rules, time, reviewed, ...move } of mistakes) {
    const id = gameId ?? position;
    const game = byId.get(id) ?? {
      id,
      rules,
      time,
      reviewed,
      accuracy: null,
      moves: 0,
      mistakes: [],
    };
    byId.set(id, game);
    if (reviewed >= game.reviewed) game.mistakes.push(move);
  }
  for (const game of byId.values()) game.mistakes.sort((one, other) => one.ply - other.ply);
  return [...byId.values()];
}

const reviews = defineCollection<ReviewedGame>({
  name: "mistakes",
  version: 2,
  read: (data, version) => (version === 1 ? readVersion1(data) : v.parse(VERSION_2, data)),
  merge: minBy(({ reviewed, mistakes }) => [-reviewed, -mistakes.length]),
  compare: (one, other) => other.time - one.time,
  shared: true,
});

/** Newest game first. */
export function listMistakes(rules: Rules): Mistake[] {
  return reviews.get().flatMap(({ id: game, time, mistakes, ...review }) =>
    review.rules === rules
      ? mistakes.map((move) => {
          const keys = { id: `${game} ${move.ply}`, position: `${rules} ${move.fen}` };
          return { ...move, ...keys, rules, game, time };
        })
      : [],
  );
}

/** Newest first. */
export function listReviewedGames(rules: Rules): ReviewedGame[] {
  return reviews.get().filter((game) => game.rules === rules && game.moves > 0);
}

export function findReviewedGame(id: string): ReviewedGame | undefined {
  return reviews.find(id);
}

export function storeFindings(game: Omit<ReviewedGame, "reviewed">): void {
  const reviewed = Math.max(Date.now(), (reviews.find(game.id)?.reviewed ?? 0) + 1);
  reviews.put({ ...game, reviewed });
}
