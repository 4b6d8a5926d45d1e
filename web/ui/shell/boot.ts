// Inlined in each document. It sets the theme before the first paint, notes taps on a board that
// is not live yet, tells a browser that is too old, and asks for the core early.
import { pageModuleName } from "../../platform/core/module-name";
import type { SiteFacts } from "../../platform/core/types";

declare const WASM_PATHS: SiteFacts["wasm"];

const { dataset } = document.documentElement;
try {
  if (localStorage.length > 0 || /[?&](rules|fen|moves|level|side|ballot)=/.test(location.search)) {
    dataset.returning = "";
  }
  const chosen = JSON.parse(localStorage.getItem("makhos-appearance") ?? "");
  dataset.theme = chosen.theme;
  dataset.pieces = chosen.pieces;
  dataset.board = chosen.board;
} catch {
  // Nothing is stored, or the page's script will say what is wrong.
}

try {
  // An older browser refuses WebAssembly under our security policy, or lacks findLast.
  new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
  if (!("findLast" in [])) dataset.tooOld = "";
} catch {
  dataset.tooOld = "";
}

addEventListener("click", ({ target }) => {
  const square = (target as Element).closest<HTMLElement>("#app:not([data-ready]) [data-square]");
  if (square) dataset.earlyTaps = `${dataset.earlyTaps ?? ""} ${square.dataset.square}`;
});

const href = dataset.root + WASM_PATHS[pageModuleName()].slice(1);
const preload = { rel: "preload", as: "fetch", crossOrigin: "anonymous", href };
document.head.append(Object.assign(document.createElement("link"), preload));
