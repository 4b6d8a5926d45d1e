// Renders one document, in one language, as a whole HTML file.
import type { JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import messages from "#locales/shell";
import { LANGUAGES, type Language, locale, prerenderIn } from "../platform/i18n/language";
import { link, prerenderAt } from "../platform/links";
import { Shell } from "../ui/shell/shell";
import type { PageAssets, PageBuild, PageDocument } from "./page";

export { startCoreWith } from "../platform/core/core";

export interface DocumentJob {
  document: PageDocument;
  page: PageBuild;
  language: Language;
  /** This document's file in each language. */
  paths: Record<Language, string>;
  /** The way from this document to the site's root, ending in a slash. */
  root: string;
  assets: PageAssets;
  bootScript: string;
  icon: string;
  data: unknown;
}

const PREVIEW_SLOT = '<meta name="preview"/>';

function Preview({ document }: DocumentJob): JSX.Element {
  return (
    <>
      <meta property="og:type" content="website" />
      <meta property="og:title" content={document.messages().title} />
      <meta property="og:description" content={document.messages().description} />
      <meta property="og:image" content={link("/card.png")} />
      <meta property="og:locale" content={locale().replace("-", "_")} />
    </>
  );
}

function Head(job: DocumentJob): JSX.Element {
  const { document, assets, paths } = job;
  return (
    <head>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover" />
      {job.page.framed && <base target="_blank" />}
      <title>{document.messages().title}</title>
      <meta name="description" content={document.messages().description} />
      <meta name="theme-color" content="#f7f1e6" media="(prefers-color-scheme: light)" />
      <meta name="theme-color" content="#1c1815" media="(prefers-color-scheme: dark)" />
      <meta name="preview" />
      <script dangerouslySetInnerHTML={{ __html: job.bootScript }} />
      {assets.styles.map((path) => (
        <link key={path} rel="stylesheet" href={link(path)} />
      ))}
      <script type="module" src={link(assets.script)} />
      {assets.imports.map((path) => (
        <link key={path} rel="modulepreload" href={link(path)} />
      ))}
      {LANGUAGES.map((each) => (
        <link key={each} rel="alternate" hreflang={each} href={link(paths[each])} />
      ))}
      <link rel="icon" href={link(job.icon)} type="image/svg+xml" />
      <link rel="apple-touch-icon" href={link("/icon-192.png")} />
      <link rel="manifest" href={link("/app.webmanifest")} />
    </head>
  );
}

function Heading({ document }: DocumentJob): JSX.Element {
  const { title, heading = title } = document.messages();
  return (
    <div class="column">
      <h1>{heading}</h1>
    </div>
  );
}

export function renderDocument(job: DocumentJob): string {
  const { document, page, language, paths } = job;
  prerenderIn(language);
  prerenderAt(job.root);
  const languageLink = (each: Language) =>
    `${document.route.includes("*") ? "" : link(paths[each])}?lang=${each}`;
  const html = renderToString(
    <html lang={language} data-root={job.root} data-core={page.core}>
      <Head {...job} />
      <body>
        <div
          id="app"
          data-page={JSON.stringify(job.data)}
          data-place={page.place}
          data-framed={page.framed}
        >
          <Shell place={page.place} framed={page.framed} languageLink={languageLink}>
            {!document.standsAlone && (
              <noscript>
                <p class="notice">{messages().needsScript}</p>
              </noscript>
            )}
            {!document.standsAlone && (
              <p class="notice if-too-old" role="alert">
                {messages().oldBrowser}
              </p>
            )}
            {document.Body ? <document.Body /> : <Heading {...job} />}
          </Shell>
        </div>
      </body>
    </html>,
  );
  const preview = `<!--preview-->${renderToString(<Preview {...job} />)}<!--/preview-->`;
  return `<!doctype html>${html.replace(PREVIEW_SLOT, () => preview)}`;
}
