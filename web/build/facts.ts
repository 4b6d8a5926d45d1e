// Adds the WebAssembly and the engine's data to the site, and notes where they are.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CoreInstance } from "../platform/core/instance";
import type { RuleSet, SiteFacts } from "../platform/core/types";
import { type Directories, filesUnder, type SiteFiles } from "./files";

function addEngineData(directory: string, files: SiteFiles): Record<string, string> {
  const paths = filesUnder(directory).filter((path) => dirname(path) === directory);
  return Object.fromEntries(
    paths
      .filter((path) => path.endsWith(".bin"))
      .map((path) => [
        basename(path, ".bin"),
        files.addHashed(`${basename(directory)}-${basename(path)}`, readFileSync(path)),
      ]),
  );
}

export async function gatherFacts(
  directories: Directories,
  files: SiteFiles,
  worker: string,
): Promise<{ facts: SiteFacts; module: WebAssembly.Module }> {
  const readModule = (name: string) => readFileSync(join(directories.wasm, name));
  const addModule = (name: string) => files.addHashed(name, readModule(name));
  const module = await WebAssembly.compile(readModule("makhos.wasm"));
  const ruleSets = (await CoreInstance.create(module)).call("rule_sets", []);
  const byRules = <T>(value: (set: RuleSet) => T) =>
    Object.fromEntries(ruleSets.map((set) => [set.name, value(set)]));
  const facts = {
    ruleSets: byRules((set) => set),
    data: byRules((set) => addEngineData(join(directories.root, "data", set.name), files)),
    wasm: {
      light: addModule("makhos-light.wasm"),
      plain: addModule("makhos.wasm"),
      simd: addModule("makhos-simd.wasm"),
    },
    worker,
  } as SiteFacts;
  return { facts, module };
}
