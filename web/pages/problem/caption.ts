// A problem as a picture with its task and link under the board, for a chat.

import type { Problem } from "#api/types";
import messages from "#locales/problem";
import terms from "#locales/terms";
import { png } from "../../features/pictures/draw";
import { turnOf } from "../../platform/core/position";

const LINE_HEIGHT = 44;

export function describeTask(fen: string): string {
  return messages().task({ side: terms().side[turnOf(fen)] });
}

export async function drawCaptionedImage(
  { rules, fen, title }: Problem,
  url: string,
): Promise<Blob> {
  const game = { rules, start: fen, moves: [] };
  const board = await createImageBitmap(await png({ game, bottom: turnOf(fen), numbers: true }));
  const lines = [
    { text: title, font: "600 28px" },
    { text: `${describeTask(fen)} · ${terms().rulesShort[rules]}`, font: "600 24px" },
    { text: url, font: "18px" },
  ].filter(({ text }) => text);
  const size = { width: board.width, height: board.height + LINE_HEIGHT * lines.length + 16 };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "#fbf6ec";
  context.fillRect(0, 0, size.width, size.height);
  context.drawImage(board, 0, 0);
  Object.assign(context, { fillStyle: "#2b2118", textAlign: "center" });
  for (const [index, { text, font }] of lines.entries()) {
    context.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
    await document.fonts.load(context.font, text).catch(() => undefined);
    context.fillText(
      text,
      size.width / 2,
      board.height + LINE_HEIGHT * (index + 1) - 4,
      size.width - 32,
    );
  }
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("canvas.toBlob returned null")),
    ),
  );
}
