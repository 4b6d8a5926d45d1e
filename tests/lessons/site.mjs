// The site's own lesson code and WebAssembly module, run in Node, and the engine as a second judge.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const MAKHOS = process.env.MAKHOS ?? "build/release/makhos";
const PROOF_NODES = 100_000;

const ENTRY = `
  export { default as course } from "#locales/course";
  export { prerenderIn } from "./web/platform/i18n/language";
  export * from "./web/features/coach/why";
  export * from "./web/platform/core/core";
  export * from "./web/platform/core/rules";
  export * from "./web/features/lessons/chapters";
  export * from "./web/features/lessons/diagrams";
  export * from "./web/features/lessons/judge";
  export { judgeMove } from "./web/platform/puzzles/bank";
  export * from "./web/platform/core/engine";
  export * from "./web/platform/core/instance";
`;

const { outputFiles } = await build({
  stdin: { contents: ENTRY, resolveDir: ".", loader: "ts" },
  bundle: true,
  write: false,
  format: "esm",
  define: { SITE_FACTS: "{}" },
});

const source = Buffer.from(outputFiles[0].contents).toString("base64");
export const site = await import(`data:text/javascript;base64,${source}`);
const module = await WebAssembly.compile(readFileSync("build/modules/makhos.wasm"));
site.prerenderIn("en");
await site.startCoreWith(module);

// Node has no Web Workers, so the engine answers in this thread, with data from the checkout.
const worker = await site.CoreInstance.create(module);
const loaded = new Set();
site.Engine.prototype.call = async ({ name, args, rules, needs }) => {
  for (const need of needs) {
    const path = `data/${rules}/${need}.bin`;
    if (!loaded.has(path)) worker.call("load_data", [rules, need, readFileSync(path)]);
    loaded.add(path);
  }
  return worker.call(name, args);
};

function makhos(words, { rules, start, moves }) {
  const position = ["--rules", rules, "--fen", start, "--moves", moves.join(" ")];
  return execFileSync(MAKHOS, [...words, ...position], { encoding: "utf8" }).trim();
}

/** Each move's score for the side to move, best first. */
export function scoredMoves(game) {
  const flags = ["--json", "--book", "off", "--lines", "32", "--nodes", `${PROOF_NODES}`];
  return JSON.parse(makhos(["analyze", ...flags], game)).lines;
}

export function tableVerdict(game) {
  return makhos(["endgames", "probe"], game);
}
