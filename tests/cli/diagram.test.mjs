import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { makhos, output } from "./run.mjs";

const draw = (format, ...flags) =>
  output(["diagram", "--format", format, ...flags], { encoding: "buffer", maxBuffer: 1 << 26 });

/** Returns a function from (x, y) to [red, green, blue]. */
function readPng(file) {
  const { width, height, data } = PNG.sync.read(file);
  assert.deepEqual([width, height], [600, 600]);
  return (x, y) => [...data.subarray(4 * (width * y + x)).subarray(0, 3)];
}

// As a person would name them, from the rim, the middle and the corner of each dark square.
function seenIn(file) {
  const colorAt = readPng(file);
  const seen = {};
  for (let slot = 0; slot < 32; slot++) {
    const row = slot >> 2;
    const [x, y] = [12 + 72 * (2 * (slot % 4) + 1 - (row % 2)), 12 + 72 * row];
    const [red, green] = colorAt(x + 12, y + 33);
    const color = red < 110 ? "black" : green < 95 ? "red" : "";
    const [crownRed, crownGreen] = colorAt(x + 28, y + 33);
    const kind = color && (crownRed > 200 && crownGreen > 170 ? "king" : "man");
    const marked = colorAt(x + 69, y + 2)[1] > 140 ? "marked" : "";
    const name = [color, kind, marked].filter(Boolean).join(" ");
    if (name) seen[slot + 1] = name;
  }
  return seen;
}

const POSITION = ["--fen", "B:W21,K30:B1,K10", "--moves", "1-5"];

test("a PNG shows each piece on its square, and the last move", () => {
  const fromRed = {
    1: "marked",
    5: "black man marked",
    10: "black king",
    21: "red man",
    30: "red king",
  };
  assert.deepEqual(seenIn(draw("png", "--side", "red", ...POSITION)), fromRed);
  const turned = Object.entries(fromRed).map(([slot, name]) => [33 - slot, name]);
  assert.deepEqual(seenIn(draw("png", ...POSITION)), Object.fromEntries(turned));
  assert.deepEqual(seenIn(draw("png", "--rules", "thai", "--fen", "B:W1:B32")), {
    1: "red man",
    32: "black man",
  });
});

test("an SVG holds all that it refers to, and numbers only if asked", () => {
  const svg = draw("svg", "--numbers", "on", ...POSITION).toString();
  const ids = [...svg.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id);
  assert.equal(new Set(ids).size, ids.length);
  for (const [, id] of svg.matchAll(/(?:url\(|href=")([^")]+)/g))
    assert.ok(ids.includes(id.slice(1)), id);
  const titleOn = (square) => {
    const [, id] = new RegExp(`data-square="${square}".*href="#(\\w+)"`).exec(svg) ?? [];
    return id && new RegExp(`id="${id}".*\\n<title>(.*)<`).exec(svg)[1];
  };
  assert.deepEqual([1, 5, 10, 21, 30].map(titleOn), [
    undefined,
    "black man",
    "black king",
    "red man",
    "red king",
  ]);
  assert.equal(svg.match(/<text/g).length, 32);
  assert.doesNotMatch(draw("svg").toString(), /<text/);
});

test("a GIF has a frame a move, goes on past a draw, and has a limit", () => {
  const shuffle = (rounds) => [
    "--fen",
    "B:WK29:BK4",
    "--moves",
    "4-8 29-25 8-4 25-29 ".repeat(rounds),
  ];
  const file = draw("gif", ...shuffle(3));
  assert.equal(file.toString("latin1", 0, 6), "GIF89a");
  assert.equal(file.toString("latin1").split("\0!\xf9\x04").length - 1, 13);
  const { status, stdout, stderr } = makhos(["diagram", "--format", "gif", ...shuffle(101)]);
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /400 moves at most, and this game has 404/);
});

test("--numbering tca changes the numbers shown, and not data-square", () => {
  const svg = draw("svg", "--rules", "thai", "--numbers", "on", "--numbering", "tca").toString();
  assert.match(svg, /data-square="25".*>8<\/text>/);
});
