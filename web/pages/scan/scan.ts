// Reads a position from an image in the worker: see src/apps/wasm/scan.c.
import { decodeImage } from "../../features/scan/open-image";
import { engine } from "../../platform/core/engine";
import type { Rules, Side } from "../../platform/core/types";
import { link } from "../../platform/links";
import { download } from "../../platform/network/download";
import { pageData } from "../../ui/shell/mount";

interface ScanReply {
  fen: string;
  uncertain: number[];
  bottom: Side;
  mirrored: boolean;
  corners: number[];
}

declare module "../../platform/core/calls" {
  interface CoreCalls {
    scan_image(
      rules: Rules,
      model: Uint8Array,
      pixels: Uint8Array,
      width: number,
      corners: string,
    ): ScanReply | { error: { code: string } };
  }
}

/** The x and y of each corner, clockwise from the top left, as shares of the image's size. */
export type Corners = readonly number[];

export type Scan = ScanReply | { error: string };

let model: Promise<Uint8Array> | undefined;

export function loadModel(): Promise<Uint8Array> {
  model ??= download(link(pageData<string>()));
  model.catch(() => {
    model = undefined;
  });
  return model;
}

export async function scanImage(url: string, rules: Rules, corners?: Corners): Promise<Scan> {
  const [context, modelBytes] = await Promise.all([decodeImage(url), loadModel()]);
  const { width, height } = context.canvas;
  const getSide = (index: number) => (index % 2 ? height : width);
  const pixels = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  const given = corners?.map((share, index) => Math.round(share * getSide(index))).join(" ") ?? "";
  const reply = await engine.call({
    name: "scan_image",
    args: [rules, modelBytes, pixels, width, given],
    rules,
    needs: [],
  });
  if ("error" in reply) return { error: reply.error.code.replace("scan.errors.", "") };
  return { ...reply, corners: reply.corners.map((value, index) => value / getSide(index)) };
}
