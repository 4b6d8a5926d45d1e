// Runs esbuild: the pages for browsers, the workers, and the pages again for prerendering.
import { dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import type { SiteFacts } from "../platform/core/types";
import { type Directories, filesUnder, type SiteFiles } from "./files";
import type { PageAssets, PageBuild } from "./page";
import type * as Prerender from "./prerender";

const FIRST_PAGE = "play";

const FOR_BROWSERS = {
  bundle: true,
  minify: true,
  write: false,
  charset: "utf8",
  legalComments: "none",
  // The oldest that know the policy's 'wasm-unsafe-eval'. ui/shell/boot.ts tells older ones so.
  target: ["es2020", "chrome97", "safari16", "firefox104"],
} satisfies BuildOptions;

/** Gives `site:sections` every `*.section.ts`, so that storage needs no registry. */
function sectionsPlugin(web: string): Plugin {
  return {
    name: "sections",
    setup(plugin) {
      plugin.onResolve({ filter: /^site:sections$/ }, ({ path }) => ({ path, namespace: "site" }));
      plugin.onLoad({ filter: /./, namespace: "site" }, () => ({
        resolveDir: web,
        contents: filesUnder(web)
          .filter((path) => path.endsWith(".section.ts"))
          .map((path) => `import ${JSON.stringify(`./${relative(web, path)}`)};`)
          .join("\n"),
      }));
    },
  };
}

/** One script that stands alone, with constants filled in. */
export async function bundleScript(
  entry: string,
  constants: object = {},
  target: string[] = FOR_BROWSERS.target,
): Promise<string> {
  const define = Object.fromEntries(
    Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  const result = await build({
    ...FOR_BROWSERS,
    entryPoints: [entry],
    format: "iife",
    define,
    target,
  });
  return result.outputFiles.map((file) => file.text.trim()).join("");
}

function staticImports(outputs: Metafile["outputs"], path: string, found: Set<string>): void {
  for (const { path: imported, kind } of outputs[path]?.imports ?? []) {
    if (kind !== "import-statement" || found.has(imported)) continue;
    found.add(imported);
    staticImports(outputs, imported, found);
  }
}

/**
 * esbuild makes a file for each set of entries that share code. Here whatever a page loads later
 * depends on the whole page, so that all it needs at first is in one.
 */
function onePiecePlugin(entry: string): Plugin {
  return {
    name: "one-piece",
    setup(plugin) {
      plugin.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
        kind === "dynamic-import"
          ? { path: relative(dirname(entry), join(resolveDir, path)), namespace: "later" }
          : undefined,
      );
      plugin.onLoad({ filter: /./, namespace: "later" }, ({ path }) => ({
        resolveDir: dirname(entry),
        contents: `import ${JSON.stringify(entry)}; export * from ${JSON.stringify(`./${path}`)};`,
      }));
    },
  };
}

/**
 * The first page shares no script with the others. Shared code comes in dozens of small files, and
 * a slow phone waits a round trip for every six.
 */
export async function bundlePages(
  directories: Directories,
  pages: string[],
  facts: SiteFacts,
  files: SiteFiles,
): Promise<Record<string, PageAssets>> {
  const web = join(directories.root, "web");
  const onePiece = onePiecePlugin(join(web, "pages", FIRST_PAGE, "main.tsx"));
  const others = pages.filter((page) => page !== FIRST_PAGE);
  return {
    ...(await bundleTogether(web, [FIRST_PAGE], facts, files, [onePiece])),
    ...(await bundleTogether(web, others, facts, files, [])),
  };
}

async function bundleTogether(
  web: string,
  pages: string[],
  facts: SiteFacts,
  files: SiteFiles,
  plugins: Plugin[],
): Promise<Record<string, PageAssets>> {
  const { outputFiles, metafile } = await build({
    ...FOR_BROWSERS,
    absWorkingDir: web,
    entryPoints: [
      { in: "ui/styles/site.css", out: "site" },
      ...pages.map((page) => ({ in: `pages/${page}/main.tsx`, out: page })),
    ],
    outdir: "assets",
    entryNames: "[name]-[hash]",
    chunkNames: "part-[hash]",
    format: "esm",
    splitting: true,
    metafile: true,
    loader: { ".svg": "dataurl", ".woff2": "file", ".png": "file" },
    define: { SITE_FACTS: JSON.stringify(facts) },
    plugins: [sectionsPlugin(web), ...plugins],
  });
  for (const file of outputFiles) files.add(`/${relative(web, file.path)}`, file.contents);

  const outputOf = (entry: string): string =>
    Object.keys(metafile.outputs).find((path) => metafile.outputs[path]?.entryPoint === entry) ??
    "";
  const assetsOf = (page: string): PageAssets => {
    const script = outputOf(`pages/${page}/main.tsx`);
    const imports = new Set<string>();
    staticImports(metafile.outputs, script, imports);
    const styles = [outputOf("ui/styles/site.css"), metafile.outputs[script]?.cssBundle];
    return {
      script: `/${script}`,
      imports: [...imports].map((path) => `/${path}`),
      styles: styles.flatMap((path) => (path ? [`/${path}`] : [])),
    };
  };
  return Object.fromEntries(pages.map((page) => [page, assetsOf(page)]));
}

type Prerenderer = typeof Prerender & { pages: Record<string, PageBuild> };

/** Loads each page's build.tsx into Node, sharing one copy of the site's modules. */
export async function loadPrerenderer(
  directories: Directories,
  pages: string[],
  facts: SiteFacts,
): Promise<Prerenderer> {
  const web = join(directories.root, "web");
  const outfile = join(directories.out, "work", "prerender.mjs");
  const contents = [
    'export * from "./build/prerender";',
    ...pages.map((page, index) => `import page${index} from "./pages/${page}/build";`),
    `export const pages = {${pages.map((page, index) => `"${page}": page${index}`)}};`,
  ].join("\n");
  await build({
    stdin: { contents, resolveDir: web },
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    loader: { ".css": "empty", ".svg": "dataurl", ".png": "dataurl" },
    define: { SITE_FACTS: JSON.stringify(facts) },
    plugins: [sectionsPlugin(web)],
  });
  return import(pathToFileURL(outfile).href);
}
