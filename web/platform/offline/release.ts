// What the build and the pages tell the service worker.

import type { Language } from "../i18n/language";

/** A document's file in each language. */
export interface Route extends Record<Language, string> {
  /** Where * is one segment. */
  path: string;
}

export interface Release {
  /** Changes whenever any file does. */
  name: string;
  routes: Route[];
  /** What every visitor needs offline: the documents, scripts, styles and fonts. */
  files: string[];
}

/** Asks for more files to be kept: those that depend on the browser or the rule set. */
export interface KeepRequest {
  keep: string[];
  /** The asking page's script, which tells whether the page is of this release. */
  script: string;
}
