// The built site's WebAssembly, in Node: for a test to choose its moves, or to check the core.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CoreInstance } from "../../../web/platform/core/instance";
import { SITE_BUILD, siteIndex } from "./servers";

export const ENGINE_DATA = ["network", "book", "endgames-3", "endgames-4"];

/** The path of a hashed file, such as "thai-network", if the site has it. */
export function assetPath(stem: string) {
  const pattern = new RegExp(`^/assets/${stem}-[0-9a-f]{10}\\.`);
  return siteIndex().files.find(({ path }) => pattern.test(path))?.path;
}

export function readAsset(stem: string) {
  return readFileSync(join(SITE_BUILD, "site", assetPath(stem)));
}

export async function loadCore(rules: string, module = "makhos-simd") {
  const core = await CoreInstance.create(await WebAssembly.compile(readAsset(module)));
  for (const name of ENGINE_DATA.filter((name) => assetPath(`${rules}-${name}`))) {
    core.call("load_data", [rules, name, readAsset(`${rules}-${name}`)]);
  }
  const { start } = core.call("rule_sets", []).find(({ name }) => name === rules);
  return {
    call: (name: string, ...args) => core.call(name, args),
    replay: (moves: string[]) => core.call("replay", [rules, start, moves.join(" ")]),
    levelMove: (moves: string[], level: number, seed = 1) =>
      core.call("level_move", [rules, start, moves.join(" "), level, seed]),
  };
}
