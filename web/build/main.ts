// The site's build, from top to bottom.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import languages from "#locales/languages";
import type { Language } from "../platform/i18n/language";
import type { Release, Route } from "../platform/offline/release";
import { bundlePages, bundleScript, loadPrerenderer } from "./bundle";
import { gatherFacts } from "./facts";
import { type Directories, digest, filesUnder, SiteFiles } from "./files";
import { writeSite } from "./output";

const NOT_FOUND = "/404";
const LANGUAGES = [...new Set(["en", ...Object.keys(languages)])] as Language[];

function contentSecurityPolicy(bootScript: string): string {
  const hash = createHash("sha256").update(bootScript).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'self' 'wasm-unsafe-eval' 'sha256-${hash}'`,
    "style-src 'self'",
    "img-src 'self' data: blob:",
    "font-src 'self'",
    "connect-src 'self'",
    "worker-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

function routeFor(path: string): Route {
  const stem = path === NOT_FOUND ? path : `${path.replace(/\/\*?$/, "")}/index`;
  const files = LANGUAGES.map((code) => [code, `${stem}${code === "en" ? "" : `.${code}`}.html`]);
  return { path, ...Object.fromEntries(files) };
}

/** Relative where the depth is known, so that a static host may keep the site in any directory. */
function rootFrom(route: string): string {
  if (route === NOT_FOUND || route.includes("*")) return "/";
  return "../".repeat(route.split("/").filter(Boolean).length) || "./";
}

function describeRelease(files: SiteFiles, code: string[], routes: Route[]): Release {
  const everything = [...files.bodies].map(([path, body]) => path + digest(body));
  return {
    name: digest(everything.join()),
    routes,
    files: [...code, ...routes.flatMap((route) => LANGUAGES.map((code) => route[code]))],
  };
}

export async function buildSite(directories: Directories): Promise<void> {
  const web = join(directories.root, "web");
  const files = new SiteFiles();
  const pages = readdirSync(join(web, "pages"))
    .filter((page) => existsSync(join(web, "pages", page, "build.tsx")))
    .sort();

  const worker = files.addHashed(
    "worker.js",
    await bundleScript(join(web, "platform/core/worker.ts")),
  );
  const icon = files.addHashed("icon.svg", readFileSync(join(web, "ui/art/icon.svg")));
  const scripts = new SiteFiles();
  const { facts, module } = await gatherFacts(directories, files, worker);
  const assets = await bundlePages(directories, pages, facts, scripts);
  for (const [path, body] of scripts.bodies) files.add(path, body);
  const bootScript = await bundleScript(join(web, "ui/shell/boot.ts"), { WASM_PATHS: facts.wasm }, [
    "es2015",
  ]);

  const prerenderer = await loadPrerenderer(directories, pages, facts);
  await prerenderer.startCoreWith(module);
  const routes: Route[] = [];
  for (const [name, page] of Object.entries(prerenderer.pages)) {
    const data = await page.prepare?.({
      dataDirectory: join(directories.root, "data"),
      addFile: (path, body) => files.add(path, body),
      addHashed: (file, body) => files.addHashed(file, body),
    });
    for (const document of page.documents) {
      const paths = routeFor(document.route);
      const root = rootFrom(document.route);
      if (document.route !== NOT_FOUND) routes.push(paths);
      for (const language of LANGUAGES) {
        const job = { document, language, paths, root, bootScript, icon, data, page };
        const html = prerenderer.renderDocument({ ...job, assets: assets[name] ?? missing(name) });
        files.add(paths[language], html);
      }
    }
  }

  for (const path of filesUnder(join(web, "public"))) {
    files.add(`/${basename(path)}`, readFileSync(path));
  }
  files.add("/host.json", JSON.stringify({ rooms: false }));
  const code = [worker, icon, facts.wasm.light, ...scripts.bodies.keys()];
  const release = describeRelease(files, code, routes);
  const serviceWorker = join(web, "platform/offline/worker/main.ts");
  files.add("/service-worker.js", await bundleScript(serviceWorker, { RELEASE: release }));

  const csp = contentSecurityPolicy(bootScript);
  writeSite(directories.out, files, {
    csp,
    routes,
    languages: LANGUAGES,
    notFound: routeFor(NOT_FOUND),
  });
}

function missing(page: string): never {
  throw new Error(`web/pages/${page} has no script`);
}
