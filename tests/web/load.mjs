import { build } from "esbuild";

let copies = 0;

// Imports some of the site's TypeScript modules into Node, as a fresh copy with all their exports.
// Storage knows only the sections that they bring.
export async function loadTogether(paths) {
  const contents = paths.map((path) => `export * from "./${path}";`).join("\n");
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    write: false,
    format: "esm",
    define: { SITE_FACTS: "{}" },
    alias: { "site:sections": "./web/platform/storage/section.ts" },
    footer: { js: `// copy ${++copies}` },
  });
  return import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
  );
}

export function load(path) {
  return loadTogether([path]);
}
