// Which build of the WebAssembly this browser and this page use.
import type { ModuleName } from "./types";

// The smallest module that uses a SIMD instruction: one function holding i8x16.splat.
const PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15,
  253, 98, 11,
];

export function fullModuleName(): ModuleName {
  const hasSimd = typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(PROBE));
  return hasSimd ? "simd" : "plain";
}

export function pageModuleName(): ModuleName {
  return document.documentElement.dataset.core === "light" ? "light" : fullModuleName();
}
