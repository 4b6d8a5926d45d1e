// `makhos scan`, on images that `makhos diagram` draws and that the tests then alter.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import CrcCalculator from "pngjs/lib/crc.js";
import { json, makhos, output } from "./run.mjs";

const FEN = "B:WK3,18,21,26,30:B1,6,K15,K28";

function drawBoard(...flags) {
  const options = { encoding: "buffer", maxBuffer: 1 << 26 };
  return PNG.sync.read(output(["diagram", "--format", "png", ...flags], options));
}

/** `getPixel(x, y)` gives the four bytes of each pixel. */
function createImage(width, height, getPixel) {
  const image = new PNG({ width, height });
  for (let index = 0; index < width * height; index++) {
    image.data.set(getPixel(index % width, Math.floor(index / width)), 4 * index);
  }
  return PNG.sync.write(image);
}

/** Pixels that `locate` maps outside the board's image are transparent. */
function warpImage({ data, width }, size, locate) {
  return createImage(size, size, (x, y) => {
    const [column, row] = locate(x, y).map(Math.floor);
    if (Math.min(column, row) < 0 || Math.max(column, row) >= width) return [0, 0, 0, 0];
    return data.subarray(4 * (row * width + column), 4 * (row * width + column + 1));
  });
}

const scan = (input, ...flags) => json(["scan", ...flags, "-"], { input });

test("a diagram reads back from either side, in both rule sets", () => {
  for (const [rules, fen] of [
    ["american", FEN],
    ["thai", "B:W2,7,K14,K31:BK4,19,26,29"],
  ]) {
    for (const side of ["black", "red"]) {
      const image = PNG.sync.write(drawBoard("--rules", rules, "--fen", fen, "--side", side));
      assert.equal(scan(image, "--rules", rules).fen, fen);
    }
  }
});

test("--bottom settles a position of kings alone", () => {
  const image = PNG.sync.write(drawBoard("--fen", "B:WK1:BK10,K11", "--side", "red"));
  assert.equal(scan(image, "--bottom", "red").fen, "B:WK1:BK10,K11");
  assert.equal(scan(image, "--bottom", "black").fen, "B:WK32:BK22,K23");
});

test("the board is found when small, mirrored, or seen at an angle", () => {
  const board = drawBoard("--fen", FEN);
  const transforms = {
    small: (x, y) => [2 * x - 700, 2 * y - 90],
    mirrored: (x, y) => [640 - x, y - 30],
    angled: (x, y) => [x + y / 10 - 80, y - x / 12].map((value) => value / (0.9 + y / 4000)),
  };
  for (const [name, locate] of Object.entries(transforms)) {
    assert.equal(scan(warpImage(board, 750, locate)).fen, FEN, name);
  }
});

test("a JPEG is turned upright by its EXIF orientation", () => {
  assert.equal(json(["scan", "tests/data/sideways-board.jpg"]).fen, FEN);
});

test("an image without a position exits with 1, and names the cause", () => {
  const getGray = (value) => [value, value, value, 255];
  const drawSquares = (size) =>
    createImage(400, 400, (x, y) =>
      getGray((Math.floor(x / size) + Math.floor(y / size)) % 2 ? 90 : 230),
    );
  const huge = drawSquares(50);
  huge.writeUInt32BE(900_000, 16);
  huge.writeInt32BE(CrcCalculator.crc32(huge.subarray(12, 29)), 29);
  for (const [input, cause] of [
    [
      createImage(400, 400, (x, y) => getGray(Math.abs(Math.sin(x * 401 + y * y) * 1e6) % 256)),
      /No board/,
    ],
    [createImage(1, 1, () => getGray(0)), /No board/],
    [drawSquares(40), /more than 8 by 8/],
    [drawSquares(50), /no pieces/],
    [drawSquares(50).subarray(0, 200), /damaged/],
    [readFileSync("tests/data/sideways-board.jpg").subarray(0, 3000), /damaged/],
    [huge, /more than 110 megapixels/],
    [Buffer.from("1. 11-15"), /not a PNG or JPEG/],
  ]) {
    const { status, stdout, stderr } = makhos(["scan", "--json", "-"], { input });
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, cause);
  }
});
