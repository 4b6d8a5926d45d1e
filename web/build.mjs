// Builds the site: node web/build.mjs --wasm DIR --out DIR
// Node 18 runs no TypeScript, so this file only compiles web/build/ and starts it.
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const { values } = parseArgs({ options: { wasm: { type: "string" }, out: { type: "string" } } });
if (!values.wasm || !values.out) {
  console.error("usage: node web/build.mjs --wasm DIR --out DIR");
  process.exit(2);
}

const web = dirname(fileURLToPath(import.meta.url));
const out = resolve(values.out);
const program = join(out, "work", "build.mjs");
await build({
  entryPoints: [join(web, "build", "main.ts")],
  outfile: program,
  bundle: true,
  platform: "node",
  format: "esm",
  // The output folder may lie outside the checkout, where Node would not find the package.
  plugins: [
    {
      name: "esbuild-by-path",
      setup: (plugin) =>
        plugin.onResolve({ filter: /^esbuild$/ }, () => ({
          path: pathToFileURL(join(web, "../node_modules/esbuild/lib/main.js")).href,
          external: true,
        })),
    },
  ],
});
const { buildSite } = await import(pathToFileURL(program).href);
await buildSite({ root: dirname(web), wasm: resolve(values.wasm), out });
