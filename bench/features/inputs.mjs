// Inputs for the feature benchmarks: seeded random games, which nothing was tuned to.
import { readFileSync } from "node:fs";
import { load } from "../../tests/web/load.mjs";

const DISTINCT_GAMES = 2000;
const MAX_PLIES = 60;
export const START = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12";

const { CoreInstance } = await load("web/platform/core/instance.ts");
const module = await WebAssembly.compile(readFileSync("build/modules/makhos.wasm"));
const core = await CoreInstance.create(module);

let state = 2027;
function playRandomGame() {
  const moves = [];
  for (let fen = START; moves.length < MAX_PLIES; ) {
    const legal = core.call("legal_moves", ["american", fen]);
    if (!legal.length) break;
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const chosen = legal[Math.floor((state / 2 ** 32) * legal.length)];
    moves.push(chosen.move);
    fen = chosen.fen;
  }
  return moves;
}

const games = [];

/** The moves repeat after 2,000 games. */
export function getMoves(index) {
  games[index % DISTINCT_GAMES] ??= playRandomGame();
  return games[index % DISTINCT_GAMES];
}

export function createPdn(count) {
  const writeGame = (_, index) =>
    `[Event "Game ${index}"]\n[Black "Player ${index % 97}"]\n[White "Player ${index % 89}"]\n` +
    `${getMoves(index).join(" ")} *\n\n`;
  return Array.from({ length: count }, writeGame).join("");
}

/** Finished games against the computer, an hour apart, as the browser stores them. */
export function createSavedGames(count) {
  return Array.from({ length: count }, (_, index) => ({
    id: `game-${index}`,
    mode: "computer",
    rules: "american",
    start: START,
    moves: getMoves(index),
    side: "black",
    level: 1 + (index % 6),
    result: index % 3 ? "black" : "red",
    reason: "resignation",
    time: Date.UTC(2026, 0) - index * 3_600_000,
  }));
}

export function printRow(name, size, value, unit = "ms") {
  console.log([name, size, Math.round(value), unit].join("\t"));
}
