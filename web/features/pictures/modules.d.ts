/** The part of gifenc that we use: it has no types of its own. */
declare module "gifenc" {
  type Palette = number[][];
  interface FrameOptions {
    palette?: Palette;
    delay: number;
    dispose: number;
    transparent: boolean;
    transparentIndex: number;
  }
  export function quantize(rgba: Uint8ClampedArray, colors: number): Palette;
  export function applyPalette(rgba: Uint8ClampedArray, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}

/** Its text, if it is imported as that. */
declare module "*.svg" {
  const contents: string;
  export default contents;
}

/** Its URL, relative to the script that imports it. */
declare module "*.png" {
  const path: string;
  export default path;
}
