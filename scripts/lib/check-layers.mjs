// Checks that includes in src/ and imports in web/ follow the graph of cmake/layer-graph.cmake, that
// no modules or layers form a cycle, and that pure layers include no header of an operating system.
// Usage: check-layers.mjs LAYERS_JSON [ROOT]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findCycles } from "./cycles.mjs";

// sys/mman.h is here for requesting huge pages.
const PURE_HEADERS = new Set(
  `arm_neon assert ctype emmintrin errno float immintrin cpuid inttypes limits math stdalign stdarg
   stdatomic stdbool stddef stdint stdio stdlib string strings tmmintrin wasm_simd128 jansson
   time utf8proc sodium zlib sys/mman lemon/full_graph lemon/matching`.split(/\s+/),
);
// The site's build is outside the layers: it imports them all, and they import only its types.
const WEB_BUILD = "web/build/";

const [graphFile, root = "."] = process.argv.slice(2);
const graph = JSON.parse(readFileSync(graphFile, "utf8"));

/** `rank` is the index of the layer's group, or of the layer in web/. */
function findLayer(path) {
  const [top, group, name] = path.split("/");
  if (top === "web") {
    const rank = graph.web.findIndex((layer) => layer.split("/")[0] === group);
    const directory = `web/${graph.web[rank]?.replace("*", name)}`;
    return rank < 0 ? undefined : { directory, rank };
  }
  const directory = [`src/${group}/${name}`, `src/${group}`].find((each) => graph.links[each]);
  const rank = graph.groups.indexOf(group);
  return directory && rank >= 0 ? { directory, rank, pure: graph.pure.includes(group) } : undefined;
}

function mayUse(own, target) {
  const reachable = new Set([own.directory]);
  for (const directory of reachable) {
    for (const linked of graph.links[directory] ?? []) reachable.add(linked);
  }
  return target.rank > own.rank || (target.rank === own.rank && reachable.has(target.directory));
}

function listSources(directory) {
  if (!existsSync(join(root, directory))) return [];
  return readdirSync(join(root, directory), { withFileTypes: true }).flatMap((entry) => {
    const path = `${directory}/${entry.name}`;
    if (entry.isDirectory()) return listSources(path);
    return /\.(cc?|h|tsx?)$/.test(path) && !path.startsWith(WEB_BUILD) ? [path] : [];
  });
}

/** Yields the project `file` that each include reaches, or an `error`. */
function* findIncludes(text, own) {
  for (const [, bracket, header] of text.matchAll(/^\s*#\s*include\s*(["<])(.*)[">]/gm)) {
    const file = header === "makhos.h" ? "src/apps/libmakhos/makhos.h" : `src/${header}`;
    if (findLayer(file) && !header.includes("..")) yield { file };
    else if (bracket === '"') yield { error: `${header} must be written from src/` };
    else if (own.pure && !PURE_HEADERS.has(header.replace(/\.h$/, ""))) {
      yield { error: `${own.directory} is pure, and may not include <${header}>` };
    }
  }
}

function* findImports(text, path) {
  for (const [, name] of text.matchAll(/(?:from |import |import\()"(\.[^"]+)"/g)) {
    const stem = join(dirname(path), name);
    const file = [".ts", ".tsx"].map((end) => stem + end).find((it) => existsSync(join(root, it)));
    if (stem.startsWith("web/") && !stem.startsWith(WEB_BUILD)) yield { file: file ?? stem };
  }
}

const errors = [];
const dependencies = new Map(Object.entries(graph.links));
for (const path of [...listSources("src"), ...listSources("web")]) {
  const own = findLayer(path);
  if (!own) {
    errors.push(`${path}: the build does not declare its directory as a layer`);
    continue;
  }
  const text = readFileSync(join(root, path), "utf8");
  const found = [...(path.startsWith("src/") ? findIncludes(text, own) : findImports(text, path))];
  for (const { file, error } of found) {
    const target = file && findLayer(file);
    if (error) errors.push(`${path}: ${error}`);
    else if (!target || !mayUse(own, target)) {
      errors.push(`${path}: ${own.directory} may not use ${file}`);
    }
  }
  // A header and its .c file are one module.
  const getModule = (file) => file.replace(/\.(cc?|h)$/, ".h");
  const module = getModule(path);
  const others = found.flatMap(({ file }) => (file ? [getModule(file)] : []));
  const known = dependencies.get(module) ?? [];
  dependencies.set(module, [...known, ...others.filter((other) => other !== module)]);
}

for (const cycle of findCycles(dependencies)) errors.push(`a cycle: ${cycle.join(" > ")}`);
for (const error of errors) console.error(error);
process.exitCode = errors.length ? 1 : 0;
