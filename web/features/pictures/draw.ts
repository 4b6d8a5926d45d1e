// Makes image files on the device, laid out by the core: see src/teaching/diagram/diagram.h.
import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { callCore } from "../../platform/core/core";
import { getNumbering, type Numbering } from "../../platform/core/numbering";
import type { GameText, Side } from "../../platform/core/types";
import { download } from "../../platform/network/download";
import grainAcross from "../../ui/art/grain-across.svg" with { type: "text" };
import grainAlong from "../../ui/art/grain-along.svg" with { type: "text" };
import sheetPath from "../../ui/art/tiles.png";
import blackKing from "../../ui/art/wood/black-king.svg" with { type: "text" };
import blackMan from "../../ui/art/wood/black-man.svg" with { type: "text" };
import redKing from "../../ui/art/wood/red-king.svg" with { type: "text" };
import redMan from "../../ui/art/wood/red-man.svg" with { type: "text" };

export interface Image {
  game: GameText;
  bottom: Side;
  numbers: boolean;
  /** By ply, from 0: the arrows and rings after it, as a list such as "G1115,R22". */
  drawings?: readonly string[] | undefined;
}

type Tile = [sheetX: number, sheetY: number, width: number, height: number, x: number, y: number];

interface Frame {
  size: number;
  ms: number;
  tiles: Tile[];
  outlines: { color: string; path: string }[];
}

type DiagramArguments = [game: GameText, bottom: Side, numbering: Numbering | "", drawings: string];

declare module "../../platform/core/calls" {
  interface CoreCalls {
    diagram_svg(...diagram: [...DiagramArguments, ...art: string[]]): string;
    diagram_frame(...diagram: [...DiagramArguments, plies: number]): Frame;
  }
}

function getArguments({ game, bottom, numbers, drawings }: Image, plies: number): DiagramArguments {
  return [game, bottom, numbers ? getNumbering(game.rules) : "", drawings?.[plies] ?? ""];
}

function getFrame(image: Image, plies: number): Frame {
  return callCore("diagram_frame", ...getArguments(image, plies), plies);
}

/** Outlines have 100 units a square, inside a frame of 16. */
function fillOutline(context: CanvasRenderingContext2D, path: string, color: string): void {
  const scale = context.canvas.width / 832;
  context.setTransform(scale, 0, 0, scale, 16 * scale, 16 * scale);
  context.fillStyle = color;
  context.fill(new Path2D(path), "evenodd");
}

async function loadSheet(): Promise<ImageBitmap> {
  const bytes = await download(new URL(sheetPath, import.meta.url).href);
  return createImageBitmap(new Blob([bytes], { type: "image/png" }));
}

function createCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

export async function svg(image: Image): Promise<Blob> {
  const art = [blackMan, blackKing, redMan, redKing, grainAlong, grainAcross];
  const text = callCore("diagram_svg", ...getArguments(image, image.game.moves.length), ...art);
  return new Blob([text], { type: "image/svg+xml" });
}

export async function png(image: Image): Promise<Blob> {
  const sheet = await loadSheet();
  const { size, tiles, outlines } = getFrame(image, image.game.moves.length);
  const context = createCanvas(size, size);
  for (const [sheetX, sheetY, width, height, x, y] of tiles) {
    context.drawImage(sheet, sheetX, sheetY, width, height, x, y, width, height);
  }
  for (const { path, color } of outlines) fillOutline(context, path, color);
  return new Promise((resolve, reject) =>
    context.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("no PNG")))),
  );
}

const TRANSPARENT = 255;
const KEEP_LAST_FRAME = 1;
/** The palette's entries from here up to TRANSPARENT hold the outlines' colors. */
const FIRST_OUTLINE_COLOR = 252;

/** Paints outlines into indexed `pixels`, without blending. */
function paintOutlines(pixels: Uint8Array, { size, outlines }: Frame, colors: string[]): void {
  for (const { path, color } of outlines) {
    const mask = createCanvas(size, size);
    fillOutline(mask, path, color);
    const { data } = mask.getImageData(0, 0, size, size);
    const paletteIndex = FIRST_OUTLINE_COLOR + colors.indexOf(color);
    for (let index = 0; index < pixels.length; index++) {
      if ((data[4 * index + 3] ?? 0) > 127) pixels[index] = paletteIndex;
    }
  }
}

function parseColor(color: string): [number, number, number] {
  const value = Number.parseInt(color.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** It lets the page run between frames, and stops when the signal says so. */
export async function gif(
  image: Image,
  onProgress: (done: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  const sheet = await loadSheet();
  const context = createCanvas(sheet.width, sheet.height);
  context.drawImage(sheet, 0, 0);
  const { data } = context.getImageData(0, 0, sheet.width, sheet.height);
  const colors = quantize(data, FIRST_OUTLINE_COLOR);
  const indexed = applyPalette(data, colors);
  const palette = Array.from({ length: 256 }, (_, index) => colors[index] ?? [0, 0, 0]);
  const count = image.game.moves.length;
  const frames = Array.from({ length: count + 1 }, (_, plies) => getFrame(image, plies));
  const outlineColors = [
    ...new Set(frames.flatMap(({ outlines }) => outlines.map(({ color }) => color))),
  ];
  palette.splice(FIRST_OUTLINE_COLOR, outlineColors.length, ...outlineColors.map(parseColor));

  const encoder = GIFEncoder();
  let shown: Uint8Array | undefined;
  for (const [plies, frame] of frames.entries()) {
    if (signal.aborted) break;
    const { size, ms, tiles } = frame;
    const pixels = new Uint8Array(size * size);
    for (const [sheetX, sheetY, width, height, x, y] of tiles) {
      for (let row = 0; row < height; row++) {
        const from = (sheetY + row) * sheet.width + sheetX;
        pixels.set(indexed.subarray(from, from + width), (y + row) * size + x);
      }
    }
    paintOutlines(pixels, frame, outlineColors);
    // What has not changed is left transparent, which takes almost no space.
    const changes = pixels.slice();
    for (let at = 0; shown && at < pixels.length; at++) {
      if (pixels[at] === shown[at]) changes[at] = TRANSPARENT;
    }
    encoder.writeFrame(changes, size, size, {
      ...(!shown && { palette }),
      delay: ms,
      dispose: KEEP_LAST_FRAME,
      transparent: Boolean(shown),
      transparentIndex: TRANSPARENT,
    });
    shown = pixels;
    onProgress(plies / (count + 1));
    await new Promise((resume) => setTimeout(resume));
  }
  encoder.finish();
  return new Blob([encoder.bytes()], { type: "image/gif" });
}
