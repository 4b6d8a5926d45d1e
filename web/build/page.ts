// What a page's build.tsx gives the build.
import type { ComponentType } from "preact";
import type { Place } from "../ui/shell/shell";

/** One address. It is rendered once in each language, and the rules are at hand. */
export interface PageDocument {
  /** Such as "/learn", or "/r/*" where * is one segment. */
  route: string;
  messages: () => { title: string; description: string; heading?: string };
  /** What shows before the script runs, or without it. By default, the heading or else the title. */
  Body?: ComponentType;
  /** Whether Body is worth reading without JavaScript. Otherwise the page says that it needs it. */
  standsAlone?: boolean;
}

export interface BuildContext {
  /** The checkout's data directory. */
  dataDirectory: string;
  /** Adds a file at a fixed path. Browsers ask for it again each time, and keep it for offline. */
  addFile: (path: string, body: Uint8Array | string) => string;
  /** Adds a file under a name that changes with its contents, and returns its path. */
  addHashed: (name: string, body: Uint8Array | string) => string;
}

export interface PageBuild {
  /** The navigation item to mark as current. */
  place?: Place;
  /** Starts sooner, but `callCore` reaches only a WASM_LIGHT_EXPORT. The worker has everything. */
  core?: "light";
  /** For a frame in someone else's page: it has no shell, and its links open a new tab. */
  framed?: boolean;
  documents: PageDocument[];
  /** Adds the page's own files. What it returns, the page reads with `pageData()`. */
  prepare?: (context: BuildContext) => unknown;
}

export interface PageAssets {
  script: string;
  imports: string[];
  styles: string[];
}
